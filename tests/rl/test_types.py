import pytest

from tests.support import require

require("numpy", "gymnasium", "pettingzoo", "mypy")

import sys
from pathlib import Path

from tests.support import PACKAGE, run_process

PROGRAM = Path(__file__).with_name("typed_program.py")


@pytest.mark.slow
def test_a_users_program_passes_strict_mypy_without_our_settings(tmp_path):
    # Found on the Python path, the package counts as installed, as it does for a user.
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", PROGRAM.name]
    (tmp_path / PROGRAM.name).write_bytes(PROGRAM.read_bytes())
    result = run_process(command, cwd=tmp_path, PYTHONPATH=str(PACKAGE.parent))
    assert result.returncode == 0, result.stdout


@pytest.mark.slow
def test_that_program_runs():
    result = run_process([sys.executable, PROGRAM])
    assert (result.returncode, result.stderr) == (0, "")
