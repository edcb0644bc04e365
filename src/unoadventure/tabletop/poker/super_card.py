"""A playing card."""

from enum import Enum, IntEnum
from functools import total_ordering

from unoadventure.tabletop.checks import check_type


class PokerError(ValueError):
    """A call was refused, and has changed nothing."""


class Suit(Enum):
    """The suits, in the order in which they sort."""

    Club = 1
    Diamond = 2
    Heart = 3
    Spade = 4


class Rank(IntEnum):
    """The ranks, each with what it counts in a hand. The ace is high."""

    Deuce = 2
    Three = 3
    Four = 4
    Five = 5
    Six = 6
    Seven = 7
    Eight = 8
    Nine = 9
    Ten = 10
    Jack = 11
    Queen = 12
    King = 13
    Ace = 14


@total_ordering
class SuperCard:
    """A card. Cards sort by suit and then rank, and `inplay` is true once it is given out."""

    def __init__(self, rank: Rank, suit: Suit) -> None:
        check_type(rank, Rank, PokerError)
        check_type(suit, Suit, PokerError)
        self._rank = rank
        self._suit = suit
        self.inplay = False

    @property
    def rank(self) -> Rank:
        """The card's rank."""
        return self._rank

    @property
    def suit(self) -> Suit:
        """The card's suit."""
        return self._suit

    def equals(self, other: "SuperCard") -> bool:
        """The spec's `Equals`: tell whether the suits are the same. `==` compares the rank too."""
        check_type(other, SuperCard, PokerError)
        return self.suit is other.suit

    def _order(self) -> tuple[int, int]:
        return self.suit.value, self.rank

    def __eq__(self, other: object) -> bool:
        return self._order() == other._order() if isinstance(other, SuperCard) else NotImplemented

    def __lt__(self, other: "SuperCard") -> bool:
        return self._order() < other._order() if isinstance(other, SuperCard) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._order())

    def __repr__(self) -> str:
        return f"SuperCard(Rank.{self.rank.name}, Suit.{self.suit.name})"

    def __str__(self) -> str:
        return f"{self.rank.name} of {self.suit.name}s"
