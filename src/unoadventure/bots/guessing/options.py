"""Sets of cards. A search bot asks for the same few again and again, so they are remembered."""

from functools import lru_cache

from unoadventure import Card, ColorEnum
from unoadventure.engine import color_of, fits, is_wild, kind_of

# What one hidden card could be.
Options = frozenset[Card]

remembered = lru_cache(maxsize=512)


@remembered
def of_color(cards: Options, color: ColorEnum | None) -> Options:
    """Return the cards of the colour in force. Without one there are none."""
    return frozenset(card for card in cards if color is not None and color_of(card) is color)


@remembered
def drawing_wilds(cards: Options) -> Options:
    return frozenset(card for card in cards if is_wild(card) and kind_of(card).draws)


@remembered
def fitting(cards: Options, top: Card | None, color: ColorEnum | None) -> Options:
    """Return the cards that fit. If the top card is not known, only the wilds are sure to."""
    return frozenset(c for c in cards if (is_wild(c) if top is None else fits(c, top, color)))


@remembered
def perhaps_barred(cards: Options, last_card: str, *, is_only_card: bool) -> Options:
    """Return the cards that the rule `last_card` might keep a seat from playing."""
    if last_card == "any":
        return frozenset()
    if last_card == "no_wild":
        return frozenset(card for card in cards if is_only_card and is_wild(card))
    if is_only_card:
        return frozenset(card for card in cards if not card.get_card_value().isdigit())
    return frozenset(card for card in cards if kind_of(card).discards_color)
