"""`unoadventure tournament`: every bot against every other."""

import argparse
import dataclasses
import json
import math

from unoadventure.cli.contest import add_options, result_of
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.simulation import tournament

SUMMARY = "have every pair of bots play, and rank the bots"

_DEFAULT_BOTS = ["strong", "first", "random"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, _DEFAULT_BOTS, "games for each pair of bots")


def run(arguments: argparse.Namespace) -> None:
    names = arguments.bots or _DEFAULT_BOTS
    standings = result_of(tournament, names, arguments, arguments.games * math.comb(len(names), 2))
    if arguments.json:
        print(json.dumps(dataclasses.asdict(standings)))
        return
    console = Console()
    *tables, [summary] = standings.sections()
    for heading, *rows in tables:
        console.write([Span(heading, "bold")])
        for row in [*rows, ""]:
            console.write([Span(row)])
    console.say(summary)
