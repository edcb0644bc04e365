"""What a person may type beyond the engine's notation, since it needs their hand to make sense."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from unoadventure import ColorEnum, UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import color_name
from unoadventure.cli.playing.screen.story import listed
from unoadventure.engine import Move, NotationError, View, format_card, is_wild, parse_move

COLORS = "red, green, yellow or blue"


def read_move(text: str, view: View) -> Move:
    """Read a move. A card may lack its colour, as in "7" or "skip", if only one can be meant."""
    with suppress(NotationError):
        return parse_move(text, view.rules)
    readings = list(_in_each_color(text, view))
    if not readings:
        raise UnoException(f"cannot read {quoted(text)}: {_advice(view)}. For more, type 'help'.")
    playable = {way.card for way in view.legal_moves}
    meant = [move for move in readings if move.card in playable]
    if len(meant) > 1:
        raise UnoException(f"Which one? Type {choices(meant)}.")
    # A card that is held but cannot be played is left for the engine to explain.
    for move in (*meant, *readings):
        if move.card in view.hand:
            return move
    raise UnoException(f"You hold no such card: {_advice(view)}.")


def choices(options: Iterable[object]) -> str:
    """Return "'R7', 'G7' or 'draw'"."""
    return listed([f"'{option}'" for option in dict.fromkeys(options)], "or")


def _in_each_color(text: str, view: View) -> Iterator[Move]:
    for color in ColorEnum:
        with suppress(NotationError):
            move = parse_move(f"{color_name(color)} {text}", view.rules)
            if move.card is not None and not is_wild(move.card):
                yield move


def _advice(view: View) -> str:
    """Name what can be typed now, but of the cards only the first few."""
    if view.decision == "color":
        return f"type {COLORS}"
    cards = dict.fromkeys(format_card(move.card) for move in view.legal_moves if move.card)
    others = [move for move in view.legal_moves if move.card is None]
    return f"you can type {choices([*list(cards)[:3], *others])}"
