"""Draw poker with one card to exchange, and the flush as its only combination."""

from unoadventure.tabletop.poker.card_set import CardSet
from unoadventure.tabletop.poker.program import (
    compare_hands,
    computer_draws_one,
    flush,
    player_draws_one,
)
from unoadventure.tabletop.poker.super_card import PokerError, Rank, Suit, SuperCard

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
