"""A table as an SVG picture: the piles at the top, and then a row for each seat."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from unoadventure import Card, ColorEnum
from unoadventure._common.text import counted, printable, shortened, width_of
from unoadventure.engine.cards.facts import color_of, format_card, kind_of, sorted_cards
from unoadventure.engine.cards.spellings import COLOR_NAMES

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
_LETTER_WIDTH = 0.6  # As a share of the font's size. Enough for the usual sans-serif fonts.
_NOT_IN_XML = {0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"}
_FULL_WIDTH, _MARGIN, _LABEL_WIDTH = 700, 16, 160
_CARDS_IN_A_LINE, _MOST_BACKS = 8, 36
_STEP, _RAISE = WIDTH + 4, 8
_EXITS = {"out": "went out", "leave": "left", "knocked_out": "knocked out"}


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that a picture shows. A hand that is not in `hands` is drawn face down."""

    top: Card
    color: ColorEnum | None
    direction: int
    pending_draw: int
    draw_pile_size: int
    turn: int | None  # None once the round is over.
    hand_sizes: tuple[int, ...]
    exits: dict[int, str]
    hands: dict[int, tuple[Card, ...]]
    playable: set[tuple[int, Card | None]]  # Seats and their cards. These are drawn raised.
    winners: tuple[int, ...]

    def to_svg(self, name_of: Callable[[int], str] = "Seat {}".format) -> str:
        parts, y = [moved(_MARGIN, _MARGIN, *self._piles(), *self._notices())], HEIGHT + 52
        for seat in range(len(self.hand_sizes)):
            row, height = self._row(seat, name_of(seat))
            parts.append(moved(_MARGIN, y, *row))
            y += height + 6
        size = {"width": _FULL_WIDTH, "height": y + 10}
        return element(
            "svg",
            title("A table of UNO"),
            element("rect", **size, rx=12, fill="#e6e9ec"),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {_FULL_WIDTH} {size['height']}",
            **size,
            font_family="Helvetica, Arial, sans-serif",
            fill=INK,
        )

    def _piles(self) -> list[str]:
        piles = [
            (back() if self.draw_pile_size else "", f"{self.draw_pile_size:,} to draw"),
            (face_of(self.top), "top card"),
        ]
        return [
            moved(x, 0, card, text(label, WIDTH // 2, HEIGHT + 18, 12, 80, text_anchor="middle"))
            for x, (card, label) in zip((12, _LABEL_WIDTH), piles, strict=True)
        ]

    def _notices(self) -> list[str]:
        x = _LABEL_WIDTH + WIDTH + 24
        lines = [f"Play goes {'down' if self.direction == 1 else 'up'} the list"]
        if self.turn is None:
            lines = ["The round is over"]
        elif self.pending_draw:
            lines.append(f"The seat on turn owes {counted(self.pending_draw, 'card')}")
        return [
            moved(x, 0, self._color_in_force()),
            *(text(line, x, 52 + 22 * number, 14, 380) for number, line in enumerate(lines)),
        ]

    def _color_in_force(self) -> str:
        if self.color is None:
            return text("No colour is in force", 0, 19, 14, 380, font_weight="bold")
        fill, ink = paints_of(self.color)
        return element(
            "g",
            element("rect", width=160, height=28, rx=14, fill=fill),
            moved(14, 8, shape_of(self.color)),
            text(f"{COLOR_NAMES[self.color].title()} is in force", 34, 19, 14, 140),
            fill=ink,
        )

    def _row(self, seat: int, name: str) -> tuple[list[str], int]:
        cards, height = self._face_up(seat) if self.hands.get(seat) else self._face_down(seat)
        outline = {"stroke": INK, "stroke_width": 2} if seat == self.turn else {}
        width, room = _FULL_WIDTH - 2 * _MARGIN, _LABEL_WIDTH - 24
        return [
            element("rect", width=width, height=height, rx=8, fill=PAPER, **outline),
            element("g", title(name), text(name, 12, 21, 15, room, font_weight="bold")),
            text(", ".join(self._status(seat)), 12, 38, 12, room),
            moved(_LABEL_WIDTH, 0, *cards),
        ], height

    def _status(self, seat: int) -> list[str]:
        size = self.hand_sizes[seat]
        notes = {
            _EXITS[self.exits[seat]] if seat in self.exits else counted(size, "card"): True,
            "UNO": size == 1 and self.turn is not None,
            "on turn": seat == self.turn,
            "won": seat in self.winners,
        }
        return [note for note, applies in notes.items() if applies]

    def _face_up(self, seat: int) -> tuple[list[str], int]:
        cards, line_height = [], HEIGHT + _RAISE + 4
        for place, card in enumerate(sorted_cards(self.hands[seat])):
            line, column = divmod(place, _CARDS_IN_A_LINE)
            y = line * line_height + 6 + (0 if (seat, card) in self.playable else _RAISE)
            cards.append(moved(column * _STEP, y, face_of(card)))
        return cards, (line + 1) * line_height + 10

    def _face_down(self, seat: int) -> tuple[list[str], int]:
        small_back = element("g", back(), transform="scale(0.42)")
        count = min(self.hand_sizes[seat], _MOST_BACKS)
        return [moved(13 * place, 6, small_back) for place in range(count)], 47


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
    return element("text", _escaped(words), x=x, y=y, font_size=size, **attributes)


def title(words: str) -> str:
    """What a screen reader says, and a browser shows under the pointer."""
    return element("title", _escaped(printable(words)))


def _escaped(words: str) -> str:
    return escape(words.translate(_NOT_IN_XML))
