"""UnoAdventure: a card game that plays itself, ported class by class from its C# spec.

This is the port alone. README.md in this folder maps the C# names to these, and lists the
rulings (R1 to R18) that the code cites.
"""

from unoadventure.cards import BasicCard, Card, JokerCard, SpecialCard
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException
from unoadventure.game_manager import GameManager
from unoadventure.player import Player

__all__ = [
    "BasicCard",
    "Card",
    "ColorEnum",
    "GameManager",
    "JokerCard",
    "Player",
    "SpecialCard",
    "UnoException",
]
