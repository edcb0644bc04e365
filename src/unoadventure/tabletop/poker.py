"""Draw poker with one card to exchange, and the flush as its only combination.

The cards, the deck and the rules are here. The spec's main loop is `unoadventure poker`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from functools import total_ordering
from random import Random
from typing import Final

__all__ = [
    "CardSet",
    "PokerError",
    "Rank",
    "Suit",
    "SuperCard",
    "compare_hands",
    "computer_draws_one",
    "flush",
    "player_draws_one",
]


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
@dataclass(unsafe_hash=True)  # The hash leaves out `inplay`, which is all that changes.
class SuperCard:
    """A card. Cards sort by suit and then rank, and `inplay` is true once it is given out."""

    rank: Final[Rank]
    suit: Final[Suit]
    inplay: bool = field(default=False, init=False, compare=False)

    def equals(self, other: "SuperCard") -> bool:
        """The spec's `Equals`: tell whether the suits are the same. `==` compares the rank too."""
        return self.suit is other.suit

    def __lt__(self, other: "SuperCard") -> bool:
        return _order(self) < _order(other) if isinstance(other, SuperCard) else NotImplemented

    def __repr__(self) -> str:
        return f"SuperCard(Rank.{self.rank.name}, Suit.{self.suit.name})"

    def __str__(self) -> str:
        return f"{self.rank.name} of {self.suit.name}s"


def _order(card: SuperCard) -> tuple[int, int]:
    return card.suit.value, card.rank


class CardSet:
    """The 52 cards of `card_array`. They never move: giving one out marks it `inplay`."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(None if seed is None else str(seed))  # Random takes -7 for 7.
        self.card_array = [SuperCard(rank, suit) for suit in Suit for rank in Rank]

    def get_cards(self, n: int) -> list[SuperCard]:
        """Give out `n` cards that are not in play, or raise if there are not so many."""
        self._check_available(n)
        return [self.get_one_card() for _ in range(n)]

    def get_one_card(self) -> SuperCard:
        """Pick cards at random until one is not in play, and give that one out."""
        self._check_available(1)
        card = self._rng.choice(self.card_array)
        while card.inplay:
            card = self._rng.choice(self.card_array)
        card.inplay = True
        return card

    def reset_usage(self) -> None:
        """Take every card back, for a new round."""
        for card in self.card_array:
            card.inplay = False

    def _check_available(self, wanted: int) -> None:
        left = sum(not card.inplay for card in self.card_array)
        if not 0 <= wanted <= left:
            raise PokerError(f"cannot give out {wanted} of the {left} cards that are left")


def flush(hand: Sequence[SuperCard]) -> bool:
    """Tell whether all the cards are of one suit."""
    _check_hand(hand)
    return all(hand[0].equals(card) for card in hand[1:])


def player_draws_one(hand: list[SuperCard], deck: CardSet, position: int) -> None:
    """Replace the card at `position`, counted from 1. Position 0 keeps the hand."""
    _check_hand(hand)
    if not 0 <= position <= len(hand):
        raise PokerError(f"there is no card {position}: choose 1 to {len(hand)}, or 0 for none")
    if position > 0:
        hand[position - 1] = deck.get_one_card()


def computer_draws_one(hand: list[SuperCard], deck: CardSet) -> None:
    """Replace the first lowest card if it is under an 8, unless the hand is a flush."""
    _check_hand(hand)
    lowest = min(range(len(hand)), key=lambda index: hand[index].rank)
    if hand[lowest].rank < Rank.Eight and not flush(hand):
        hand[lowest] = deck.get_one_card()


def compare_hands(computer_hand: Sequence[SuperCard], player_hand: Sequence[SuperCard]) -> bool:
    """Tell whether the player wins.

    The computer's flush beats everything, then the player's, then the higher sum of ranks.
    The computer wins ties.
    """
    computer_has_flush, player_has_flush = flush(computer_hand), flush(player_hand)
    if computer_has_flush:
        return False
    if player_has_flush:
        return True
    return sum(card.rank for card in player_hand) > sum(card.rank for card in computer_hand)


def _check_hand(hand: Sequence[SuperCard]) -> None:
    if not hand:
        raise PokerError("the hand is empty")
