"""The spec's Card.cs. R1 to R18 are the rulings in ../README.md."""

from unoadventure.exceptions import UnoException


class Card:
    """A card with a value, such as "7" or "Reverse". It never changes (R18)."""

    __slots__ = ("_value",)

    def __init__(self, card_value: str) -> None:
        if not isinstance(card_value, str):  # R7
            raise UnoException(f"{card_value!r} is not a card value: use a string, like '7'")
        self._value = card_value

    def get_card_value(self) -> str:
        """Return the card's value."""
        return self._value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return type(self) is type(other) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)

    def __str__(self) -> str:
        return self._value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._value!r})"

    def __getstate__(self) -> object:  # Without one, pickle's protocols 0 and 1 refuse slots.
        return super().__getstate__()
