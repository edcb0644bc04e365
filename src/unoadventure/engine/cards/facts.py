"""The standard cards as kinds, and what can be asked of any card."""

from collections.abc import Callable, Iterable
from typing import Any

from unoadventure import BasicCard, Card, ColorEnum, JokerCard, SpecialCard, UnoException
from unoadventure._common.checks import quoted
from unoadventure.engine.cards import effects
from unoadventure.engine.cards.kinds import CardKind, OwnCard
from unoadventure.engine.errors import NotationError
from unoadventure.engine.notation.words import (
    CARD_SPELLINGS,
    COLOR_LETTERS,
    COLORED_WORDS,
    WILD_WORDS,
    Reading,
    squash,
)

# Wherever cards are passed in, their text does too.
Cards = str | Iterable[Card | str]


class StandardKind(CardKind):
    """A kind whose cards are the port's."""

    def _check_spelling(self) -> None:
        """The notation is made of these names, so they cannot clash with it."""

    def _make_card(self, color: ColorEnum | None) -> Card:
        if self != STANDARD_KINDS.get(self.name):
            raise UnoException("a standard kind cannot be changed: make a CardKind of your own")
        if color is None:
            return JokerCard(self.draws)
        return (BasicCard if self.name.isdigit() else SpecialCard)(self.name, color)


def _standard(name: str, **fields: Any) -> CardKind:
    return StandardKind(name=name, code=(COLORED_WORDS | WILD_WORDS)[name][0], **fields)


STANDARD_KINDS = {
    kind.name: kind
    for kind in (
        *(_standard(str(digit), points=digit) for digit in range(10)),
        _standard("Skip", points=20, effect=effects.skip),
        _standard("Reverse", points=20, effect=effects.reverse),
        _standard("PickTwo", points=20, draws=2),
        *(_standard(f"Joker{n}", points=50, wild=True, draws=n) for n in (0, 2, 4, 6, 8)),
    )
}
STANDARD_CARDS: dict[Reading, Card] = {
    (name, color): kind.card(color)
    for name, kind in STANDARD_KINDS.items()
    for color in ([None] if kind.wild else ColorEnum)
}


def kind_of(card: Card | str) -> CardKind:
    """Return the card's kind. The standard cards have kinds too."""
    if isinstance(card, (BasicCard, SpecialCard, JokerCard)):
        return STANDARD_KINDS[card.get_card_value()]
    if isinstance(card, OwnCard):
        return card.kind
    return kind_of(_from_text(card))


def color_of(card: Card | str) -> ColorEnum | None:
    """Return the colour printed on the card, or `None` for a wild."""
    if isinstance(card, (BasicCard, SpecialCard, OwnCard)):
        return card.color
    return None if isinstance(card, JokerCard) else color_of(_from_text(card))


def is_wild(card: Card | str) -> bool:
    """Tell whether the card goes on any other."""
    return kind_of(card).wild


def points_of(card: Card | str) -> int:
    """Return what the card counts in a losing hand."""
    return kind_of(card).points


def format_card(card: Card | str) -> str:
    """Write a card in the notation: `R5`, `Gb`, `Br`, `Yp`, `Cx`, `P+`."""
    color = color_of(card)
    return ("" if color is None else COLOR_LETTERS[color]) + kind_of(card).code


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(format_card, cards))


def read_card(
    text: str,
    spellings: dict[str, Reading] = CARD_SPELLINGS,
    cards: dict[Reading, Card] = STANDARD_CARDS,
) -> Card:
    reading = spellings.get(squash(text)) if isinstance(text, str) else None
    if reading is None or reading not in cards:
        raise NotationError(
            f"cannot read {quoted(text)} as a card of these rules:"
            " write a colour and a value, as in 'green skip', or a wild, as in '+4'"
        )
    return cards[reading]


def read_cards(cards: Cards, read: Callable[[str], Card] = read_card) -> list[Card]:
    """Return cards, their texts, or one string of them, as a list of cards."""
    if isinstance(cards, str):
        return [card for phrase in cards.split(",") for card in _read_phrase(phrase, read)]
    if not isinstance(cards, Iterable):
        raise UnoException(f"{quoted(cards)} is not a list of cards, or a string of them")
    return [card if isinstance(card, Card) else read(card) for card in cards]


def _read_phrase(phrase: str, read: Callable[[str], Card]) -> list[Card]:
    """Read one card from each word, or failing that one from them all, as in "red 5"."""
    try:
        return [read(word) for word in phrase.split()]
    except NotationError as word_error:
        try:
            return [read(phrase)]
        except NotationError:
            raise word_error from None


def _from_text(card: object) -> Card:
    if not isinstance(card, str):
        raise UnoException(f"{quoted(card)} is not a card that the engine can play")
    return read_card(card)
