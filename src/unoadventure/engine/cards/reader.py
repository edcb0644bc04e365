"""From text to cards. What a text means depends a little on the deck."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_CARDS
from unoadventure.engine.cards.kinds import CardKind, OwnCard
from unoadventure.engine.cards.spellings import (
    DRAW_FOUR_WORDS,
    OTHER_WORDS,
    RESERVED_SPELLINGS,
    RESERVED_WORDS,
    Entry,
    NameAndColor,
    Spellings,
    loose_spellings,
    loosen,
    squash,
    strict_spellings,
)
from unoadventure.engine.cards.standard import (
    EXTRA_CARDS,
    EXTRA_KINDS,
    PORT_CARDS,
    PORT_KINDS,
    ExtraCard,
    kind_and_color,
    write_card,
)
from unoadventure.engine.errors import NotationError

# Cards, their texts, or one string of them.
Cards = str | Iterable[Card | str]

_LONGEST_NAME = 100  # In words. A longer phrase is read a card at a time.


class Reader:
    """Reads the standard cards, and the user's own that are in a deck."""

    def __init__(self, deck: Iterable[Card]) -> None:
        deck = sorted(deck, key=write_card)
        kinds = dict.fromkeys(kind_and_color(card)[0] for card in deck)
        added = [card for card in deck if isinstance(card, OwnCard)]
        own = [card for card in added if not isinstance(card, ExtraCard)]
        self.own_kinds = tuple(dict.fromkeys(card.kind for card in own))

        self._in_deck = [kind for kind in EXTRA_KINDS.values() if kind in kinds]
        _refuse_clashes([*self.own_kinds, *self._in_deck])
        self._not_in_deck = [
            kind
            for kind in EXTRA_KINDS.values()
            if kind not in kinds and not any(_clash(kind, other) for other in self.own_kinds)
        ]
        usable = {kind.name for kind in (*self._in_deck, *self._not_in_deck)}
        self.known: dict[NameAndColor, Card] = (
            PORT_CARDS
            | {reading: card for reading, card in EXTRA_CARDS.items() if reading[0] in usable}
            | {(card.kind.name, card.color): card for card in own}
        )
        self._as_written = {write_card(card): card for card in self.known.values()}

        self.strict = RESERVED_SPELLINGS | strict_spellings(map(_entry, self.own_kinds))
        self._plus_four: list[Entry] = []
        if EXTRA_KINDS["DrawFour"] in kinds and PORT_KINDS["Joker4"] not in kinds:
            self._plus_four = [Entry("DrawFour", False, DRAW_FOUR_WORDS)]
            for text in loose_spellings([Entry("Joker4", True, DRAW_FOUR_WORDS)]):
                self.strict.pop(text, None)

    @cached_property
    def loose(self) -> Spellings:
        """Where a text has several readings, a later line here wins."""
        return (
            loose_spellings(map(_printed_entry, [*self._not_in_deck, *self._in_deck]))
            | loose_spellings(map(_full_entry, self._not_in_deck))
            | loose_spellings(map(_full_entry, PORT_KINDS.values()))
            | loose_spellings(map(_printed_entry, self.own_kinds))
            | loose_spellings([*map(_full_entry, self._in_deck), *self._plus_four])
            | loose_spellings(map(_entry, self.own_kinds))
            | {text: reading for text, reading in self.strict.items() if text == loosen(text)}
        )

    def card(self, text: str) -> Card:
        if isinstance(text, str):
            if text in self._as_written:
                return self._as_written[text]
            reading = self.strict.get(squash(text)) or self.loose.get(loosen(text))
            if reading is not None and reading in self.known:
                return self.known[reading]
        raise NotationError(
            f"cannot read {quoted(text)} as a card of these rules:"
            " write a colour and a value, as in 'green skip', or a wild, as in '+4'"
        )

    def cards(self, cards: Cards, *, limited: bool = True) -> list[Card]:
        """Return the cards as a list. If there are too many for a game, stop and refuse."""
        given = self._cards_in(cards) if isinstance(cards, str) else cards
        listed = list(islice(given, MAX_CARDS + 1 if limited else None))
        if limited:
            checks.card_count(len(listed))
        return [card if isinstance(card, Card) else self.card(card) for card in listed]

    def _cards_in(self, text: str) -> Iterator[Card]:
        """Between commas, each word is a card, or else all the words are one, as in "red 5"."""
        for phrase in re.finditer(r"[^,\s][^,]*", text):
            words = (word[0] for word in re.finditer(r"\S+", phrase[0]))
            try:
                first_few = [self.card(word) for word in islice(words, _LONGEST_NAME)]
            except NotationError as word_error:
                try:
                    yield self.card(phrase[0])
                except NotationError:
                    raise word_error from None
            else:
                yield from chain(first_few, map(self.card, words))


def telling_cards(deck: Iterable[Card]) -> frozenset[Card]:
    """Return those cards of a deck that change what a text means."""
    return frozenset(
        card for card in deck if isinstance(card, OwnCard) or card.get_card_value() == "Joker4"
    )


def _entry(kind: CardKind) -> Entry:
    return Entry(kind.name, kind.wild, (kind.code, kind.name))


def _printed_entry(kind: CardKind) -> Entry:
    return Entry(kind.name, kind.wild, (kind.name, kind.title))


def _full_entry(kind: CardKind) -> Entry:
    words = RESERVED_WORDS.get(kind.name, ()) + OTHER_WORDS.get(kind.name, ())
    return Entry(kind.name, kind.wild, (kind.code, *words))


def _clash(kind: CardKind, other: CardKind) -> set[str]:
    return strict_spellings([_entry(kind)]).keys() & strict_spellings([_entry(other)]).keys()


def _refuse_clashes(kinds: list[CardKind]) -> None:
    taken: Spellings = {}
    for kind in kinds:
        spellings = strict_spellings([_entry(kind)])
        for text in spellings:
            if text in taken:
                raise UnoException(
                    f"the cards {taken[text][0]} and {kind.name} would both be written"
                    f" {quoted(text)}: give each its own name and code"
                )
        taken |= spellings


PLAIN_READER = Reader(())
