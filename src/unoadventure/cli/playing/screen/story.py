"""What has happened, in sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from unoadventure import Card
from unoadventure.cli.playing.screen.cards import STYLES, code_of, color_code
from unoadventure.cli.terminal.console import Console, Span, words
from unoadventure.engine import Event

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


def _sentence(event: Event, names: Sequence[str]) -> Iterator[Span]:
    for place, (text, meaning, tail) in enumerate(event.words(names.__getitem__)):
        if isinstance(meaning, Card):
            yield code_of(meaning)._replace(tail=tail)
        elif meaning is not None:
            yield Span(f"{text} ({color_code(meaning)})", STYLES[meaning], tail)
        else:
            yield Span("you" if text == "You" and place else text, tail=tail)
