"""The spec's Card.cs."""

from unoadventure._values import CardBase
from unoadventure.exceptions import UnoException


class Card(CardBase):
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
