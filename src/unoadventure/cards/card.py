"""The spec's Card.cs."""

from collections.abc import Iterable

from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException


class Card:
    """A card with a value, such as "7" or "Reverse", and the base of the three kinds of card.

    Cards are values: immutable, and equal when class, value and colour are (R18).
    """

    __slots__ = ("_value",)

    def __init__(self, card_value: str) -> None:
        """Make a card of the given value."""
        if not isinstance(card_value, str):
            raise UnoException(f"{card_value!r} is not a card value: use a string, like '7'")
        self._value = card_value

    def get_card_value(self) -> str:
        """Return the card's value."""
        return self._value

    def _arguments(self) -> tuple[object, ...]:
        """Return what the constructor was given, which is all there is to a card."""
        return (self._value,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return type(self) is type(other) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __getstate__(self) -> object:
        # The oldest pickle protocols refuse a class with slots unless it defines this.
        return super().__getstate__()

    def __repr__(self) -> str:
        arguments = (
            f"ColorEnum.{argument}" if isinstance(argument, ColorEnum) else repr(argument)
            for argument in self._arguments()
        )
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __str__(self) -> str:
        return self._value


def _checked_cards(cards: Iterable[Card]) -> list[Card]:
    """Return the cards in a new list, or refuse them all."""
    if not isinstance(cards, Iterable):
        raise UnoException(f"{cards!r} is not a list of cards")
    checked = list(cards)
    for card in checked:
        if not isinstance(card, Card):
            raise UnoException(f"{card!r} is not a card")
    return checked
