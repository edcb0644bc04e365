"""The spec's Card.cs. R1 to R18 are the rulings in ../README.md."""

from unoadventure._not_in_spec import CardMixin, checked_value


class Card(CardMixin):
    """A card with a value, such as "7" or "Reverse", and the base of the three kinds of card.

    The mixins, here and in those three, add nothing but `==`, `hash`, printing and pickling (R18).
    """

    __slots__ = ("_value",)

    def __init__(self, card_value: str) -> None:
        """Make a card of the given value."""
        self._value = checked_value(card_value)

    def get_card_value(self) -> str:
        """Return the card's value."""
        return self._value
