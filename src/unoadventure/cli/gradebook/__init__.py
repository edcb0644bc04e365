"""The files that `check` writes for a teacher: a sheet, a JUnit report, and feedback for each."""

import contextlib
import csv
import io
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO
from xml.etree import ElementTree

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker import PARTS, VERDICTS, Report
from unoadventure.cli.files import cause_of, replacing

_COLUMNS = ["path", "language", "score", "error", *PARTS]
_SUITES = "unoadventure check"
_LONGEST_FILE, _LONGEST_NAME = 100_000_000, 60
# Where a spreadsheet may start a cell, since some split at semicolons, and then see a formula.
_FORMULA = re.compile(r"(?m)(^|;)(?=[\s\"]*[=+@-])")
_VERDICT = "|".join(VERDICTS)
_FEEDBACK = re.compile(
    rf"(?:(?:(?:{_VERDICT}|Note:| ) .*\n)+\n)*(?P<path>.*?)(  C#|  Python)?  "
    rf"(\d+ ({_VERDICT})(, \d+ \w+)*|not checked: .*(\n.*error.*)*(\nand \d+ more)?)\n"
)


class Gradebook:
    """Keeps the files up to date as reports come in. It refuses at once what it cannot write."""

    def __init__(
        self, paths: Sequence[str], sheet: str | None, junit: str | None, feedback: str | None
    ) -> None:
        self._sheet, self._junit = sheet, junit
        self._feedback = [] if feedback is None else _feedback_files(feedback, paths)
        files: list[tuple[str | None, Callable[[BinaryIO], bool]]]
        files = [(sheet, _holds_a_sheet), (junit, _holds_suites)]
        files += zip(self._feedback, (partial(_holds_feedback, it) for it in paths), strict=False)
        named = [name for name, _ in files if name is not None]
        if len(set(map(os.path.realpath, named))) < len(named):
            raise UnoException("--csv, --junit and --feedback need files of their own")
        for name, may_replace in files:
            if name is not None:
                _try_writing(name, may_replace)
        self._reports: dict[int, Report] = {}

    def add(self, number: int, report: Report) -> None:
        """Take the report on the path of that number."""
        self._reports[number] = report
        reports = [self._reports[each] for each in sorted(self._reports)]
        if self._feedback:
            with replacing(self._feedback[number], partial(_holds_feedback, report.path)) as file:
                print(report, file=file)
        if self._sheet:
            with replacing(self._sheet, _holds_a_sheet) as file:
                file.write("\ufeff")  # Without this mark, Excel garbles accents.
                csv.writer(file, lineterminator="\n").writerows([_COLUMNS, *map(_row, reports)])
        if self._junit:
            with replacing(self._junit, _holds_suites) as file:
                file.write(_suites(reports))


class _Abandoned(Exception):
    """The draft was only a trial."""


def _try_writing(name: str, may_replace: Callable[[BinaryIO], bool]) -> None:
    with contextlib.suppress(_Abandoned), replacing(name, may_replace):
        raise _Abandoned


def _text_of(file: BinaryIO) -> str:
    return file.read(_LONGEST_FILE).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _row(report: Report) -> list[str | int]:
    path, error = (_FORMULA.sub(r"\1'", it) for it in (printable(report.path), report.error or ""))
    verdicts = [str(result.verdict) for result in report.results] or [""] * len(PARTS)
    return [path, report.language or "", report.score, error, *verdicts]


def _holds_a_sheet(file: BinaryIO) -> bool:
    """A sheet to which the teacher has added a column is no longer ours."""
    try:
        rows = list(filter(None, csv.reader(io.StringIO(_text_of(file)))))
    except csv.Error:
        return False
    return rows[:1] == [_COLUMNS] and all(len(row) == len(_COLUMNS) for row in rows)


def _suites(reports: list[Report]) -> str:
    root = ElementTree.Element("testsuites", _totals(reports), name=_SUITES)
    for report in reports:
        name = printable(report.path)
        suite = ElementTree.SubElement(root, "testsuite", _totals([report]), name=name)
        cases = [ElementTree.SubElement(suite, "testcase", classname=name, name=it) for it in PARTS]
        for case in cases if report.error else ():
            ElementTree.SubElement(case, "error", message="not checked").text = report.error
        for case, result in zip(cases, report.results, strict=False):
            if not result.passed:
                ElementTree.SubElement(case, "failure", message=result.verdict).text = result.detail
            elif result.detail:
                ElementTree.SubElement(case, "system-out").text = str(result)
        if report.notes:
            ElementTree.SubElement(suite, "system-out").text = "\n".join(report.notes)
    ElementTree.indent(root)
    text = re.sub("[\ufffe\uffff]", "?", ElementTree.tostring(root, "unicode"))  # XML has neither.
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _totals(reports: list[Report]) -> dict[str, str]:
    totals = {
        "tests": len(PARTS) * len(reports),
        "failures": sum(len(report.results) - report.score for report in reports),
        "errors": sum(len(PARTS) - len(report.results) for report in reports),
        "skipped": 0,
    }
    return {name: str(total) for name, total in totals.items()}


def _holds_suites(file: BinaryIO) -> bool:
    return bool(re.match(rf'<\?xml .*\n<testsuites [^>]*name="{_SUITES}"', _text_of(file)))


def _feedback_files(folder: str, paths: Sequence[str]) -> list[str]:
    """Name each file for as much of its path as tells it from the others."""
    try:
        Path(folder).expanduser().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnoException(f"cannot make the folder {folder}: {cause_of(error)}") from None
    routes = [Path(os.path.abspath(path)).parts for path in paths]
    while all(len(route) > 1 and route[0] == routes[0][0] for route in routes):
        routes = [route[1:] for route in routes]
    names: dict[str, str] = {}
    for route in routes:
        stem = re.sub(r"(?i)\.(zip|py|cs)$", "", printable("-".join(route)))
        name = stem = re.sub(r'[\\/:*?"<>|]', "_", stem)[:_LONGEST_NAME]
        for number in range(2, len(routes) + 2):
            name = f"{stem}-{number}" if name.casefold() in names else name
        names[name.casefold()] = name
    return [os.path.join(folder, f"{name}.txt") for name in names.values()]


def _holds_feedback(path: str, file: BinaryIO) -> bool:
    """Feedback on another path, or with the teacher's comments in it, is something else."""
    found = _FEEDBACK.fullmatch(_text_of(file))
    return found is not None and Path(found["path"]).absolute() == Path(printable(path)).absolute()
