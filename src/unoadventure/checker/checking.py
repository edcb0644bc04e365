"""From a folder to a report."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from unoadventure import UnoException
from unoadventure.checker.judge import Judge
from unoadventure.checker.parts import PARTS
from unoadventure.checker.report import Report, as_text
from unoadventure.checker.solutions import csharp, python
from unoadventure.checker.solutions.finding import find_solution

_PREPARE = {"C#": csharp.prepare, "Python": python.prepare}


def check(
    path: str | os.PathLike[str], *, progress: Callable[[int], object] | None = None
) -> Report:
    """Run the solution in this folder against the port, and give a verdict on each part.

    A folder that cannot be checked gets a report with an `error`. `progress` is told how many of
    the `PARTS` are done.
    """
    if not isinstance(path, str | os.PathLike):
        raise UnoException(f"{path!r} is not a path: give the folder that holds the solution")
    path, language, results = os.fspath(path), None, []
    try:
        sources = find_solution(path)
        language = sources.language
        with (
            tempfile.TemporaryDirectory(prefix="uno-check-", ignore_cleanup_errors=True) as scratch,
            _PREPARE[language](sources, Path(scratch).resolve()) as solution,
        ):
            judge = Judge(solution)
            for part in PARTS:
                results.append(judge.result(part))
                if progress:
                    progress(len(results))
    except (UnoException, OSError) as error:
        return Report(path, language, "\n".join(map(as_text, str(error).split("\n"))))
    return Report(path, language, None, results)
