"""Every way to spell a card. Text is tidied, and then looked up in a table.

There are two tables. The strict one has the reserved words and a user's own cards, and ignores
case and spaces. The loose one is asked second. It has every word, with the colour on either side.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from unoadventure import ColorEnum
from unoadventure.engine.notation.words import (
    COLOR_CODES,
    COLOR_EMOJI,
    COLOR_LETTERS,
    COLOR_NAMES,
    PLAIN_MOVES,
    RESERVED_WILDS,
    RESERVED_WORDS,
)

# A kind's name, and a colour: the one printed on the card, or the one named for a wild.
Reading = tuple[str, ColorEnum | None]
Spellings = dict[str, Reading]

# What may follow the card in a move, once the text is tidied.
MOVE_ENDING = re.compile(r"(?:swap(?P<target>[0-9]{1,3}))?(?P<uno>uno)?$")

_NO_SPACES = {code: None for code in range(0x3001) if chr(code).isspace()}  # The last is U+3000.
_LOOSE_LETTERS = str.maketrans(
    dict.fromkeys("-_", " ")
    | dict.fromkeys("\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}", "")
    | {emoji: f" {name} " for name, all_emoji in COLOR_EMOJI.items() for emoji in all_emoji}
)


class Entry(NamedTuple):
    """The words for one kind of card."""

    name: str
    wild: bool
    words: tuple[str, ...]


def squash(text: str) -> str:
    """Tidy text for the strict table."""
    return text.casefold().translate(_NO_SPACES).rstrip("!")


def in_words(text: str) -> str:
    """Turn `-` and `_` into spaces, and a colour's emoji into its name."""
    return text.translate(_LOOSE_LETTERS)


def loosen(text: str) -> str:
    """Tidy text for the loose table."""
    return squash(in_words(text))


def strict_spellings(entries: Iterable[Entry]) -> Spellings:
    return {squash(text): reading for text, reading in _spell(entries, _strict_forms)}


def loose_spellings(entries: Iterable[Entry]) -> Spellings:
    """Spell the entries in every way, leaving out any text that would have two readings."""
    readings: dict[str, set[Reading]] = {}
    for text, reading in _spell(entries, _loose_forms):
        readings.setdefault(loosen(text), set()).add(reading)
    return {text: found.pop() for text, found in readings.items() if text and len(found) == 1}


def _spell(
    entries: Iterable[Entry], forms: Callable[[str, ColorEnum, bool], list[str]]
) -> Iterator[tuple[str, Reading]]:
    for name, wild, words in entries:
        for word in words:
            yield word, (name, None)
            for color in ColorEnum:
                for text in forms(word, color, wild):
                    yield text, (name, color)


def _strict_forms(word: str, color: ColorEnum, wild: bool) -> list[str]:
    """A letter comes last only after a wild, which keeps "b r" a blue Reverse."""
    name, letter = COLOR_NAMES[color], COLOR_LETTERS[color]
    short = [word + letter, word + COLOR_CODES[color]] if wild else [letter + word]
    return [name + word, word + name, *short]


def _loose_forms(word: str, color: ColorEnum, wild: bool) -> list[str]:
    colors = [COLOR_NAMES[color], COLOR_LETTERS[color], *([COLOR_CODES[color]] if wild else [])]
    return [text for spelled in colors for text in (spelled + word, word + spelled)]


COLOR_SPELLINGS = {
    squash(text): color
    for color in ColorEnum
    for text in (COLOR_NAMES[color], COLOR_LETTERS[color], COLOR_CODES[color])
}
RESERVED_SPELLINGS = strict_spellings(
    Entry(name, name in RESERVED_WILDS, words) for name, words in RESERVED_WORDS.items()
)


def is_reserved(text: str) -> bool:
    """Tell whether this squashed text has a meaning that a user's own card may not take."""
    ending = MOVE_ENDING.search(text)
    return (
        text in RESERVED_SPELLINGS
        or text in COLOR_SPELLINGS
        or text in (*PLAIN_MOVES, "swap")
        or bool(ending and ending[0])
    )
