"""What a new result changes in a student's row, and what it leaves to the teacher.

The row's stamp says what the last check wrote. A cell that differs from that was typed.
"""

import hashlib
import re
from typing import NamedTuple

from unoadventure.checker import PARTS, VERDICTS, Report

STAMP_COLUMN = "uno_check"
STAMP = re.compile(r"check (\d+|-) #(\w+)-(\w+)( kept)?")


class _Stamp(NamedTuple):
    score: str
    result: str  # A code for the verdicts.
    error: str  # A code for the error's words.
    kept: str = ""  # A mark that the score is the teacher's, even if the check has caught up.


def code_of(report: Report) -> str:
    """Return a short code for the verdicts. The report's wording has no part in it."""
    return _code(" ".join(result.verdict for result in report.results))


def updated(cells: dict[str, str], report: Report) -> tuple[dict[str, str], bool]:
    """Return the cells to write, and whether the score stays because the teacher set it."""
    found = STAMP.search(cells.get(STAMP_COLUMN, ""))
    last = _Stamp(*found.groups("")) if found else _worked_out(cells, report)
    score = cells.get("score", last.score).strip()
    if score and not report.graded:
        return {}, False
    # A spreadsheet may show our 26 as 26.0 or 26,00.
    is_ours = last.score.isdigit() and re.fullmatch(rf"{last.score}([.,]0*)?", score)
    is_kept = bool(score) and "score" in cells and bool(last.kept or not is_ours)

    new, stamp = {}, last._replace(error=_code(report.error or ""))
    if stamp.error != last.error and _code(cells.get("error", "")) in (last.error, _code("")):
        new["error"] = report.error or ""
    if report.graded:
        stamp = stamp._replace(score=str(report.score), result=code_of(report))
        has_changed = stamp.result != last.result
        if has_changed:
            new |= dict.fromkeys(PARTS, "") | {it.part: it.verdict for it in report.results}
            if cells.get("language") in ("", "C#", "Python"):
                new["language"] = report.language or ""
        if has_changed or not score:
            stamp = stamp._replace(kept=" kept" if is_kept else "")
        if not score or (has_changed and not is_kept and stamp.score != last.score):
            new["score"] = stamp.score
    if not found or stamp != last:
        typed = STAMP.sub("", cells.get(STAMP_COLUMN, "")).strip()
        new[STAMP_COLUMN] = "check {} #{}-{}{} {}".format(*stamp, typed).strip()
    return new, is_kept


def _worked_out(cells: dict[str, str], report: Report) -> _Stamp:
    """Return the stamp of a row that has none: an earlier release's, the teacher's or a new one."""
    written = [cells.get(part, "").strip().lower() for part in PARTS]
    if not set(written).isdisjoint(VERDICTS):
        # Any other text in a verdict's cell was typed, and is no sign of a change.
        pairs = zip(written, report.results, strict=False)
        is_same = all(old == new.verdict or old not in VERDICTS for old, new in pairs)
        result = code_of(report) if is_same and report.results else "0"
        return _Stamp(str(written.count("ok") + written.count("differs")), result, _code(""))
    if cells.get("error") and PARTS[0] in cells:  # It got no verdicts, and a score of 0.
        return _Stamp("0", _code(""), _code(report.error or cells["error"]))
    return _Stamp("-", "0", _code(""))


def _code(text: str) -> str:
    """Only the words count, since saving a sheet may change what lies between them."""
    return hashlib.sha256(" ".join(re.findall(r"\w+", text)).encode()).hexdigest()[:6]
