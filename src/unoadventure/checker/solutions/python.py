"""Start a Python solution, from a copy, so that nothing is written in its folder."""

import os
import sys
from pathlib import Path

import unoadventure
from unoadventure.checker.solutions.finding import Sources, copy_solution
from unoadventure.checker.solutions.process import MEMORY, Solution

# NumPy reserves memory for each of its threads, and our limit counts that.
_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_START = f"""
import sys
sys.path.insert(0, {str(Path(unoadventure.__file__).parent.parent)!a})
import unoadventure
del sys.path[0]
from unoadventure.checker.solutions.python_driver.server import Server
Server().serve()
"""


def prepare(sources: Sources, scratch: Path) -> Solution:
    copy = scratch / "source" / "solution"
    copy_solution(sources, copy, scratch / "work")
    homes = {
        name: str(file.relative_to(sources.folder).with_suffix(".py"))
        for name, file in sources.homes.items()
    }
    greeting = {"folder": str(copy), "homes": homes, "memory": MEMORY}
    command = [sys.executable, "-P", "-B", "-X", "utf8", "-c", _START]
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PYTHON") or name in ("PYTHONHOME", "PYTHONPATH")
    }
    return Solution(command, scratch, greeting, environment | _SETTINGS)
