"""The grade sheet: a CSV file with a row for each path, and whatever the teacher has added."""

import csv
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker import PARTS, Report

DELIMITERS = (",", ";", "\t", "|")
_COLUMNS = ("path", "language", "score", "error", *PARTS, "notes")
# Where a spreadsheet may start a cell, since some split at semicolons, and then see a formula.
_FORMULA = re.compile(r"(?m)(^|;)(?=[\s\"]*[=+@-])")


def tidied(path: str) -> str:
    """Return `class/bob` for `./class/bob/`, with the same slashes on every system."""
    return Path(os.path.normpath(path)).as_posix()


class Sheet:
    """The cells of a sheet. One with no content yet takes the given delimiter."""

    def __init__(self, name: str, content: bytes, delimiter: str) -> None:
        try:
            text = content.decode("utf-8-sig")
            if not text.strip():
                text = delimiter.join(_COLUMNS) + os.linesep
            self._delimiter = _delimiter_of(text, name)
            self._rows = list(_read(text, self._delimiter, strict=True))
        except UnicodeDecodeError:
            advice = 'open it in your spreadsheet, and save it as "CSV UTF-8"'
            raise UnoException(f"{name} is not a CSV file in UTF-8: {advice}") from None
        except csv.Error as error:
            raise UnoException(
                f"{name} cannot be read as CSV ({error}): check its quotes"
            ) from None
        self._line_end = "\r\n" if text.endswith("\r\n") else "\n"

        heading = next(filter(_is_heading, self._rows))
        # A column without a title is the teacher's too.
        heading += [""] * (max(map(len, self._rows)) - len(heading))
        self._places = _find_or_add_columns(heading)
        self._width = len(heading)
        self._rows_of: dict[str, list[list[str]]] = defaultdict(list)
        for row in filter(None, self._rows[self._rows.index(heading) + 1 :]):
            row += [""] * (self._width - len(row))
            if path := row[self._places["path"]]:
                self._rows_of[key_of(path)].append(row)
        self.has_changed_cells = False

    def enter(self, report: Report) -> None:
        """Write the report in its path's row, or else in a new row at the end."""
        path = _as_text(printable(tidied(report.path)))
        cells = dict.fromkeys(PARTS, "") | {it.part: it.verdict for it in report.results}
        cells["language"], cells["score"] = report.language or "", str(report.score)
        cells["error"], cells["notes"] = map(_as_text, (report.error or "", " ".join(report.notes)))
        rows = self._rows_of[key_of(path)]
        is_new = not rows
        if is_new:
            rows.append([""] * self._width)
            self._rows += rows
        for row in rows:
            # An old row keeps its own path, which may be relative where the report's is not.
            cells["path"] = _as_text(tidied(row[self._places["path"]] or path))
            for column, place in self._places.items():
                self.has_changed_cells |= not is_new and row[place] != cells[column]
                row[place] = cells[column]

    def content(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._delimiter, lineterminator=self._line_end)
        writer.writerows(self._rows)
        return text.getvalue().encode("utf-8-sig")  # Without this mark, Excel garbles accents.


def key_of(path: str) -> str:
    """Return the same text for every way of writing one path."""
    return os.path.normcase(os.path.abspath(path))


def _as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)


def _read(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)


def _is_heading(row: list[str]) -> bool:
    return "path" in row and not {"score", *PARTS}.isdisjoint(row)


def _delimiter_of(text: str, name: str) -> str:
    for delimiter in DELIMITERS:
        if any(map(_is_heading, _read(text, delimiter))):
            return delimiter
    raise UnoException(
        f"{name} holds something else (no columns named path and score): choose another name"
    )


def _find_or_add_columns(heading: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for column in _COLUMNS:
        # Our notes are the last of our columns. Any notes further left are the teacher's.
        start = max(places.values()) if column == "notes" else 0
        if column not in heading[start:]:
            heading.append(column)
        places[column] = heading.index(column, start)
    return places
