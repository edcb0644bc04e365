"""`unoadventure check`: someone's own solution, or a whole class's, held against the port."""

import argparse
import contextlib
import dataclasses
import glob
import json
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial

from unoadventure._common.text import padded, printable, shortened, width_of
from unoadventure.checker import PARTS, Report, check
from unoadventure.cli.gradebook import Gradebook
from unoadventure.cli.gradebook.sheet import DELIMITERS
from unoadventure.cli.numbers import whole_number
from unoadventure.cli.terminal import streams
from unoadventure.cli.terminal.console import Console, Span, progress_bar
from unoadventure.cli.terminal.signals import (
    raise_if_stopped,
    stopping_once,
    stopping_only_when_asked,
)

SUMMARY = "check a C# or Python solution of the assignment against the port (this runs its code)"

_FAILED, _NOTHING_CHECKED = 1, 2
_MOST_JOBS, _WIDEST_SUMMARY = 64, 160
_STYLES = {
    "ok": "green",
    "differs": "cyan",
    "wrong": "bold red",
    "missing": "yellow",
    "waiting": "dim",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a folder or archive with one solution; with several, each gets a line of counts",
    )
    parser.add_argument("--json", action="store_true", help="print every result, as JSON")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        default=1,
        metavar="N",
        help="solutions to check at a time (default: 1)",
    )
    parser.add_argument("--csv", metavar="FILE", help="update each path's row in this sheet")
    parser.add_argument(
        "--delimiter",
        choices=DELIMITERS,
        default=",",
        metavar="CHARACTER",
        help="what separates the cells of a new sheet: a comma (the default), ';', '|' or a tab",
    )
    parser.add_argument("--feedback", metavar="FOLDER", help="write a text file for each path")
    parser.add_argument("--junit", metavar="FILE", help="write the results as JUnit XML")


def run(arguments: argparse.Namespace) -> int:
    given = [path for typed in arguments.paths for path in _expanded(typed)]
    files = arguments.csv, arguments.delimiter, arguments.junit, arguments.feedback
    gradebook = Gradebook(given, *files)
    paths, reports = gradebook.paths, gradebook.reports

    def take(report: Report) -> None:
        gradebook.add(report)
        if not arguments.json:
            _print(report, paths)

    pool = ThreadPoolExecutor(arguments.jobs)  # Threads will do, as each solution has a process.
    with stopping_once() as ignore_ctrl_c, pool, contextlib.closing(gradebook):
        try:
            with stopping_only_when_asked():
                _check_all(paths, pool, take)
        finally:  # After Ctrl-C too, what is done is shown and saved.
            ignore_ctrl_c()
            if arguments.json:
                with _even_if_nobody_reads():
                    print(json.dumps(list(map(_as_json, reports)), indent=2))

    if any(report.error is None for report in reports):
        return 0 if all(report.passed for report in reports) else _FAILED
    for report in reports:
        # Not a `UnoException`, whose one line would not hold a compiler's errors.
        print(f"unoadventure: error: {printable(report.path)}: {report.error}", file=sys.stderr)
    return _NOTHING_CHECKED


def _expanded(typed: str) -> list[str]:
    """Expand a wildcard that the shell has left alone, as cmd does. Brackets are plain text."""
    if os.path.exists(typed):
        return [typed]
    return sorted(glob.glob(typed.replace("[", "[[]"))) or [typed]


def _check_all(paths: list[str], pool: ThreadPoolExecutor, take: Callable[[Report], None]) -> None:
    """Hand over the reports in the order of the paths, with no progress bar in the way."""
    parts_done = [0] * len(paths)
    is_stopped = threading.Event()

    def advance(number: int, done: int) -> None:
        parts_done[number] = done
        if is_stopped.is_set():
            raise CancelledError

    waiting: deque[Future[Report]] = deque()
    try:
        for number, path in enumerate(paths):
            waiting.append(pool.submit(_report_on, path, partial(advance, number)))
        while waiting:
            with progress_bar("Checking", len(paths) * len(PARTS)) as show:
                while not wait([waiting[0]], 0.1).done:
                    raise_if_stopped()
                    show(sum(parts_done))
            parts_done[-len(waiting)] = len(PARTS)
            take(waiting.popleft().result())
    finally:
        done = [future for future in waiting if future.done() and not future.exception()]
        is_stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)
        for future in done:
            take(future.result())


def _report_on(path: str, progress: Callable[[int], None]) -> Report:
    try:
        return check(path, progress=progress)
    except Exception as error:  # A bug of ours must not end the other solutions' run.
        cause = printable(f"the checker itself failed, with {error!r}")
        return Report(path, None, cause, graded=False)
    finally:
        raise_if_stopped()  # A compiler that Ctrl-C has ended is no verdict on the solution.


def _as_json(report: Report) -> dict[str, object]:
    return dataclasses.asdict(report) | {"score": report.score, "passed": report.passed}


def _print(report: Report, paths: list[str]) -> None:
    """Print a lone report in full, and of several a line each, in columns."""
    lines = report.lines() if report.error is None else []
    if len(paths) > 1:
        path = padded(report.path, max(map(width_of, paths)))
        summary = report.summary.replace("\n", " ")
        if report.graded:  # A compiler may have many errors. The feedback has them all.
            summary = shortened(summary, _WIDEST_SUMMARY)
        lines = [("", f"{path}  {report.language or '':<6}  {summary}")]
    with _even_if_nobody_reads():
        console = Console()
        for verdict, text in lines:
            console.write([Span(verdict, _STYLES.get(verdict, ""), text)])


@contextlib.contextmanager
def _even_if_nobody_reads() -> Iterator[None]:
    """A closed pipe must change neither the files nor the exit status."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        if not streams.is_closed_pipe(error):
            raise
        streams.drop_unwritable_output()
