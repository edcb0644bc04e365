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
        help="a folder or zip file with one solution; with several, each gets a line of counts",
    )
    parser.add_argument("--json", action="store_true", help="print every result, as JSON")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        default=1,
        metavar="N",
        help="solutions to check at a time (default: 1)",
    )
    parser.add_argument("--csv", metavar="FILE", help="write a sheet, with a row for each path")
    parser.add_argument("--feedback", metavar="FOLDER", help="write a text file for each path")
    parser.add_argument("--junit", metavar="FILE", help="write the results as JUnit XML")


def run(arguments: argparse.Namespace) -> int:
    paths = [path for typed in arguments.paths for path in _expanded(typed)]
    save = _saver(paths, arguments)
    reports: dict[int, Report] = {}
    unsaved: dict[int, Report] = {}
    unprinted = list(range(len(paths)))

    def print_next() -> None:
        report = reports.get(unprinted.pop(0))
        if report and not arguments.json:
            _print(report, paths)

    with stopping_once(), contextlib.closing(_checked(paths, arguments.jobs)) as checked:
        try:
            for number, report in checked:
                reports[number] = unsaved[number] = report
                save(number, report)
                unsaved.clear()
                while unprinted and unprinted[0] in reports:
                    print_next()
        finally:  # After Ctrl-C too, what is done is shown and saved.
            while unprinted:
                print_next()
            if arguments.json:
                with _even_if_nobody_reads():
                    print(json.dumps([_as_json(reports[it]) for it in sorted(reports)], indent=2))
            for number, report in unsaved.items():
                save(number, report)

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


def _saver(paths: list[str], arguments: argparse.Namespace) -> Callable[[int, Report], None]:
    files = arguments.csv, arguments.junit, arguments.feedback
    if files == (None, None, None):
        return lambda *_: None
    from unoadventure.cli.gradebook import Gradebook  # It is slow to import.

    return Gradebook(paths, *files).add


def _checked(paths: list[str], jobs: int) -> Generator[tuple[int, Report], None, None]:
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
            pool.submit(check, path, progress=partial(advance, number)): number
            for number, path in enumerate(paths)
        }
        while running:
            with progress_bar("Checking", len(paths) * len(PARTS)) as show:
                # With a timeout, since Ctrl-C does not interrupt a wait on Windows.
                while not (done := wait(running, 0.1, FIRST_COMPLETED).done):
                    if show:
                        show(sum(parts_done))
            for future in done:
                parts_done[running[future]] = len(PARTS)
                yield running.pop(future), future.result()
    finally:
        is_stopped.set()
        pool.shutdown(cancel_futures=True)


def _as_json(report: Report) -> dict[str, object]:
    return dataclasses.asdict(report) | {"score": report.score, "passed": report.passed}


def _print(report: Report, paths: list[str]) -> None:
    """Print a lone report in full, and of several the last line, in columns."""
    lines = str(report).split("\n") if report.error is None else []
    if len(paths) > 1:
        aligned = dataclasses.replace(
            report,
            path=padded(report.path, max(map(width_of, paths))),
            language=(report.language or "").ljust(len("Python")),
            error=report.error and " ".join(report.error.split("\n")[:2]),
        )
        lines = str(aligned).split("\n")[-1:]
    with _even_if_nobody_reads():
        console = Console()
        for line in lines:
            word, space, rest = line.partition(" ")
            console.write([Span(word, _STYLES.get(word, "bold"), space + rest)])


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
