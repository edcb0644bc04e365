"""`unoadventure simulate`: many games between bots."""

import argparse
import dataclasses
import json
import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stdout
from typing import Any

from unoadventure.cli.options.bots import BOT_HELP, find_bot
from unoadventure.cli.options.numbers import any_integer, whole_number
from unoadventure.cli.options.rules import add_rule_options, rules_from
from unoadventure.cli.terminal.console import Console, Span
from unoadventure.cli.terminal.progress import bar, progress_bar
from unoadventure.cli.terminal.signals import stopping_once
from unoadventure.simulation import simulate
from unoadventure.simulation.report import summary_of, table_of
from unoadventure.simulation.workers import MAX_PENDING

SUMMARY = "pit bots against each other, and report their win rates"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        nargs="+",
        action="extend",
        metavar="BOT",
        help=f"2 to 10 of {BOT_HELP} (default: strong random)",
    )
    parser.add_argument(
        "--games", type=whole_number(1), default=1000, metavar="N", help="(default: 1000)"
    )
    add_rule_options(parser, default="classic")
    parser.add_argument("--seed", type=any_integer, metavar="N", help="repeat an earlier report")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, MAX_PENDING),
        default=1,
        metavar="N",
        help="processes to play on (default: 1)",
    )
    parser.add_argument("--json", action="store_true", help="print the report alone, as JSON")


def run(arguments: argparse.Namespace) -> None:
    names = arguments.bots or ["strong", "random"]
    rules, games = rules_from(arguments), arguments.games
    # Whatever a user's bot prints must not end up in the report.
    with redirect_stdout(sys.stderr), stopping_once():
        bots = [find_bot(name) for name in names]
        with _workers(arguments.jobs) as executor, progress_bar(games) as progress:
            report = simulate(
                bots, games, rules=rules, seed=arguments.seed, executor=executor, progress=progress
            )

    if arguments.json:
        print(json.dumps(dataclasses.asdict(report)))
        return
    console = Console()
    heading, *rows = table_of(report, names)
    console.write([Span(heading, "bold")])
    for row, rate in zip(rows, report.win_rates, strict=True):
        console.write([Span(f"{row} "), Span(bar(rate, 20), "color(33)")])
    console.say(summary_of(report))


class _Pool(ProcessPoolExecutor):
    """A pool that is stopped by ending its workers, and not by cancelling its tasks.

    Python 3.11 prints a traceback if a worker ends while the pool holds a cancelled task.
    """

    def submit(self, *arguments: Any, **options: Any) -> Future[Any]:
        future = super().submit(*arguments, **options)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    with _Pool(jobs, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:
            # Do not wait for the batches under way, which a slow bot could make long.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops us.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr
