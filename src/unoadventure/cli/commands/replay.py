"""`unoadventure replay`: a saved game, told move by move with every hand open."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from unoadventure.cli.numbers import integer_in, whole_number
from unoadventure.cli.options import add_rule_options, rules_of_a_saved_game
from unoadventure.cli.playing import rulebook
from unoadventure.cli.playing.game_or_match import game_of, seat_count
from unoadventure.cli.playing.roster import names_in
from unoadventure.cli.playing.screen import results, story, table
from unoadventure.cli.records import load, load_numbered
from unoadventure.cli.terminal.console import Console, Quit
from unoadventure.engine import Event, Game, Match, format_card

SUMMARY = "tell a saved game move by move, with every hand shown"

_KEYS = "Enter goes forward, 'b' back, a number to that move, 'end' to the last; 'q' quits."


class _Page(NamedTuple):
    heading: str
    events: Sequence[Event]
    game: Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="written by 'save', or by to_json()")
    parser.add_argument("--step", action="store_true", help="go forward and back a move at a time")
    parser.add_argument(
        "--game",
        type=whole_number(0),
        metavar="N",
        help="which game of a file written by 'simulate --records'",
    )
    add_rule_options(parser, default=None)


def run(arguments: argparse.Namespace) -> None:
    path, number, rules = arguments.file, arguments.game, rules_of_a_saved_game(arguments)
    record = load(path, rules) if number is None else load_numbered(path, number, rules)
    console, names = Console(), names_in(record.meta, seat_count(record))
    if arguments.step:
        with suppress(EOFError, Quit):
            _step_through(console, record, names)
        return
    _introduce(console, record)
    for page in _pages(game_of(record), names):
        _show(console, page, names)
    results.show_result(console, record, names)


def _pages(game: Game, names: Sequence[str]) -> Iterator[_Page]:
    games = game.replay()
    start = next(games)
    yield _Page(f"Start, with {format_card(start.top)} on top", start.history, start)
    told, steps = len(start.history), zip(game.movers, game.move_stack, games, strict=True)
    for number, (seat, move, after) in enumerate(steps, start=1):
        events = after.history_since(told)
        told += len(events)
        mover = "The host" if seat is None else names[seat]
        yield _Page(f"{number}. {mover}: {move}", events, after)


def _introduce(console: Console, record: Game | Match) -> None:
    if isinstance(record, Match):
        number = record.round_number
        console.say(f"Round {number} of a match. Of earlier rounds, only the scores are kept.")


def _show(console: Console, page: _Page, names: Sequence[str]) -> None:
    console.say(page.heading, "bold")
    story.show_events(console, page.events, names)
    results.show_hands(console, page.game, names)
    console.say()


def _step_through(console: Console, record: Game | Match, names: Sequence[str]) -> None:
    game = game_of(record)
    pages, at = list(_pages(game, names)), 0
    while at < len(pages):
        if console.is_interactive:
            console.clear()
            table.draw_top_card(console, pages[at].game.view(None))
            console.say()
        _show(console, pages[at], names)
        if at == 0:
            _introduce(console, record)
            console.say(f"Rules: {rulebook.name_of(record.rules)}.")
            console.say(_KEYS)
        if at == len(pages) - 1:
            results.show_result(console, record, names)
        at = _ask_where(console, at, last=len(pages) - 1)


def _ask_where(console: Console, at: int, last: int) -> int:
    """Return the move to show next, or one past the last to leave."""
    places = dict.fromkeys(("", "n", "next", "f", "forward"), min(at + 1, last))
    places |= dict.fromkeys(("b", "back", "p", "prev", "previous"), max(at - 1, 0))
    places |= {"start": 0, "end": last, "q": last + 1}
    while True:
        keys = "b: back, q: quit" if at == last else "Enter: next, b: back, q: quit"
        answer = console.ask(f"Move {at} of {last} ({keys})").lower()
        if answer in places:
            return places[answer]
        if (number := integer_in(answer)) is not None and 0 <= number <= last:
            return number
        console.say(_KEYS if number is None else f"The moves go from 0, the start, to {last}.")
