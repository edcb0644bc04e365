"""The spec's GameManager.cs."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import count

from unoadventure._checks import checked_cards
from unoadventure.cards import BasicCard, Card, JokerCard, SpecialCard
from unoadventure.cards.basic_card import DIGITS
from unoadventure.cards.special_card import SPECIAL_VALUES
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException
from unoadventure.player import Player

_HAND_SIZE = 7
_SHUFFLE_COLUMNS = 5
_MAX_TURNS = 10_000


class GameManager:
    """A game: its players, its deck and its discard pile."""

    def __init__(self) -> None:
        """Make a game with no players and no cards."""
        self._players: deque[Player] = deque()
        self._deck: list[Card] = []
        self._discard_pile: list[Card] = []

    @property
    def players(self) -> deque[Player]:
        """The live queue of players. The next to play is at index 0."""
        return self._players

    @property
    def deck(self) -> list[Card]:
        """The live deck, drawn from index 0. Assigning copies any iterable of cards."""
        return self._deck

    @deck.setter
    def deck(self, cards: Iterable[Card]) -> None:
        self._deck = checked_cards(cards)

    @property
    def discard_pile(self) -> list[Card]:
        """The live stack of played cards. The top card is the last."""
        return self._discard_pile

    def add_player(self, player: Player) -> None:
        """Put a player at the back of the queue."""
        _check_newcomer(player, self.players)
        self.players.append(player)

    def add_players(self, players: Iterable[Player]) -> None:
        """Put several players at the back of the queue, in order: all of them or none (R17)."""
        if not isinstance(players, Iterable):
            raise UnoException(f"{players!r} is not a list of players")
        newcomers: list[Player] = []
        for player in players:
            _check_newcomer(player, [*self.players, *newcomers])
            newcomers.append(player)
        for player in newcomers:
            self.add_player(player)

    def create_deck(self) -> None:
        """Replace the deck with two copies of every card, 110 in all (R10)."""
        deck: list[Card] = []
        for _ in range(2):
            for color in ColorEnum:
                deck += [BasicCard(digit, color) for digit in DIGITS]
                deck += [SpecialCard(value, color) for value in SPECIAL_VALUES]
            deck += [JokerCard(0), JokerCard(4), JokerCard(8)]
        self.deck = deck

    def shuffle_deck(self) -> None:
        """Lay the deck into five columns, column by column, and pick it up row by row.

        There is no randomness in this. For a random game, `random.shuffle` the deck first (R11).
        """
        rows = math.ceil(len(self.deck) / _SHUFFLE_COLUMNS)
        grid: list[list[Card | None]] = [[None] * _SHUFFLE_COLUMNS for _ in range(rows)]
        for index, card in enumerate(self.deck):
            column, row = divmod(index, rows)
            grid[row][column] = card
        self.deck[:] = [cell for cells in grid for cell in cells if cell is not None]

    def count_points(self) -> dict[Player, int]:
        """Return the points in each player's hand, in queue order (R16).

        A basic card is worth its digit, a special card 20 and a joker 50.
        """
        return {player: sum(_points(card) for card in player.hand) for player in self.players}

    def deal_cards(self) -> None:
        """Deal seven cards to each player, one at a time round the table."""
        needed = _HAND_SIZE * len(self.players)
        if len(self.deck) < needed:
            raise UnoException(
                f"dealing {_HAND_SIZE} cards each to {len(self.players)} players takes {needed},"
                f" but the deck has {len(self.deck)}"
            )
        for _ in range(_HAND_SIZE):
            for player in self.players:
                player.draw_card(self.deck)

    def play_game(self) -> dict[Player, int]:
        """Deal, play until a hand is empty, and return `count_points()`.

        The deck is used as it stands, so create and shuffle it first (R13).
        A game that is still going after 10,000 turns raises (R15).
        """
        self._check_ready()
        self.deal_cards()
        self._discard_pile = [BasicCard("0", ColorEnum.ColorYellow)]
        current_color = ColorEnum.ColorYellow
        turns = count(1)
        just_recycled = False

        while True:
            # A turn follows every recycling, even one that found no card (R14).
            while self.deck or just_recycled:
                just_recycled = False
                player = self.players.popleft()
                pile_size = len(self.discard_pile)
                if player.play(self.discard_pile, self.deck, self.players, current_color):
                    return self.count_points()
                # Only a new card changes the colour, so a joker's stands while others draw (R5).
                if len(self.discard_pile) > pile_size:
                    current_color = _color_after(self.discard_pile[-1], player)
                _check_turn_limit(next(turns))
            self._recycle_discard_pile()
            self.shuffle_deck()
            just_recycled = True

    def _check_ready(self) -> None:
        if len(self.players) < 2:
            raise UnoException(f"a game needs at least 2 players, not {len(self.players)}")
        for cards in (self.deck, *(player.hand for player in self.players)):
            for card in cards:
                _points(card)  # Refuse now what could not be scored at the end (R16).

    def _recycle_discard_pile(self) -> None:
        """Put all but the top card back in the deck (R14)."""
        top = self.discard_pile.pop()
        while self.discard_pile:
            self.deck.append(self.discard_pile.pop())
        self.discard_pile.append(top)


def _check_newcomer(player: Player, present: Iterable[Player]) -> None:
    if not isinstance(player, Player):
        raise UnoException(f"{player!r} is not a Player")
    if player in present:
        raise UnoException(f"{player.name} cannot join the game twice")


def _check_turn_limit(turns: int) -> None:
    if turns == _MAX_TURNS:
        raise UnoException(f"nobody has won after {_MAX_TURNS:,} turns: this game cannot end")


def _points(card: Card) -> int:
    if isinstance(card, BasicCard):
        return int(card.get_card_value())
    if isinstance(card, SpecialCard):
        return 20
    if isinstance(card, JokerCard):
        return 50
    raise UnoException(f"{card!r} has no points: use a BasicCard, a SpecialCard or a JokerCard")


def _color_after(card: Card, player: Player) -> ColorEnum:
    if isinstance(card, BasicCard | SpecialCard):
        return card.color
    return player.get_best_color()
