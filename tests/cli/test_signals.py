import contextlib
import signal
import sys

import pytest

from tests.support import run_process, run_python
from unoadventure.cli.terminal.signals import (
    ctrl_c_put_off,
    raise_if_stopped,
    stopping_once,
    stopping_only_when_asked,
)

SWALLOWED_FOR_EVER = """
import itertools, signal
from unoadventure.cli.terminal import signals

signals.monotonic = itertools.count().__next__  # Each signal comes a second after the last.
with signals.stopping_once(lambda: print("last act")):
    for number in range(1, 6):
        print(number)
        try:
            signal.raise_signal(signal.SIGTERM)
        except BaseException:
            print("swallowed")
"""
# A `Condition` takes its lock in Python code, where an exception leaves it held.
STOPPED_HOLDING_A_LOCK = """
import faulthandler, itertools, os, signal, sys, threading
from unoadventure.cli import main

def stop_at_that_lock(frame, event, _):
    if event == "c_return" and frame.f_code is threading.Condition.__enter__.__code__:
        if os.getpid() == parent and next(locks) == int(sys.argv[1]):
            signal.raise_signal(signal.SIGTERM)

parent, locks = os.getpid(), itertools.count(1)
faulthandler.dump_traceback_later(30, exit=True)
sys.setprofile(stop_at_that_lock)
sys.exit(main(sys.argv[2:]))
"""


def test_a_stop_that_was_swallowed_is_raised_again_but_only_inside_its_block():
    with stopping_once():
        raise_if_stopped()
        with contextlib.suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt):
            raise_if_stopped()
    raise_if_stopped()


@pytest.mark.slow
def test_a_signal_two_seconds_after_the_first_ends_the_process():
    result = run_python(SWALLOWED_FOR_EVER)
    assert result.stdout.splitlines() == ["1", "swallowed", "2", "3", "last act"]
    assert result.returncode == 130


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot put off a signal")
def test_a_ctrl_c_that_is_put_off_comes_at_the_end_of_the_block():
    steps = []
    before = signal.signal(signal.SIGINT, lambda *_: steps.append("Ctrl-C"))
    with ctrl_c_put_off():
        signal.raise_signal(signal.SIGINT)
        steps.append("block")
    signal.signal(signal.SIGINT, before)
    assert steps == ["block", "Ctrl-C"]


def test_a_stop_can_be_held_back_to_the_end_of_a_block():
    steps = []
    with stopping_once(), contextlib.suppress(KeyboardInterrupt):
        with stopping_only_when_asked():
            signal.raise_signal(signal.SIGTERM)
            steps.append("inside")
        steps.append("after")
    assert steps == ["inside"]


@pytest.mark.parametrize(
    "command",  # Each hands out at least 8 tasks, and each task takes a lock.
    ["simulate --bots stuck:bot random --jobs 2", "check --jobs 2" + " stuck.py" * 8],
    ids=["simulate", "check"],
)
@pytest.mark.parametrize("lock", [1, 2, 3, 5, 8])
@pytest.mark.slow
def test_a_stop_just_after_a_lock_is_taken_ends_the_command(tmp_path, command, lock):
    (tmp_path / "stuck.py").write_text("import time\ndef bot(view, rng):\n    time.sleep(3600)\n")
    program = [sys.executable, "-c", STOPPED_HOLDING_A_LOCK, str(lock), *command.split()]
    result = run_process(program, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (130, "")
