"""The colours of the cards, and cards as coloured codes."""

from unoadventure import Card, ColorEnum
from unoadventure.cli.terminal.console import Span
from unoadventure.engine import Move, color_of, format_card

# Each sets both ink and paper, and so reads the same on a light terminal and a dark one.
STYLES = {
    ColorEnum.ColorGreen: "bold color(231) on color(28)",
    ColorEnum.ColorRed: "bold color(231) on color(160)",
    ColorEnum.ColorBlue: "bold color(231) on color(26)",
    ColorEnum.ColorYellow: "color(16) on color(220)",
    None: "bold color(231) on color(90)",
}


def code_of(card: Card) -> Span:
    return Span(format_card(card), STYLES[color_of(card)])


def color_code(color: ColorEnum) -> str:
    """Return "Gz" for green: how a wild's colour is written."""
    return str(Move(kind="color", color=color))
