"""A solution in one file, as a student might write it."""

from collections import deque
from enum import Enum


class UnoException(Exception):
    pass


class ColorEnum(Enum):
    ColorGreen = 0
    ColorRed = 1
    ColorBlue = 2
    ColorYellow = 3


class Card:
    def __init__(self, card_value):
        self.__value = card_value

    def get_card_value(self):
        return self.__value


class BasicCard(Card):
    def __init__(self, card_value, card_color):
        super().__init__(card_value)
        if len(card_value) > 1 or not card_value.isdigit():
            raise UnoException
        self.color = card_color


class SpecialCard(Card):
    def __init__(self, card_value, card_color):
        super().__init__(card_value)
        if card_value not in ("Skip", "PickTwo", "Reverse"):
            raise UnoException
        self.color = card_color

    def pick_two_card(self, actual_player, players, deck):
        victim = players.popleft()
        for _ in range(2):
            victim.draw_card(deck)
        players.extend([actual_player, victim])

    def skip_card(self, actual_player, players):
        skipped = players.popleft()
        players.extend([actual_player, skipped])

    def reverse_card(self, actual_player, players):
        players.reverse()
        players.append(actual_player)

    def use_capacity(self, actual_player, players, deck):
        if self.get_card_value() == "PickTwo":
            self.pick_two_card(actual_player, players, deck)
        elif self.get_card_value() == "Skip":
            self.skip_card(actual_player, players)
        else:
            self.reverse_card(actual_player, players)


class JokerCard(Card):
    def __init__(self, penalty):
        super().__init__(f"Joker{penalty}")
        if penalty % 2 or penalty > 8:
            raise UnoException
        self._penalty = penalty

    def use_capacity(self, actual_player, players, deck):
        following = players.popleft()
        for _ in range(self._penalty):
            following.draw_card(deck)
        players.extend([actual_player, following])


class Player:
    def __init__(self, name):
        self.name = name
        self.hand = []

    @property
    def nb_cards(self):
        return len(self.hand)

    def get_number_of_cards_by_color(self):
        colors = [card.color for card in self.hand if not isinstance(card, JokerCard)]
        return {color: colors.count(color) for color in ColorEnum}

    def get_best_color(self):
        counts = self.get_number_of_cards_by_color()
        return max(ColorEnum, key=counts.get)

    def get_cards_by_color(self):
        lists = [[] for _ in range(5)]
        for card in self.hand:
            lists[4 if isinstance(card, JokerCard) else card.color.value].append(card)
        return lists

    def get_max_index_card(self, cards, start):
        best = start
        for i in range(start + 1, len(cards)):
            if cards[i].get_card_value() > cards[best].get_card_value():
                best = i
        return best

    def sort_cards_with_same_color(self, cards):
        for i in range(len(cards) - 1):
            best = self.get_max_index_card(cards, i)
            cards[i], cards[best] = cards[best], cards[i]

    def sort_hand(self):
        lists = self.get_cards_by_color()
        for cards in lists:
            self.sort_cards_with_same_color(cards)
        self.hand = [card for cards in lists for card in cards]

    def draw_card(self, deck):
        self.hand.append(deck.pop(0))

    def use_card(self, card, stack):
        stack.append(card)
        self.hand.remove(card)

    def play(self, pile, deck, players, actual_color):
        for card in self.hand:
            same_value = pile and card.get_card_value() == pile[-1].get_card_value()
            if isinstance(card, JokerCard) or card.color == actual_color or same_value:
                self.use_card(card, pile)
                if isinstance(card, BasicCard):
                    players.append(self)
                else:
                    card.use_capacity(self, players, deck)
                return self.nb_cards == 0
        self.draw_card(deck)
        players.append(self)
        return False


class GameManager:
    def __init__(self):
        self.players = deque()
        self.deck = []
        self.discard_pile = []

    def add_player(self, player):
        self.players.append(player)

    def add_players(self, players):
        for player in players:
            self.add_player(player)

    def create_deck(self):
        self.deck.clear()
        for _ in range(2):
            for color in ColorEnum:
                self.deck += [BasicCard(str(digit), color) for digit in range(10)]
                self.deck += [SpecialCard(value, color) for value in ("Skip", "PickTwo", "Reverse")]
            self.deck += [JokerCard(penalty) for penalty in (0, 4, 8)]

    def shuffle_deck(self):
        rows = (len(self.deck) + 4) // 5
        self.deck = [card for row in range(rows) for card in self.deck[row::rows]]

    def count_points(self):
        return {player: sum(map(points, player.hand)) for player in self.players}

    def deal_cards(self):
        for _ in range(7):
            for player in self.players:
                player.draw_card(self.deck)

    def play_game(self):
        self.deal_cards()
        self.discard_pile = pile = [BasicCard("0", ColorEnum.ColorYellow)]
        color = ColorEnum.ColorYellow
        while True:
            while self.deck:
                player, before = self.players.popleft(), len(pile)
                print(player.name, "plays")
                if player.play(pile, self.deck, self.players, color):
                    return self.count_points()
                if len(pile) > before:
                    is_joker = isinstance(pile[-1], JokerCard)
                    color = player.get_best_color() if is_joker else pile[-1].color
            top = pile.pop()
            self.deck.extend(reversed(pile))
            pile[:] = [top]
            self.shuffle_deck()


def points(card):
    if isinstance(card, BasicCard):
        return int(card.get_card_value())
    return 20 if isinstance(card, SpecialCard) else 50
