"""Short ways to write cards, players and games."""

from collections import deque

from unoadventure import BasicCard, ColorEnum, GameManager, JokerCard, Player, SpecialCard

GREEN, RED, BLUE, YELLOW = ColorEnum
COLORS = {"G": GREEN, "R": RED, "B": BLUE, "Y": YELLOW}


def card(text):
    if text.startswith("Joker"):
        return JokerCard(int(text[-1]))
    kind = BasicCard if text[1:].isdigit() else SpecialCard
    return kind(text[1:], COLORS[text[0]])


def cards(text):
    return [card(word) for word in text.split()]


def player(name, hand=""):
    made = Player(name)
    made.hand = cards(hand)
    return made


def queue(*names):
    return deque(Player(name) for name in names)


def names(players):
    return [player.name for player in players]


def game_of(players, deck=None):
    """A game for that many players, with these cards or else the full deck, unshuffled."""
    game = GameManager()
    game.add_players(Player(str(seat)) for seat in range(players))
    if deck is None:
        game.create_deck()
    else:
        game.deck = deck
    return game


def dealing(*hands, then=""):
    """The deck that deals these hands, and goes on with the cards of `then`."""
    rounds = zip(*map(cards, hands), strict=True)
    return [card for dealt in rounds for card in dealt] + cards(then)


def watch_turns(monkeypatch):
    """Record every turn as (name, colour in force, deck, pile), as they were when it began."""
    turns = []
    play = Player.play

    def watched(self, pile, deck, players, actual_color):
        turns.append((self.name, actual_color, list(deck), list(pile)))
        return play(self, pile, deck, players, actual_color)

    monkeypatch.setattr(Player, "play", watched)
    return turns
