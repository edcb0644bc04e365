"""The words for colours, cards and moves, and every way to spell a card with them.

Text is tidied, and then looked up in one of two tables. The strict one has the reserved words and a
user's own cards, and ignores case and spaces. The loose one is asked second. It has every word,
with the colour on either side.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from unoadventure import ColorEnum, UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import color_name

COLOR_NAMES = {color: color_name(color) for color in ColorEnum}
COLOR_LETTERS = {color: name[0].upper() for color, name in COLOR_NAMES.items()}
COLOR_CODES = {color: f"{letter}z" for color, letter in COLOR_LETTERS.items()}
COLOR_EMOJI = {"red": "❤♥🔴🟥", "green": "💚🟢🟩", "blue": "💙🔵🟦", "yellow": "💛🟡🟨"}

PLAIN_MOVES = ("draw", "pass", "challenge", "catch", "uno")
SHORT_MOVES = {"d": "draw"}

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _plus(count: int) -> tuple[str, ...]:
    word = NUMBERS[count]
    return f"+{count}", f"plus {count}", f"plus {word}", f"draw {count}", f"draw {word}"


def _after(prefixes: tuple[str, ...], count: int) -> tuple[str, ...]:
    endings = (str(count), f"d{count}", *_plus(count))
    return tuple(f"{prefix} {ending}" for prefix in prefixes for ending in endings)


# A user's own card may not be given any of these.
RESERVED_WORDS = {
    **{str(digit): (str(digit), NUMBERS[digit]) for digit in range(10)},
    "Skip": ("b", "skip", "block"),
    "Reverse": ("r", "reverse"),
    "PickTwo": ("p", "pick two", *_plus(2)),
    "Joker0": ("Cx", "joker 0", "wild"),
    "Joker2": ("P2", "joker 2"),
    "Joker4": ("P+", "joker 4", "p4", "wild +4", "wild draw 4", "wild draw four", *_plus(4)),
    "Joker6": ("P6", "joker 6", "+6"),
    "Joker8": ("P8", "joker 8", "+8"),
}
RESERVED_WILDS = frozenset(name for name in RESERVED_WORDS if name.startswith("Joker"))

# Words beyond a kind's code, name and title. If a user's own card has one, it means that card.
_WILD = ("w", "wild")
OTHER_WORDS = {
    "Skip": ("s",),
    "Reverse": ("rev",),
    "PickTwo": ("d2", "dt", "pick 2"),
    "Joker0": ("w",),
    "Joker2": _after(_WILD, 2),
    "Joker4": (*_after(_WILD, 4), "wdf", "d4"),
    "Joker6": (*_after(_WILD, 6), *_plus(6), "d6"),
    "Joker8": (*_after(_WILD, 8), *_plus(8), "d8"),
    "SkipEveryone": ("skip all",),
    "WildReverseDrawFour": _after(("wild reverse", "wild rev", "wr", "reverse"), 4),
    "WildDrawTen": (*_after(_WILD, 10), *_plus(10), "d10"),
    "WildColorRoulette": tuple(
        f"{wild}{color}roulette" for wild in ("", "wild") for color in ("", "color", "colour")
    ),
}

# These do not say whether the card is wild, so the deck decides.
DRAW_FOUR_WORDS = (*_plus(4), "d4")


# A kind's name, and a colour: the one printed on the card, or the one named for a wild.
NameAndColor = tuple[str, ColorEnum | None]
Spellings = dict[str, NameAndColor]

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
    readings: dict[str, set[NameAndColor]] = {}
    for text, reading in _spell(entries, _loose_forms):
        readings.setdefault(loosen(text), set()).add(reading)
    return {text: found.pop() for text, found in readings.items() if text and len(found) == 1}


def _spell(
    entries: Iterable[Entry], forms: Callable[[str, ColorEnum, bool], list[str]]
) -> Iterator[tuple[str, NameAndColor]]:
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


def as_color(color: object) -> ColorEnum:
    """Return the colour that is given as a `ColorEnum`, or as text such as "red"."""
    if isinstance(color, ColorEnum):
        return color
    if isinstance(color, str) and squash(color) in COLOR_SPELLINGS:
        return COLOR_SPELLINGS[squash(color)]
    raise UnoException(
        f"color must be a ColorEnum, or one of {', '.join(COLOR_NAMES.values())},"
        f" not {quoted(color)}"
    )
