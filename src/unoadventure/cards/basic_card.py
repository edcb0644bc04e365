"""The spec's BasicCard.cs. R1 to R18 are the rulings in ../README.md."""

from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

DIGITS = tuple("0123456789")


class BasicCard(Card):
    """A coloured card with a number, such as a red 6."""

    __slots__ = ("_color",)

    def __init__(self, card_value: str, card_color: ColorEnum) -> None:
        """Make a card whose value is one digit, "0" to "9"; anything else raises (R7)."""
        super().__init__(card_value)
        if card_value not in DIGITS:
            raise UnoException(f"{card_value!r} is not a basic card's value: use one digit, 0 to 9")
        if not isinstance(card_color, ColorEnum):
            raise UnoException(f"{card_color!r} is not a colour: use one like ColorEnum.ColorRed")
        self._color = card_color

    @property
    def color(self) -> ColorEnum:
        """The card's colour."""
        return self._color

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BasicCard) or type(self) is not type(other):
            return NotImplemented
        return self._value == other._value and self._color == other._color

    def __hash__(self) -> int:
        return hash((self._value, self._color))

    def __str__(self) -> str:
        return self._color.name.removeprefix("Color")[0] + self._value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._value!r}, ColorEnum.{self._color})"
