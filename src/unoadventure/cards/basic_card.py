"""The spec's BasicCard.cs. R1 to R18 are the rulings in ../README.md."""

from unoadventure._not_in_spec import ColoredCardMixin, checked_color
from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

DIGITS = tuple("0123456789")


class BasicCard(Card, ColoredCardMixin):
    """A coloured card with a number, such as a red 6."""

    __slots__ = ("_color",)

    def __init__(self, card_value: str, card_color: ColorEnum) -> None:
        """Make a card whose value is one digit, "0" to "9"; anything else raises (R7)."""
        super().__init__(card_value)
        if card_value not in DIGITS:
            raise UnoException(f"{card_value!r} is not a basic card's value: use one digit, 0 to 9")
        self._color = checked_color(card_color)

    @property
    def color(self) -> ColorEnum:
        """The card's colour."""
        return self._color
