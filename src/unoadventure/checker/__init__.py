"""Check a solution of the assignment, in C# or Python, against the port. This runs its code."""

from unoadventure.checker.parts import PARTS
from unoadventure.checker.report import VERDICTS, Report, Result
from unoadventure.checker.run import check

__all__ = ["PARTS", "VERDICTS", "Report", "Result", "check"]
