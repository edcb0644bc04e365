"""Writing SVG. All text goes through `text` or `title`, so that it stays text."""

from html import escape

from unoadventure._common.text import printable, shortened, width_of

_LETTER_WIDTH = 0.6  # As a share of the font's size. Enough for the usual sans-serif fonts.
_NOT_IN_XML = {0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"}


def element(tag: str, *children: str, **attributes: object) -> str:
    """An attribute's name is given with `_` for `-`. No value may come from a user."""
    listed = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{''.join(children)}</{tag}>" if children else f"<{tag}{listed}/>"


def moved(x: int, y: int, *children: str) -> str:
    return element("g", *children, transform=f"translate({x} {y})")


def text(words: str, x: int, y: int, size: int, room: int, **attributes: object) -> str:
    """Write a line, squeezed into the room if need be, and cut if it is far too long."""
    words = shortened(words, int(1.4 * room / (size * _LETTER_WIDTH)))
    if width_of(words) * size * _LETTER_WIDTH > 1.15 * room:
        attributes |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return element("text", _as_text(words), x=x, y=y, font_size=size, **attributes)


def title(words: str) -> str:
    """What a screen reader says, and a browser shows under the pointer."""
    return element("title", _as_text(printable(words)))


def _as_text(words: str) -> str:
    return escape(words.translate(_NOT_IN_XML))
