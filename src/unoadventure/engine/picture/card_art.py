"""One card. Each colour also has a shape and a letter, for those who cannot tell them apart."""

import re
import textwrap

from unoadventure import Card, ColorEnum
from unoadventure.engine.cards.facts import color_of, format_card, kind_of
from unoadventure.engine.notation.spellings import COLOR_NAMES
from unoadventure.engine.picture.markup import element, moved, text, title

WIDTH, HEIGHT = 58, 84
INK, PAPER = "#1c1e21", "#ffffff"

_FILLS = {"green": "#1d7a40", "red": "#c62f35", "blue": "#2160c4", "yellow": "#f6c915"}
_WILD_FILL, _BACK_FILL = "#25272b", "#7d8794"
_SHAPES = {  # Outlines in a square of 12: a triangle, a circle, a square and a diamond.
    "green": "M6 0L12 12H0Z",
    "red": "M6 0A6 6 0 0 0 6 12A6 6 0 0 0 6 0Z",
    "blue": "M1 1H11V11H1Z",
    "yellow": "M6 0L12 6L6 12L0 6Z",
}


def face_of(card: Card) -> str:
    kind, color = kind_of(card), color_of(card)
    name = None if color is None else COLOR_NAMES[color]
    fill, ink = (_WILD_FILL, PAPER) if color is None else paints_of(color)
    sign = kind.name if kind.is_number else f"+{kind.draws}" if kind.draws else ""
    lines = [] if kind.is_number else _wrapped(kind.title)[: 2 if sign else 3]

    middle, room = WIDTH // 2, WIDTH - 8
    size, first_line = (9, 66) if sign else (11, 58 - 6 * len(lines))
    centered = [text(sign, middle, 50 if lines else 62, 24 if lines else 38, room)] if sign else []
    centered += [
        text(line, middle, first_line + (size + 2) * number, size, room)
        for number, line in enumerate(lines)
    ]
    return element(
        "g",
        title(f"{name} {kind.title}" if name else kind.title),
        _blank(fill),
        text(format_card(card), 6, 17, 12, WIDTH - 27),
        "" if color is None else moved(WIDTH - 18, 6, shape_of(color)),
        element("g", *centered, text_anchor="middle"),
        fill=ink,
        font_weight="bold",
    )


def back() -> str:
    return _blank(_BACK_FILL)


def paints_of(color: ColorEnum) -> tuple[str, str]:
    """Return the colour's own paint, and an ink that can be read on it."""
    return _FILLS[COLOR_NAMES[color]], INK if color is ColorEnum.ColorYellow else PAPER


def shape_of(color: ColorEnum) -> str:
    return element("path", d=_SHAPES[COLOR_NAMES[color]])


def _blank(fill: str) -> str:
    return element("rect", width=WIDTH, height=HEIGHT, rx=7, fill=fill, stroke=PAPER)


def _wrapped(words: str) -> list[str]:
    """A wild's black card says that it is wild, so a long name can do without the word."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words)  # As in "SwapHands".
    lines = textwrap.wrap(words, 9, break_long_words=False)
    return lines if len(lines) < 3 else textwrap.wrap(words.removeprefix("Wild "), 9)
