"""What a check finds."""

from dataclasses import dataclass, field
from typing import Literal, get_args

Verdict = Literal["ok", "differs", "wrong", "missing", "waiting"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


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


@dataclass(frozen=True)
class Report:
    """A result for each part, in the spec's order, or else the `error` that kept it unchecked."""

    path: str
    language: str | None
    error: str | None
    results: list[Result] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        """Whether the solution was checked, and every part passed."""
        return self.error is None and all(result.passed for result in self.results)


def as_text(text: str) -> str:
    """Spell out the line ends and terminal codes in what a solution wrote."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
