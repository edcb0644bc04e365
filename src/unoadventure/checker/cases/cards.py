"""The cards and the players that cases are made of."""

from random import Random

from unoadventure import ColorEnum, GameManager

NAMES = ("Alice", "Bob", "Charlie", *(f"Player{number}" for number in range(4, 11)))
COLORS = tuple(color.name for color in ColorEnum)


def _full_deck() -> list[str]:
    game = GameManager()
    game.create_deck()
    return [str(card) for card in game.deck]


FULL_DECK = _full_deck()
JOKERS = [f"Joker{penalty}" for penalty in range(0, 9, 2)]
NUMBERS = [card for card in dict.fromkeys(FULL_DECK) if len(card) == 2]
SPECIALS = [card for card in dict.fromkeys(FULL_DECK) if card not in NUMBERS + JOKERS]
EVERY_CARD = NUMBERS + SPECIALS + JOKERS


def class_of(card: str) -> str:
    return "JokerCard" if card in JOKERS else "BasicCard" if card in NUMBERS else "SpecialCard"


def some_cards(random: Random, count: int) -> list[str]:
    """Draw from numbers alone, from every card, or from so few that twins and ties are likely."""
    pools = (NUMBERS, EVERY_CARD, EVERY_CARD + SPECIALS + JOKERS, random.sample(EVERY_CARD, 5))
    return random.choices(random.choice(pools), k=count)


def numbers(random: Random, count: int) -> list[str]:
    """Return different number cards, for a place where only the order matters."""
    return random.sample(NUMBERS, count)
