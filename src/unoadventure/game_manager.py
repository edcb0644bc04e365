"""The spec's GameManager.cs. R1 to R18 are the rulings in README.md."""

import math
from collections import deque
from collections.abc import Iterable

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
        self._deck = list(cards)

    @property
    def discard_pile(self) -> list[Card]:
        """The live stack of played cards. The top card is the last."""
        return self._discard_pile

    def add_player(self, player: Player) -> None:
        """Put a player at the back of the queue."""
        if player in self.players:  # R17
            raise UnoException(f"{player.name} cannot join the game twice")
        self.players.append(player)

    def add_players(self, players: Iterable[Player]) -> None:
        """Put several players at the back of the queue, in order: all of them or none (R17)."""
        newcomers = list(players)
        for player in newcomers:
            if player in self.players or newcomers.count(player) > 1:
                raise UnoException(f"{player.name} cannot join the game twice")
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
        """Return the points in each player's hand, in queue order (R16)."""
        return {player: sum(map(_points_of, player.hand)) for player in self.players}

    def deal_cards(self) -> None:
        """Deal seven cards to each player, one at a time round the table."""
        seats, size = len(self.players), len(self.deck)
        if len(set(self.players)) < seats:  # R17
            raise UnoException("a player is in the queue twice")
        needed = _HAND_SIZE * seats
        if size < needed:  # R13
            raise UnoException(f"{seats} players need {needed} cards, but the deck has {size}")
        for _ in range(_HAND_SIZE):
            for player in self.players:
                player.draw_card(self.deck)

    def play_game(self) -> dict[Player, int]:
        """Deal, play until a hand is empty, and return `count_points()`.

        The winner is the player with the empty hand, and not the one with the lowest score: a
        loser who holds only zeros has 0 points too (R16). The deck is used as it stands, so create
        and shuffle it first. Every hand must be empty (R13).
        The spec's two loops are merged: a turn, and then a refill if the deck is empty (R14).
        """
        if len(self.players) < 2:  # R13
            raise UnoException(f"a game needs at least 2 players, not {len(self.players)}")
        if any(player.hand for player in self.players):  # R13
            raise UnoException("a player still holds cards: set each player's `hand = []` first")
        self.deal_cards()
        self._discard_pile = [BasicCard("0", ColorEnum.ColorYellow)]
        current_color = ColorEnum.ColorYellow

        for _ in range(_MAX_TURNS):  # The spec's infinite loop (R15).
            player = self.players.popleft()
            pile_size = len(self.discard_pile)
            has_won = player.play(self.discard_pile, self.deck, self.players, current_color)
            if player not in self.players:  # R17
                raise UnoException(f"`play` forgot to put {player.name} back in the queue")
            if has_won is None and not player.hand:  # R17
                raise UnoException(f"{player.name} has won, but `play` forgot to return True")
            if has_won:
                return self.count_points()
            if len(self.discard_pile) > pile_size:  # A draw leaves the colour as it is (R5).
                current_color = _color_after(self.discard_pile[-1], player)

            if not self.deck:  # The refill. The top card stays on the pile (R14).
                top_card = self.discard_pile.pop()
                while self.discard_pile:
                    self.deck.append(self.discard_pile.pop())
                self.discard_pile.append(top_card)
                self.shuffle_deck()
        raise UnoException(f"nobody has won after {_MAX_TURNS:,} turns: this game cannot end")


def _color_after(card: Card, player: Player) -> ColorEnum:
    if isinstance(card, BasicCard | SpecialCard):
        return card.color
    return player.get_best_color()


def _points_of(card: Card) -> int:
    if isinstance(card, BasicCard):
        return int(card.get_card_value())
    if isinstance(card, SpecialCard):
        return 20
    if isinstance(card, JokerCard):
        return 50
    raise UnoException(f"{card!r} has no points: use a BasicCard, a SpecialCard or a JokerCard")
