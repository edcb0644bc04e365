"""What has happened, in sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from unoadventure import Card
from unoadventure._common.text import color_name, counted
from unoadventure.cli.playing.screen.cards import STYLES, code_of, color_code
from unoadventure.cli.terminal.console import Console, Span, words
from unoadventure.engine import Event, format_card

_NAME_MARK = re.compile(r"<(\d+)>")
_WAYS_OUT = {"out": "went out", "leave": "left", "knocked_out": "knocked out"}


def show_events(console: Console, events: Iterable[Event], names: Sequence[str]) -> None:
    """Give each event a line. A screen has few lines, so there a player's doings share one."""
    # The names go in last, so that a player called "red" or "R5" is not taken for a card.
    marks = [f"<{seat}>" for seat in range(len(names))]
    if console.is_interactive:
        # That a 7 swaps, and with whom, is told by the next event too.
        events = (
            replace(e, target=None) if e.kind == "play" and not e.count else e for e in events
        )
    sentences: Iterable[list[Span]] = (_sentence(event, marks) for event in events)
    if console.is_interactive:
        sentences = _merged(sentences)
    as_objects = ["you" if name == "You" else name for name in names]
    for subject, *rest in sentences:
        spans = [_named(subject, names), *(_named(span, as_objects) for span in rest)]
        console.show([Span(" "), *spans], indent=4)


def show_cards(console: Console, label: str, cards: Sequence[Card]) -> None:
    if cards:
        console.show([Span(" "), *words(label), *map(code_of, cards)], indent=4)


def ways_out(history: Iterable[Event]) -> dict[int | None, str]:
    """Say, by seat, how each one that has stopped playing did so."""
    return {event.seat: _WAYS_OUT[event.kind] for event in history if event.kind in _WAYS_OUT}


def _sentence(event: Event, marks: Sequence[str]) -> list[Span]:
    text = event.describe(marks)
    if event.kind == "play" and event.count and event.target is not None:
        play, owed = replace(event, target=None).describe(marks), counted(event.count, "card")
        text = f"{play.removesuffix('.')} to deflect a penalty of {owed} to {marks[event.target]}."
    return [_painted(word, event) for word in text.split(" ")]


def _painted(word: str, event: Event) -> Span:
    bare = word.rstrip(".,:;")
    tail = word.removeprefix(bare)
    for card in (event.card, *(event.cards or ())):
        if card is not None and bare == format_card(card):
            return code_of(card)._replace(tail=tail)
    if event.color is not None and bare == color_name(event.color):
        return Span(f"{bare} ({color_code(event.color)})", STYLES[event.color], tail)
    return Span(bare, tail=tail)


def _merged(sentences: Iterable[list[Span]]) -> Iterator[list[Span]]:
    """Turn "A drew 1 card. A played R1." into "A drew 1 card, and played R1."."""
    for subject, group in groupby(sentences, key=lambda sentence: sentence[0].text):
        first, *later = group
        if not _NAME_MARK.fullmatch(subject):
            yield from (first, *later)
            continue
        for sentence in later:
            first[-1] = first[-1]._replace(tail=",")
            if sentence is later[-1] and Span("and") not in sentence:
                first.append(Span("and"))
            first += sentence[1:]
        yield first


def _named(span: Span, names: Sequence[str]) -> Span:
    return span._replace(text=_NAME_MARK.sub(lambda mark: names[int(mark[1])], span.text))
