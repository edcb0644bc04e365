"""How a card looks: as a coloured code in a sentence, and drawn as a card."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from unoadventure import Card, ColorEnum
from unoadventure._common.text import width_of
from unoadventure.cli.terminal import streams
from unoadventure.cli.terminal.console import Span
from unoadventure.engine import CardKind, Move, color_of, format_card, kind_of

Picture = list[list[Span]]  # Lines of spans, to be written with nothing between them.

# Each sets both ink and paper, and so reads the same on a light terminal and a dark one.
STYLES = {
    ColorEnum.ColorGreen: "bold color(231) on color(28)",
    ColorEnum.ColorRed: "bold color(231) on color(160)",
    ColorEnum.ColorBlue: "bold color(231) on color(26)",
    ColorEnum.ColorYellow: "color(16) on color(220)",
    None: "bold color(231) on color(90)",
}


class _Size(NamedTuple):
    inner_width: int
    step: int  # From one card's left edge to the next. Less than a card's width overlaps them.
    height: int  # Of a row of cards, some of them raised.

    def per_row(self, columns: int) -> int:
        return (columns - self.inner_width - 2) // self.step + 1


_SPACED = _Size(inner_width=5, step=8, height=6)
_LARGE = _Size(inner_width=5, step=7, height=6)
_SMALL = _Size(inner_width=3, step=4, height=5)

# Corners clockwise from the top left, then the horizontal edge and the vertical one.
_THIN, _THICK = "╭╮╯╰─│", "┏┓┛┗━┃"
_THIN_ASCII, _THICK_ASCII = "..''-|", "####=#"


def code_of(card: Card) -> Span:
    return Span(format_card(card), STYLES[color_of(card)])


def color_code(color: ColorEnum) -> str:
    """Return "Gz" for green: how a wild's colour is written."""
    return str(Move(kind="color", color=color))


def top_card(card: Card, color: ColorEnum | None) -> Picture:
    """Draw the card. A wild is drawn in the colour named for it, with that colour's code."""
    code, *label = _face(card, _LARGE)
    if color is not None and color_of(card) is None:
        code = code[:3].ljust(3) + color_code(color)
    return [[Span(line, STYLES[color])] for line in _framed([code, *label], _LARGE, thick=False)]


def hand(cards: Sequence[Card], playable: Container[Card], columns: int, lines: int) -> Picture:
    """Draw the cards in rows, the playable ones raised. They shrink if `lines` are too few."""
    rows_that_fit = max(1, lines // _LARGE.height)
    fitting = (s for s in (_SPACED, _LARGE) if len(cards) <= rows_that_fit * s.per_row(columns))
    size = next(fitting, _SMALL)
    count = size.per_row(columns)
    rows = (cards[start : start + count] for start in range(0, len(cards), count))
    return [line for row in rows for line in _row(row, playable, size)]


def _row(cards: Sequence[Card], playable: Container[Card], size: _Size) -> Iterator[list[Span]]:
    width = size.step * (len(cards) - 1) + size.inner_width + 2
    canvas = [[Span(" ")] * width for _ in range(size.height)]
    for place, card in enumerate(cards):
        left, is_raised, style = place * size.step, card in playable, STYLES[color_of(card)]
        lines = _framed(_face(card, size), size, thick=is_raised)
        for cells, line in zip(canvas[0 if is_raised else 1 :], lines, strict=False):
            cells[left : left + len(line)] = [Span(character, style) for character in line]
    for cells in canvas:
        if any(cell.style for cell in cells):
            runs = groupby(cells, key=lambda cell: cell.style)
            yield [Span("".join(cell.text for cell in run), style) for style, run in runs]


def _face(card: Card, size: _Size) -> list[str]:
    *words, sign = _label(kind_of(card))
    label = [sign] if size is _SMALL else words
    code, *label = (_fitted(word, size.inner_width) for word in (format_card(card), *label))
    return [code, *(word.center(size.inner_width) for word in label)]


def _label(kind: CardKind) -> tuple[str, str, str]:
    """Return the two words on a large card, and the sign on a small one."""
    penalty = f"+{kind.draws}"
    if kind.draws and kind.reverses:
        return "Rev.", penalty, f"<{penalty}"
    if kind.draws:
        return penalty, kind.title.partition(" ")[0], penalty
    if kind.reverses:
        return "<->", "Rev.", "<->"
    if kind.skips:
        return "(/)", "Skip", "(/)"
    if kind.skips_everyone:
        return "Skip", "all", "(*)"
    if kind.is_roulette:
        return "Rou-", "lette", "?"
    first, second, *_ = *kind.title.removeprefix("Wild ").split(), "", ""
    return first, second, "W" if kind.title == "Wild" else kind.code


def _fitted(word: str, width: int) -> str:
    """A card is drawn with one character in each column, so any other stands as a "?"."""
    word = "".join(letter if width_of(letter) == 1 else "?" for letter in word)
    return word if len(word) <= width else f"{word[: width - 1]}."


def _framed(face: list[str], size: _Size, *, thick: bool) -> list[str]:
    thin_edges, thick_edges = (
        (_THIN, _THICK) if streams.can_print(_THIN) else (_THIN_ASCII, _THICK_ASCII)
    )
    edges = thick_edges if thick else thin_edges
    across, down = edges[4] * size.inner_width, edges[5]
    inside = [down + line.ljust(size.inner_width) + down for line in face]
    return [edges[0] + across + edges[1], *inside, edges[3] + across + edges[2]]
