import sys

import pytest

from tests.support import PACKAGE, run_process


@pytest.mark.slow
def test_the_import_error_names_the_extra():
    # -S leaves out every installed package.
    command = [sys.executable, "-S", "-c", "import unoadventure.rl"]
    result = run_process(command, PYTHONPATH=str(PACKAGE.parent))
    assert "needs the extra 'rl'" in result.stderr.splitlines()[-1]
