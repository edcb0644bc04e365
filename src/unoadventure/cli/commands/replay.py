"""`unoadventure replay`: a saved game, told move by move with every hand open."""

import argparse
import json

from unoadventure.cli.playing import saves, screen
from unoadventure.cli.playing.roster import listed_in
from unoadventure.cli.terminal.console import Console
from unoadventure.engine import format_card

SUMMARY = "tell a saved game move by move, with every hand shown"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="written by 'save', or by to_json()")


def run(arguments: argparse.Namespace) -> None:
    record, console = saves.load(arguments.file), Console()
    game = screen.game_of(record)
    seats = len(game.hands)
    names = listed_in(record.meta, "names", seats) or [f"Seat {seat}" for seat in range(seats)]

    turn, told = 0, 0
    written = json.loads(record.to_json())
    moves = written["moves"]
    if "match" in written:
        number = written["match"]["rounds_before"] + 1
        console.say(f"Round {number} of a match. Of earlier rounds, only the scores are kept.")
    for number, step in enumerate(game.replay()):
        if number == 0:
            console.say(f"Start, with {format_card(step.top)} on top", "bold")
        else:
            seat, _, move = moves[number - 1].rpartition(":")
            console.say(f"{number}. {names[int(seat) if seat else turn]}: {move.strip()}", "bold")
        history = step.history
        screen.show_events(console, history[told:], names)
        screen.show_hands(console, step, names)
        console.say()
        turn, told = step.turn, len(history)
    screen.show_result(console, record, names)
