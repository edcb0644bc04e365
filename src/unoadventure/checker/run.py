"""From a path to a report: find the solution, start it, and have each part judged."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.judge import Judge
from unoadventure.checker.parts import PARTS
from unoadventure.checker.report import Report
from unoadventure.checker.solutions import MachineFault, csharp, python
from unoadventure.checker.solutions.finding import find_solution

_PREPARE = {"C#": csharp.prepare, "Python": python.prepare}


def check(
    path: str | os.PathLike[str], *, progress: Callable[[int], object] | None = None
) -> Report:
    """Run the solution in this folder or archive against the port, and judge each part.

    What cannot be checked gets a report with an `error`. `progress` is told how many of the
    `PARTS` are done.
    """
    path, language, results, notes = os.fspath(path), None, [], []
    if not os.path.exists(path):
        return Report(path, None, "there is no such folder", graded=False)
    try:
        with tempfile.TemporaryDirectory(prefix="uno-check-", ignore_cleanup_errors=True) as made:
            # Deep, so that what a solution writes to "../../../" is deleted with the rest.
            scratch = Path(made, *"123456").resolve()
            scratch.mkdir(parents=True)
            sources = find_solution(path, scratch / "unpacked")
            language = sources.language
            notes += csharp.notes_on_files(sources) if language == "C#" else []
            with _PREPARE[language](sources, scratch) as solution:
                judge = Judge(solution)
                for part in PARTS:
                    results.append(judge.result(part))
                    if progress:
                        progress(len(results))
                notes += judge.notes()
    except UnoException as error:
        # Only code that was found, and does not compile or load, has earned its 0.
        cause, graded = str(error), language is not None and not isinstance(error, MachineFault)
    except OSError as error:
        file = f": {Path(error.filename).name}" if error.filename else ""
        cause, graded = f"the system refused the check: {error.strerror or error}{file}", False
    else:
        return Report(path, language, None, results, notes)
    return Report(path, language, "\n".join(map(printable, cause.split("\n"))), [], notes, graded)
