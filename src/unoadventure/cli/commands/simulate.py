"""`unoadventure simulate`: many games between bots."""

import argparse
import dataclasses
import json

from unoadventure.cli.contest import add_options, result_of
from unoadventure.cli.terminal.console import Console, Span, bar
from unoadventure.simulation import simulate

SUMMARY = "let bots play against each other, and report their win rates"

_DEFAULT_BOTS = ["strong", "random"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, _DEFAULT_BOTS, "games to play, with all the bots at one table")


def run(arguments: argparse.Namespace) -> None:
    report = result_of(simulate, arguments.bots or _DEFAULT_BOTS, arguments, arguments.games)
    if arguments.json:
        print(json.dumps(dataclasses.asdict(report)))
        return
    console = Console()
    heading, *rows, summary = report.lines()
    console.write([Span(heading, "bold")])
    for row, rate in zip(rows, report.win_rates, strict=True):
        console.write([Span(f"{row} "), Span(bar(rate, 20), "color(33)")])
    console.say(summary)
