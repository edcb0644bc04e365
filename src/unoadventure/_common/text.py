"""Wording, and text that is safe to print, with the room that it takes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from unoadventure import ColorEnum


def color_name(color: ColorEnum) -> str:
    """Return "red" for `ColorRed`."""
    return color.name.removeprefix("Color").lower()


def as_identifier(text: str) -> str:
    """Read "No Mercy" and "no-mercy" as "no_mercy"."""
    return re.sub(r"[ -]", "_", text.strip().lower())


def counted(count: int, noun: str) -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], conjunction: str) -> str:
    """Return "Alice, Bob and Charlie"."""
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


_UNSAFE = re.compile(
    r"["
    r"\x00-\x1f\x7f-\x9f"  # Control characters.
    r"\u2028\u2029"  # Line and paragraph breaks.
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # What changes the direction of writing.
    r"\ud800-\udfff"  # Bytes that were not text.
    r"]"
)


def printable(text: str) -> str:
    """Spell out whatever could control or reorder a terminal, so that users' text stays text."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def width_of(text: str) -> int:
    """Return how many columns the text fills, once it is made printable."""
    text = printable(text)
    if text.isascii():
        return len(text)
    return sum(map(_width_of_character, unicodedata.normalize("NFC", text)))


def padded(text: str, width: int) -> str:
    """Like `str.ljust`, but in columns."""
    return text + " " * (width - width_of(text))


def shortened(text: str, width: int) -> str:
    """Return the text, made printable, and cut to that many columns if it is wider."""
    text = printable(text)
    if width_of(text) <= width:
        return text
    end = 0
    while width_of(text[: end + 1]) <= width - 2 and end < 10 * width:
        end += 1
    return f"{text[:end]}.."


def aligned(columns: Sequence[Sequence[str]]) -> list[str]:
    """Return a table's lines, with the column of names set to the left and the rest right."""
    names, *figures = columns
    width = max(map(width_of, names))
    cells = [[padded(printable(name), width) for name in names]]
    cells += ([cell.rjust(max(map(len, column))) for cell in column] for column in figures)
    return ["  ".join(row) for row in zip(*cells, strict=True)]


def _width_of_character(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):  # Accents and invisible signs.
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
