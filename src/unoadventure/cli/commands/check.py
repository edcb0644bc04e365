"""`unoadventure check`: someone's own solution, or a whole class's, held against the port."""

import argparse
import contextlib
import dataclasses
import glob
import json
import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, ThreadPoolExecutor, wait
from functools import partial

from unoadventure._common.text import padded, printable, width_of
from unoadventure.checker import PARTS, Report, check
from unoadventure.cli.gradebook import Gradebook
from unoadventure.cli.gradebook.sheet import DELIMITERS
from unoadventure.cli.numbers import whole_number
from unoadventure.cli.terminal import streams
from unoadventure.cli.terminal.console import Console, Span, progress_bar
from unoadventure.cli.terminal.signals import stopping_once

SUMMARY = "check a C# or Python solution of the assignment against the port (this runs its code)"

_FAILED, _NOTHING_CHECKED = 1, 2
_MOST_JOBS = 64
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
    gradebook = Gradebook(arguments.csv, arguments.delimiter, arguments.junit, arguments.feedback)
    given = [path for typed in arguments.paths for path in _expanded(typed)]
    paths = [path for path in given if not gradebook.owns(path)] or given
    reports: dict[int, Report] = {}
    unprinted = list(range(len(paths)))

    def print_next() -> None:
        report = reports.get(unprinted.pop(0))
        if report and not arguments.json:
            _print(report, paths)

    checked = _checked(paths, arguments.jobs, gradebook.save_if_due)
    with (
        stopping_once() as ignore_ctrl_c,
        contextlib.closing(checked),
        contextlib.closing(gradebook),
    ):
        try:
            for number, report in checked:
                reports[number] = report
                gradebook.add(number, report)
                while unprinted and unprinted[0] in reports:
                    print_next()
        finally:  # After Ctrl-C too, what is done is shown and saved.
            ignore_ctrl_c()
            while unprinted:
                print_next()
            if arguments.json:
                with _even_if_nobody_reads():
                    print(json.dumps([_as_json(reports[it]) for it in sorted(reports)], indent=2))

    if any(report.error is None for report in reports.values()):
        return 0 if all(report.passed for report in reports.values()) else _FAILED
    for _, report in sorted(reports.items()):
        # Not a `UnoException`, whose one line would not hold a compiler's errors.
        print(f"unoadventure: error: {printable(report.path)}: {report.error}", file=sys.stderr)
    return _NOTHING_CHECKED


def _expanded(typed: str) -> list[str]:
    """Expand a wildcard that the shell has left alone, as cmd does. Brackets are plain text."""
    if os.path.exists(typed):
        return [typed]
    return sorted(glob.glob(typed.replace("[", "[[]"))) or [typed]


def _checked(
    paths: list[str], jobs: int, meanwhile: Callable[[], None]
) -> Generator[tuple[int, Report], None, None]:
    """Yield each path's number and report as it is done, with no progress bar in the way."""
    parts_done = [0] * len(paths)
    is_stopped = threading.Event()

    def advance(number: int, done: int) -> None:
        parts_done[number] = done
        if is_stopped.is_set():
            raise CancelledError

    pool = ThreadPoolExecutor(jobs)  # Threads will do, as each solution has a process of its own.
    try:
        running = {
            pool.submit(_report_on, path, partial(advance, number)): number
            for number, path in enumerate(paths)
        }
        while running:
            with progress_bar("Checking", len(paths) * len(PARTS)) as show:
                # With a timeout, since Ctrl-C does not interrupt a wait on Windows.
                while not (done := wait(running, 0.1, FIRST_COMPLETED).done):
                    meanwhile()
                    if show:
                        show(sum(parts_done))
            for future in done:
                parts_done[running[future]] = len(PARTS)
                yield running.pop(future), future.result()
    finally:
        is_stopped.set()
        pool.shutdown(cancel_futures=True)


def _report_on(path: str, progress: Callable[[int], None]) -> Report:
    try:
        return check(path, progress=progress)
    except Exception as error:  # A bug of ours must not end the other solutions' run.
        cause = printable(f"the checker itself failed, with {error!r}")
        return Report(path, None, cause, graded=False)


def _as_json(report: Report) -> dict[str, object]:
    return dataclasses.asdict(report) | {"score": report.score, "passed": report.passed}


def _print(report: Report, paths: list[str]) -> None:
    """Print a lone report in full, and of several a line each, in columns."""
    lines = report.lines() if report.error is None else []
    if len(paths) > 1:
        path = padded(report.path, max(map(width_of, paths)))
        summary = " ".join(report.summary.split("\n")[:2])  # A compiler may have many errors.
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
