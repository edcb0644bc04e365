"""`simulate` with a real pseudo-terminal, signals and streams."""

import json
import os
import signal

import pytest

from tests.cli.pseudo_terminal import PLAIN_INSTALL, needs_a_terminal, terminal
from tests.support import COMMAND, run_process

pytestmark = needs_a_terminal

SLOW_BOT = (
    "import time\ndef bot(view, rng):\n    print('asleep', flush=True)\n    time.sleep(3600)\n"
)


@pytest.mark.parametrize("command", [COMMAND, PLAIN_INSTALL], ids=["installed", "plain"])
@pytest.mark.slow
def test_simulate_shows_progress(tmp_path, command):
    with terminal([*command, "simulate", "--games=4"], tmp_path) as screen:
        screen.read_until("(?s)(4/4|100%).*win rate")


@pytest.mark.parametrize("is_ctrl_c", [True, False], ids=["Ctrl-C", "kill"])
@pytest.mark.slow
def test_the_workers_stop_in_the_middle_of_a_batch(tmp_path, is_ctrl_c):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    command = [*COMMAND, "simulate", "--bots", "slow:bot", "random", "--jobs=2"]
    with terminal(command, tmp_path) as screen:
        screen.read_until("(?s)asleep.*asleep")
        if is_ctrl_c:
            os.killpg(screen.process.pid, signal.SIGINT)
        else:
            screen.process.terminate()
        assert screen.wait() == 130
    assert "Traceback" not in screen.shown


@pytest.mark.slow
def test_a_bot_with_a_bare_except_cannot_swallow_ctrl_c(tmp_path):
    (tmp_path / "deaf.py").write_text(
        "import time\n"
        "def bot(view, rng):\n"
        "    try:\n"
        "        print('asleep', flush=True)\n"
        # In short naps: Python misses a signal that comes just as a sleep starts, until it ends.
        "        while True: time.sleep(0.01)\n"
        "    except:\n"
        "        return view.legal_moves[0]\n"
    )
    command = [*COMMAND, "simulate", "--bots", "deaf:bot", "random", "--records=games.jsonl"]
    with terminal(command, tmp_path, PYTHONDONTWRITEBYTECODE="1") as screen:
        screen.read_until("asleep")
        os.killpg(screen.process.pid, signal.SIGINT)
        assert screen.wait() == 130
    assert os.listdir(tmp_path) == ["deaf.py"]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_stderr_may_be_closed(tmp_path, jobs):
    (tmp_path / "chatty.py").write_text(
        "def bot(view, rng):\n    print('thinking')\n    return view.legal_moves[0]\n"
    )
    options = f"--bots chatty:bot random --games 4 --jobs {jobs} --json"
    command = ["sh", "-c", '"$@" 2>&-', "sh", *COMMAND, "simulate", *options.split()]
    assert json.loads(run_process(command, cwd=tmp_path).stdout)["games"] == 4
