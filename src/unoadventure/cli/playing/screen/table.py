"""The table as one seat sees it: drawn on a terminal, and in plain lines anywhere else."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from unoadventure._common.text import color_name, counted, padded, shortened, width_of
from unoadventure.cli.playing.screen import cards, story
from unoadventure.cli.playing.screen.cards import STYLES, code_of, color_code
from unoadventure.cli.terminal import streams
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.engine import View, format_card, is_wild, sorted_cards

_LABEL_WIDTH, _FACTS_WIDTH, _NAME_WIDTH = 11, 27, 13
_COLUMNS_FOR_SEATS = 79  # With fewer, the seats are listed above the top card, not beside it.
_LINES_BESIDES_THE_HAND = 14  # The table, the prompt, and the last few things that happened.


class _Seat(NamedTuple):
    name: str
    size: int
    notes: list[str]

    @property
    def style(self) -> str:
        return "bold reverse" if self.size == 1 else ""


def show_table(console: Console, view: View, names: Sequence[str], whose: str = "") -> None:
    """Show all that a seat, or a spectator, may know. `whose` is "Your" or "Ann's"."""
    console.say()
    (_draw_table if console.is_interactive else _list_table)(console, view, names)
    if view.seat is not None:
        (_draw_hand if console.is_interactive else _list_hand)(console, view, whose)


def draw_top_card(console: Console, view: View, beside: Sequence[list[Span]] = ()) -> None:
    """Draw the top card, the facts of the table next to it, and next to those anything `beside`."""
    picture = cards.top_card(view.top, view.color)
    facts = [[Span(f"Top card: {_code_of_top(view)}", "bold")], *_facts(view)]
    for edge, fact, extra in zip_longest(picture, facts, beside, fillvalue=list[Span]()):
        gap = _FACTS_WIDTH - sum(len(span.text) for span in fact) if extra else 0
        console.write([Span(" "), *edge, Span("  "), *fact, Span(" " * gap), *extra], separator="")


def _draw_table(console: Console, view: View, names: Sequence[str]) -> None:
    others, columns = _others(view, names), streams.columns()
    if columns >= _COLUMNS_FOR_SEATS and len(others) <= 5:
        draw_top_card(console, view, _seat_lines(view, others))
    else:
        _list_others(console, view, others)
        draw_top_card(console, view)


def _draw_hand(console: Console, view: View, whose: str) -> None:
    limit = f" (out at {view.rules.hand_limit})" if view.rules.hand_limit else ""
    console.say(f"{whose} hand: {counted(len(view.hand), 'card')}{limit}", "bold")
    columns, lines = streams.columns() - 1, streams.rows() - _LINES_BESIDES_THE_HAND
    for line in cards.hand(sorted_cards(view.hand), view.playable_cards, columns, lines):
        console.write([Span(" "), *line], separator="")


def _list_table(console: Console, view: View, names: Sequence[str]) -> None:
    top = Span(f" {_code_of_top(view)} ", code_of(view.top).style)
    facts = [Span("  " + "".join(span.text for span in fact)) for fact in _facts(view)]
    _list_row(console, "Top card:", [top, *facts])
    _list_others(console, view, _others(view, names))


def _list_hand(console: Console, view: View, whose: str) -> None:
    playable = view.playable_cards
    hand = [
        Span(f"[{code}]" if card in playable else f" {code} ", style)
        for card in sorted_cards(view.hand)
        for code, style, _ in [code_of(card)]
    ]
    _list_row(console, f"{whose} hand:", hand)


def _code_of_top(view: View) -> str:
    if view.color is not None and is_wild(view.top):
        return f"{format_card(view.top)} {color_code(view.color)}"
    return format_card(view.top)


def _facts(view: View) -> list[list[Span]]:
    color = "any" if view.color is None else color_name(view.color)
    facts = [[Span("Colour: "), Span(f" {color} ", STYLES[view.color])]]
    if len(view.seats) > 2:
        facts.append([Span(f"Direction: {'' if view.direction == 1 else 'anti'}clockwise")])
    facts.append([Span(f"Draw pile: {view.draw_pile_size}")])
    if view.pending_draw:
        facts.append([Span(f"Owed: {counted(view.pending_draw, 'card')}", "bold reverse")])
    return facts


def _others(view: View, names: Sequence[str]) -> list[_Seat]:
    """Return the other seats in the order in which they will play, then those that are out."""
    start = view.others.index(view.turn) if view.turn in view.others else 0
    gone = [seat for seat in range(len(view.hand_sizes)) if seat not in view.seats]
    ways_out = story.ways_out(view.history)
    found = []
    for seat in (*view.others[start:], *view.others[:start], *gone):
        size = view.hand_sizes[seat]
        notes = {0: [ways_out.get(seat, "left")], 1: ["UNO!"]}.get(size, [])
        if seat in view.partners:
            notes.append("partner")
        found.append(_Seat(names[seat], size, notes))
    return found


def _seat_lines(view: View, others: Sequence[_Seat]) -> cards.Picture:
    names = [f"{shortened(seat.name, _NAME_WIDTH)}:" for seat in others]
    width, back = max(map(width_of, names)), "▮" if streams.can_print("▮") else "|"
    lines = []
    for place, (seat, name) in enumerate(zip(others, names, strict=True)):
        first = "Next" if view.turn == view.seat else "Now"
        when = "Out" if not seat.size else "Then" if place else first
        size = f"{seat.size:>2} card{' ' if seat.size == 1 else 's'} " if seat.size else ""
        notes = " ".join(seat.notes)
        room = _NAME_WIDTH - width + 12 - len(notes)
        backs = f"{back * min(seat.size, room)} " if seat.size > 1 else ""
        start = f"{when:<6}{padded(name, width)} {size}{backs}"
        lines.append([Span(start, "" if place else "bold"), Span(notes, seat.style)])
    return lines


def _list_others(console: Console, view: View, others: Sequence[_Seat]) -> None:
    spans, room = [], streams.columns() - _LABEL_WIDTH
    for place, seat in enumerate(others, start=1):
        facts = [counted(seat.size, "card"), *seat.notes] if seat.size else seat.notes
        name, details = shortened(seat.name, room - 1), f"({', '.join(facts)})"
        whole = f"{name} {details}"  # Kept on one line, unless it fits on none.
        parts = [whole] if width_of(whole) < room else [name, details]
        spans += [Span(part, seat.style) for part in parts]
        spans[-1] = spans[-1]._replace(tail="," if place < len(others) else "")
    _list_row(console, "After you:" if view.turn == view.seat else "To play:", spans)


def _list_row(console: Console, label: str, spans: list[Span]) -> None:
    console.show([Span(padded(label, _LABEL_WIDTH - 1), "bold"), *spans], indent=_LABEL_WIDTH)
