"""The grade sheet: a CSV file with a row for each path, and whatever the teacher has added."""

import csv
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from unoadventure import UnoException
from unoadventure.checker import PARTS, Report
from unoadventure.cli.gradebook.cells import STAMP, STAMP_COLUMN, updated
from unoadventure.cli.gradebook.news import ADDED, CHANGED, KEPT, MOVED, News
from unoadventure.cli.gradebook.paths import Students, key_of, seen_from

DELIMITERS = (",", ";", "\t", "|")
_COLUMNS = ("path", "language", "score", "error", *PARTS, STAMP_COLUMN)
# Where a spreadsheet may start a cell, if it splits at another delimiter, and then see a formula.
_FORMULA = re.compile(r"(?m)(^|[,;|\t])(?=[\s\"]*[=+@-])")
# A path that a spreadsheet may take for a number, a date, a truth value or a formula.
_NOT_TEXT = re.compile(
    r"(?i)(?!\.*/)[\W\d]|(true|false|vrai|faux)$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d"
)


class Sheet:
    """The cells of a sheet. One with no content yet takes the given delimiter."""

    def __init__(self, name: str, content: bytes, delimiter: str, students: Students) -> None:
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

        self.folder = Path(os.path.realpath(os.path.expanduser(name))).parent
        self.news = News()
        self.has_changed = False

        heading = next(filter(_is_heading, self._rows))
        rows = list(filter(None, self._rows[self._rows.index(heading) + 1 :]))
        titled = len(heading)
        # A column without a title is the teacher's too.
        heading += [""] * (max(map(len, self._rows)) - titled)
        self._places, self._width = _find_columns(heading, name), len(heading)
        for row in rows:
            is_long = len(row) > titled
            row += [""] * (self._width - len(row))
            if self._has_slipped(row, is_long):
                raise UnoException(
                    f"in {name}, the row of {row[self._places['path']]} does not fit the headings:"
                    f' put quotes around a cell such as "27,5", and keep the heading {STAMP_COLUMN}'
                )
        paths = [row[self._places["path"]] for row in rows]
        keys = students.keys_of(filter(str.strip, paths), self.folder)
        self._rows_of: dict[str | None, list[list[str]]] = defaultdict(list)
        for path, row in zip(paths, rows, strict=True):
            self._rows_of[keys.get(path)].append(row)
        self._lost = {Path(key).name: path for path, key in keys.items() if not os.path.exists(key)}

    def _has_slipped(self, row: list[str], is_long: bool) -> bool:
        """Tell whether a delimiter that was typed in a text editor has pushed the cells along."""
        if any(map(STAMP.search, row)):
            return not STAMP.search(row[self._places[STAMP_COLUMN]])
        after_score = row[self._places.get("score", self._width) + 1 :]
        return is_long and self._delimiter == "," and "".join(after_score[:1]).isdigit()

    def enter(self, report: Report) -> None:
        """Write the report in its path's row, or else in a new row at the end."""
        key, path = key_of(report.path), seen_from(self.folder, report.path)
        rows, is_new = self._rows_of[key], not self._rows_of[key]
        if is_new and (report.graded or os.path.exists(report.path)):  # A typing slip gets no row.
            rows.append([""] * self._width)
            self._rows += rows
            lost = self._lost.get(Path(key).name)  # A renamed class, or another student?
            doubt = f" (the row {lost} leads nowhere: if it is theirs, give it this path)"
            self.news.add(ADDED, path + doubt if lost else path)
        for row in rows:
            old = {column: row[place] for column, place in self._places.items()}
            new, is_kept = updated(old, report)
            if is_new or key_of(old["path"], self.folder) != key:
                new["path"] = f"./{path}" if _NOT_TEXT.match(path) else path
                if not is_new:
                    self.news.add(MOVED, f"{old['path']} is now {path}")
            for column in new.keys() & old.keys():
                row[self._places[column]] = _as_text(new[column])
                self.has_changed = True
            if is_kept:
                line = f"{path}: {old['score']} (the check gives {report.score})"
                self.news.add(KEPT, line)
            elif "score" in new.keys() & old.keys() and not is_new:
                line = f"{path}: from {old['score'].strip() or 'no score'} to {report.score}"
                self.news.add(CHANGED, line)

    def content(self) -> bytes:
        lines = []
        for row in self._rows:  # Before Python 3.13, only this line end gets a lone CR quoted.
            csv.writer(line := io.StringIO(), delimiter=self._delimiter).writerow(row)
            lines.append(line.getvalue().removesuffix("\r\n") + self._line_end)
        return "".join(lines).encode("utf-8-sig")  # Without this mark, Excel garbles accents.


def _as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)


def _read(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)


def _bare(title: str) -> str:
    return re.sub(r"[\s_.]", "", title).lower()


def _is_heading(row: list[str]) -> bool:
    titles = set(map(_bare, row))
    return "path" in titles and not titles.isdisjoint(map(_bare, ("score", STAMP_COLUMN, *PARTS)))


def _delimiter_of(text: str, name: str) -> str:
    for delimiter in DELIMITERS:
        if any(map(_is_heading, _read(text, delimiter))):
            return delimiter
    raise UnoException(
        f"{name} holds something else (no columns named path and score): choose another name"
    )


def _find_columns(heading: list[str], name: str) -> dict[str, int]:
    """Return the place of each of our columns that the sheet has. Only the stamp's is added."""
    if _bare(STAMP_COLUMN) not in map(_bare, heading):
        heading.append(STAMP_COLUMN)
    titles = list(map(_bare, heading))
    for column in _COLUMNS:
        if titles.count(_bare(column)) > 1:
            cause = f"{name} has two columns named {column}, so we cannot tell which to fill"
            raise UnoException(f"{cause}: rename the one that is yours")
    return {column: titles.index(_bare(column)) for column in _COLUMNS if _bare(column) in titles}
