"""What has happened, in sentences."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from unoadventure import Card
from unoadventure._common.text import color_name
from unoadventure.cli.playing.screen.cards import STYLES, code_of, color_code
from unoadventure.cli.terminal.console import Console, Span, words
from unoadventure.engine import Event, format_card

_NAME_MARK = re.compile(r"<(\d+)>")
_WAYS_OUT = {"out": "went out", "leave": "left", "knocked_out": "knocked out"}


def show_events(console: Console, events: Sequence[Event], names: Sequence[str]) -> None:
    """Give each event a line. A screen has few lines, so there a player's doings share one."""
    lines: Iterable[Iterable[Event]] = ([event] for event in events)
    if console.is_interactive:
        lines = (group for _, group in groupby(events, key=lambda event: event.seat))
    for line in lines:
        spans = [span for event in line for span in _sentence(event, names)]
        console.show([Span(" "), *spans], indent=4)


def show_cards(console: Console, label: str, cards: Sequence[Card]) -> None:
    if cards:
        console.show([Span(" "), *words(label), *map(code_of, cards)], indent=4)


def ways_out(history: Iterable[Event]) -> dict[int | None, str]:
    """Say, by seat, how each one that has stopped playing did so."""
    return {event.seat: _WAYS_OUT[event.kind] for event in history if event.kind in _WAYS_OUT}


def _sentence(event: Event, names: Sequence[str]) -> list[Span]:
    # The names go in last, so that a player called "red" or "R5" is not taken for a card.
    marks = [f"<{seat}>" for seat in range(len(names))]
    subject, *rest = (_painted(word, event) for word in event.describe(marks).split(" "))
    as_objects = ["you" if name == "You" else name for name in names]
    return [_named(subject, names), *(_named(span, as_objects) for span in rest)]


def _painted(word: str, event: Event) -> Span:
    bare = word.rstrip(".,:;")
    tail = word.removeprefix(bare)
    for card in (event.card, *(event.cards or ())):
        if card is not None and bare == format_card(card):
            return code_of(card)._replace(tail=tail)
    if event.color is not None and bare == color_name(event.color):
        return Span(f"{bare} ({color_code(event.color)})", STYLES[event.color], tail)
    return Span(bare, tail=tail)


def _named(span: Span, names: Sequence[str]) -> Span:
    return span._replace(text=_NAME_MARK.sub(lambda mark: names[int(mark[1])], span.text))
