"""`unoadventure check`: someone's own solution, held against the port part by part."""

import argparse
import dataclasses
import json
import sys
from collections import Counter

from unoadventure._common.text import padded, printable, width_of
from unoadventure.checker import PARTS, VERDICTS, Report, check
from unoadventure.cli.terminal.console import Console, Span, progress_bar
from unoadventure.cli.terminal.signals import stopping_once

SUMMARY = "check a C# or Python solution of the assignment against the port (this runs its code)"

_FAILED, _NOTHING_CHECKED = 1, 2
_STYLES = {"ok": "green", "differs": "cyan", "wrong": "bold red", "missing": "yellow"}
_VERDICT_WIDTH = max(map(len, VERDICTS)) + 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a folder with one solution; with several, each gets a line of counts",
    )
    parser.add_argument("--json", action="store_true", help="print every result, as JSON")


def run(arguments: argparse.Namespace) -> int:
    reports = _check_all(arguments.paths)
    is_any_checked = any(report.error is None for report in reports)
    if arguments.json:
        print(json.dumps([dataclasses.asdict(report) for report in reports], indent=2))
    elif len(reports) > 1:
        _show_counts(Console(), reports)
    elif is_any_checked:
        _show_parts(Console(), reports[0])
    if is_any_checked:
        return 0 if all(report.passed for report in reports) else _FAILED
    for report in reports:
        # Not a `UnoException`, whose one line would not hold a compiler's errors.
        print(f"unoadventure: error: {printable(report.path)}: {report.error}", file=sys.stderr)
    return _NOTHING_CHECKED


def _check_all(paths: list[str]) -> list[Report]:
    reports: list[Report] = []
    with stopping_once(), progress_bar("Checking", len(paths) * len(PARTS)) as show:

        def advance(done: int) -> None:
            if show:
                show(len(reports) * len(PARTS) + done)

        for path in paths:
            advance(0)
            reports.append(check(path, progress=advance))
    return reports


def _show_parts(console: Console, report: Report) -> None:
    for result in report.results:
        verdict = Span(result.verdict.ljust(_VERDICT_WIDTH), _STYLES.get(result.verdict, "dim"))
        if result.verdict in ("missing", "waiting"):
            console.write([verdict, Span(f"{result.part}:"), Span(result.detail, "dim")])
            continue
        console.write([verdict, Span(result.part)])
        for line in result.detail.splitlines():
            console.write([Span(" " * (_VERDICT_WIDTH + 2)), Span(line)])
    console.say()
    _show_counts(console, [report])


def _show_counts(console: Console, reports: list[Report]) -> None:
    width = max(width_of(report.path) for report in reports) + 1
    for report in reports:
        counts = Counter(result.verdict for result in report.results)
        summary = ", ".join(
            f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]
        )
        if report.error is not None:
            summary = "not checked: " + " ".join(report.error.splitlines()[:2])
        language = (report.language or "").ljust(len("Python") if len(reports) > 1 else 0)
        console.write(
            [Span(padded(report.path, width), "bold"), Span(f"{language} "), Span(summary)]
        )
