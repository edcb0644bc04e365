"""What can be asked of any card, and above all whether it fits."""

from collections.abc import Iterable

from unoadventure import Card, ColorEnum
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.cards.reader import PLAIN_READER, Cards
from unoadventure.engine.cards.spellings import as_color
from unoadventure.engine.cards.standard import PORT_KINDS, kind_and_color, write_card

_PORT_ORDER = {name: place for place, name in enumerate(PORT_KINDS)}


def fits(card: Card | str, top: Card | str, color: ColorEnum | str | None) -> bool:
    """A card fits by the colour in force, by value, or by being wild.

    Every card fits while no colour is in force.
    """
    return (
        color is None
        or color_of(card) == as_color(color)
        or kind_of(card).name == kind_of(top).name
        or is_wild(card)
    )


def kind_of(card: Card | str) -> CardKind:
    """Return the card's kind. The standard cards have kinds too."""
    return kind_and_color(as_card(card))[0]


def color_of(card: Card | str) -> ColorEnum | None:
    """Return the colour printed on the card, or `None` for a wild."""
    return kind_and_color(as_card(card))[1]


def is_wild(card: Card | str) -> bool:
    """Tell whether the card goes on any other."""
    return kind_of(card).wild


def points_of(card: Card | str) -> int:
    """Return what the card counts in a losing hand."""
    return kind_of(card).points


def format_card(card: Card | str) -> str:
    """Write a card in the notation: `R5`, `Gb`, `Br`, `Yp`, `Cx`, `P+`."""
    return write_card(as_card(card))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(write_card, cards))


def sorted_cards(cards: Cards) -> list[Card]:
    """Return the cards by colour and then by value, with the wilds last."""
    return sorted(PLAIN_READER.cards(cards, limited=False), key=_place_in_order)


def _place_in_order(card: Card) -> tuple[int, int, str]:
    kind, color = kind_and_color(card)
    value = _PORT_ORDER.get(kind.name, len(_PORT_ORDER))
    return len(ColorEnum) if color is None else color, value, kind.code


def as_card(card: Card | str) -> Card:
    return PLAIN_READER.card(card) if isinstance(card, str) else card
