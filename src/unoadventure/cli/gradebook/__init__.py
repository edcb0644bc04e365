"""The files that `check` writes for a teacher. What the teacher types in them stays."""

import contextlib
import os
import re
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from unoadventure import UnoException
from unoadventure.checker import Report
from unoadventure.cli.files import replacing
from unoadventure.cli.gradebook.feedback import Feedback
from unoadventure.cli.gradebook.junit import holds_our_suites, suites_of
from unoadventure.cli.gradebook.news import NOT_GRADED, News
from unoadventure.cli.gradebook.paths import Students, key_of
from unoadventure.cli.gradebook.sheet import Sheet

_LARGEST_SHEET = 100_000_000
_KEPT = re.compile(r"\.(\d+\.bak|history)$")  # On a second run, `*` finds our own files too.
# The files are written whole. The longer they are, the longer we wait before we write them again.
_REPORTS_A_SECOND = 100


class Gradebook:
    """Keeps the files up to date as reports come in. It refuses at once what it cannot write."""

    def __init__(
        self,
        paths: list[str],
        sheet: str | None,
        delimiter: str,
        junit: str | None,
        feedback: str | None,
    ) -> None:
        ours = [key_of(name) for name in (sheet, junit, feedback) if name is not None]
        if len(set(map(os.path.realpath, ours))) < len(ours):
            raise UnoException("--csv, --junit and --feedback need files of their own")
        self.paths = [it for it in paths if _KEPT.sub("", key_of(it)) not in ours] or paths
        self._sheet, self._delimiter, self._junit = sheet, delimiter, junit
        self._students = Students([] if sheet is None and feedback is None else self.paths)
        self._news = News()
        self.reports: list[Report] = []
        self._saved, self._next_save = 0, 0.0
        self._our_version = b""  # Of the sheet.
        if sheet is not None:
            with contextlib.suppress(_GivenUp), replacing(sheet, _is_small):
                Sheet(sheet, _content_of(sheet), delimiter, self._students)
                raise _GivenUp
        if junit is not None:
            with contextlib.suppress(_GivenUp), replacing(junit, holds_our_suites):
                raise _GivenUp
        self._feedback = Feedback(feedback, self._students, self._news) if feedback else None

    def add(self, report: Report) -> None:
        self.reports.append(report)
        if monotonic() >= self._next_save:
            self._save()

    def close(self) -> None:
        """Save what is left, and say what was done."""
        try:
            self._save()
            if self._junit is not None:
                with replacing(self._junit, holds_our_suites) as file:
                    file.write(suites_of(self.reports))
        finally:
            saved = {it.path: it for it in self.reports[: self._saved]}
            for path in self.paths:
                if path not in saved or not saved[path].graded:
                    cause = saved[path].error if path in saved else "the run was stopped"
                    self._news.add(NOT_GRADED, f"{path}: {cause}")
            if self._sheet is not None or self._feedback is not None:
                self._news.tell(has_sheet=self._sheet is not None)

    def _save(self) -> None:
        reports = self.reports[self._saved :]
        if reports and self._sheet is not None:
            self._save_sheet(self._sheet, reports)
        if reports and self._feedback is not None:
            self._feedback.save(reports)
        self._saved = len(self.reports)
        self._next_save = monotonic() + self._saved / _REPORTS_A_SECOND

    def _save_sheet(self, name: str, reports: list[Report]) -> None:
        found = _content_of(name)  # The teacher may save the sheet during a long run, too.
        sheet = Sheet(name, found, self._delimiter, self._students)
        for report in reports:
            sheet.enter(report)
        if sheet.has_changed:
            on_kept = None if found == self._our_version else self._news.add_copy
            is_sent = self._feedback and sheet.folder.is_relative_to(self._feedback.folder)
            keep_in = self._feedback.history if self._feedback and is_sent else None
            with replacing(name, _is_small, on_kept=on_kept, keep_in=keep_in) as file:
                file.buffer.write(content := sheet.content())
            self._our_version = content
        self._news.lines += sheet.news.lines


class _GivenUp(Exception):
    """The draft was only a trial."""


def _is_small(file: BinaryIO) -> bool:
    return os.fstat(file.fileno()).st_size <= _LARGEST_SHEET


def _content_of(name: str) -> bytes:
    file = Path(name).expanduser()
    return file.read_bytes() if file.exists() else b""
