"""`simulate` in a real pseudo-terminal."""

import os
import signal

import pytest

from tests.cli.pseudo_terminal import PLAIN_INSTALL, needs_a_terminal, terminal
from tests.support import COMMAND

pytestmark = needs_a_terminal


@pytest.mark.parametrize("command", [COMMAND, PLAIN_INSTALL], ids=["installed", "plain"])
def test_simulate_shows_progress(tmp_path, command):
    with terminal([*command, "simulate", "--games=64"], tmp_path) as screen:
        screen.read_until("(?s)(64/64|100%).*win rate")


@pytest.mark.parametrize("is_ctrl_c", [True, False], ids=["Ctrl-C", "kill"])
def test_the_workers_stop_in_the_middle_of_a_batch(tmp_path, is_ctrl_c):
    (tmp_path / "slow.py").write_text(
        "import time\ndef bot(view, rng):\n    print('asleep', flush=True)\n    time.sleep(3600)\n"
    )
    command = [*COMMAND, "simulate", "--bots", "slow:bot", "random", "--jobs=2"]
    with terminal(command, tmp_path) as screen:
        screen.read_until("(?s)asleep.*asleep")
        if is_ctrl_c:
            os.killpg(screen.process.pid, signal.SIGINT)
        else:
            screen.process.terminate()
        assert screen.wait() == 130
    assert "Traceback" not in screen.shown
