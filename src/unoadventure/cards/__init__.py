"""The spec's Cards folder."""

from unoadventure.cards.basic_card import BasicCard
from unoadventure.cards.card import Card
from unoadventure.cards.joker_card import JokerCard
from unoadventure.cards.special_card import SpecialCard

__all__ = ["BasicCard", "Card", "JokerCard", "SpecialCard"]
