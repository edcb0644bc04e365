"""The files that `check` writes for a teacher. What a run would overwrite, it keeps a copy of."""

import contextlib
import dataclasses
import hashlib
import os
import re
import shutil
import sys
from itertools import count
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker import Report
from unoadventure.cli.files import cause_of, creating, replacing
from unoadventure.cli.gradebook.junit import holds_our_suites, suites_of
from unoadventure.cli.gradebook.sheet import Sheet, key_of, tidied

_LARGEST_FILE, _LONGEST_NAME = 100_000_000, 60
# The sheet is written whole. The longer it is, the longer we wait before we write it again.
_BYTES_A_SECOND = 20_000


class Gradebook:
    """Keeps the files up to date as reports come in. It refuses at once what it cannot write."""

    def __init__(
        self, sheet: str | None, delimiter: str, junit: str | None, feedback: str | None
    ) -> None:
        self._sheet, self._delimiter = sheet, delimiter
        self._junit, self._feedback = junit, feedback
        self._copies: dict[tuple[str, bytes], str] = {}  # Where each file's old content is kept.
        self._reports: list[Report] = []
        self._unsaved: list[Report] = []  # Those that are not in the sheet yet.
        self._next_save = 0.0
        self._teachers_version, self._our_version = b"", b""  # Of the sheet.
        self._refuse_what_cannot_be_written()

    def _refuse_what_cannot_be_written(self) -> None:
        named = [name for name in (self._sheet, self._junit, self._feedback) if name is not None]
        if len(set(map(os.path.realpath, named))) < len(named):
            raise UnoException("--csv, --junit and --feedback need files of their own")
        if self._sheet is not None:
            with contextlib.suppress(_GivenUp), replacing(self._sheet, _is_small):
                Sheet(self._sheet, _content_of(self._sheet), self._delimiter)
                raise _GivenUp
        if self._junit is not None:
            with contextlib.suppress(_GivenUp), replacing(self._junit, holds_our_suites):
                raise _GivenUp
        if self._feedback is not None:
            try:
                Path(self._feedback).expanduser().mkdir(parents=True, exist_ok=True)
            except OSError as error:
                cause = cause_of(error)
                raise UnoException(f"cannot make the folder {self._feedback}: {cause}") from None

    def owns(self, path: str) -> bool:
        """Whether this is one of our files, as `*` finds them on a second run."""
        ours = filter(None, (self._sheet, self._junit, self._feedback))
        return key_of(re.sub(r"\.\d+\.bak$", "", path)) in map(key_of, ours)

    def add(self, report: Report) -> None:
        self._reports.append(report)
        if report.graded:
            self._unsaved.append(report)
            self._save_feedback(report)
        if monotonic() >= self._next_save:
            self._save_sheet()

    def close(self) -> None:
        """Save what is left, and say where the old files are."""
        try:
            self._save_sheet()
            if self._junit is not None:
                with replacing(self._junit, holds_our_suites) as file:
                    file.write(suites_of(self._reports))
        finally:
            for (name, _), copy in self._copies.items():
                print(printable(f"The old {name} is kept as {copy}"), file=sys.stderr)

    def _save_sheet(self) -> None:
        if (name := self._sheet) is None or not self._unsaved:
            return
        with replacing(name, _is_small) as file:
            # The teacher may save the sheet during a long run, too.
            if (found := _content_of(name)) != self._our_version:
                self._teachers_version = found
            sheet = Sheet(name, found, self._delimiter)
            for report in self._unsaved:
                sheet.enter(report)
            if sheet.has_changed_cells:
                self._keep(name, self._teachers_version)
            file.buffer.write(content := sheet.content())
        self._our_version, self._unsaved = content, []
        self._next_save = monotonic() + len(content) / _BYTES_A_SECOND

    def _save_feedback(self, report: Report) -> None:
        if self._feedback is None:
            return
        name = os.path.join(self._feedback, _file_name(report.path))
        text = f"{dataclasses.replace(report, path=tidied(report.path))}\n"
        with replacing(name, _is_small) as file:
            if (old := _content_of(name)) and old != text.replace("\n", os.linesep).encode():
                self._keep(name, old)
            file.write(text)

    def _keep(self, name: str, content: bytes) -> None:
        if (name, content) not in self._copies:
            names = (os.path.expanduser(f"{name}.{number}.bak") for number in count(1))
            copy = next(it for it in names if not os.path.lexists(it))
            with creating(Path(copy)) as file:
                shutil.copymode(os.path.expanduser(name), copy)
                file.buffer.write(content)
            self._copies[name, content] = copy


class _GivenUp(Exception):
    """The draft was only a trial."""


def _is_small(file: BinaryIO) -> bool:
    return os.fstat(file.fileno()).st_size <= _LARGEST_FILE


def _content_of(name: str) -> bytes:
    file = Path(name).expanduser()
    return file.read_bytes() if file.exists() else b""


def _file_name(path: str) -> str:
    """Return `class-bob.txt` for `class/bob`. A code is added if another path could share that."""
    with contextlib.suppress(ValueError):
        path = str(Path(os.path.abspath(path)).relative_to(Path.cwd()))
    path = tidied(path)
    name = re.sub(r'[\\/:*?"<>|]', "-", printable(path))[-_LONGEST_NAME:].lstrip("-.") or "uno"
    if name.replace("-", "/") != path:
        name += f"-{hashlib.sha256(os.fsencode(path)).hexdigest()[:8]}"
    return f"{name}.txt"
