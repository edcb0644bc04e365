"""What tests of several packages share."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "unoadventure"
COMMAND = [os.path.abspath(sys.executable), "-m", "unoadventure"]

EXTRA_OF = {
    "choix": "dev",
    "distributed": "dev",
    "gymnasium": "rl",
    "junitparser": "dev",
    "mypy": "dev",
    "networkx": "dev",
    "numpy": "rl",
    "pettingzoo": "rl",
    "rich": "terminal",
}


def require(*modules):
    """Skip the test, or the whole file, unless these libraries are installed."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            pytest.skip(f"needs the extra '{EXTRA_OF[module]}'", allow_module_level=True)


def run_process(command, *, stdin="", cwd=None, **environment):
    return subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="backslashreplace",
        cwd=cwd,
        env={**os.environ, **environment},
        timeout=300,
    )


def run_python(code):
    return run_process([sys.executable, "-c", code])
