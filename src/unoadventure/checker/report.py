"""What a check finds."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, get_args

from unoadventure._common.text import printable
from unoadventure.checker.parts import PARTS

Verdict = Literal["ok", "differs", "wrong", "missing", "waiting"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

_MARGIN = max(map(len, VERDICTS)) + 2
_MEANINGS = {
    "differs": '"differs" passes: the spec allows your reading too.'
    " The rulings, such as R10, are in unoadventure's manual, src/unoadventure/README.md.",
    "waiting": '"waiting" does not pass: it uses a broken part, so we cannot tell yet.',
}


@dataclass(frozen=True)
class Result:
    """The verdict on one part. `rulings` is empty unless it differs, and `detail` if it is ok."""

    part: str
    verdict: Verdict
    rulings: list[str] = field(default_factory=list)
    detail: str = ""

    @property
    def passed(self) -> bool:
        """Whether the verdict is `ok` or `differs`."""
        return self.verdict in ("ok", "differs")

    def lines(self) -> list[tuple[str, str]]:
        """Return each line of the text as a verdict, if it starts with one, and the rest."""
        heading, details = self.part, self.detail.split("\n")
        if self.verdict != "wrong":
            heading, details = f"{heading}: {details[0]}" if self.detail else heading, []
        gap, indent = " " * (_MARGIN - len(self.verdict)), " " * (_MARGIN + 2)
        return [(self.verdict, gap + heading), *(("", indent + line) for line in details)]

    def __str__(self) -> str:
        return "\n".join(map("".join, self.lines()))


@dataclass(frozen=True)
class Report:
    """A result for each part, in the spec's order, or else the `error` that kept it unchecked.

    `notes` are sentences that change no verdict. `graded` is false if no single solution was found
    or the machine is at fault: the score then means nothing. `str` gives the command's text.
    """

    path: str
    language: str | None
    error: str | None
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    graded: bool = True

    @property
    def passed(self) -> bool:
        """Whether the solution was checked, and every part passed."""
        return self.error is None and all(result.passed for result in self.results)

    @property
    def score(self) -> int:
        """The number of parts that passed."""
        return sum(result.passed for result in self.results)

    @property
    def summary(self) -> str:
        """The count of each verdict, or else the error."""
        if self.error is not None:
            return f"not checked: {self.error}"
        counts = Counter(result.verdict for result in self.results)
        return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])

    def lines(self) -> list[tuple[str, str]]:
        """Return each line of the text as a verdict, if it starts with one, and the rest."""
        verdicts = [line for result in self.results for line in result.lines()]
        notes = [("", f"Note: {note}") for note in self.notes]
        given = {result.verdict for result in self.results}
        key = [("", meaning) for verdict, meaning in _MEANINGS.items() if verdict in given]
        lines = [line for part in (verdicts, notes, key) if part for line in (*part, ("", ""))]
        counts = "  ".join(filter(None, (printable(self.path), self.language, self.summary)))
        score = [("", f"{self.score} of {len(PARTS)} parts pass")] if self.graded else []
        return [*lines, ("", counts), *score]

    def __str__(self) -> str:
        return "\n".join(map("".join, self.lines()))
