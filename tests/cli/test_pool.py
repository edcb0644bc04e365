"""The processes behind `--jobs`, on every system.

A command's output ends only with its last process. So a worker that is left behind gets to say so.
"""

import sys

import pytest

from tests.support import COMMAND, run_process

pytestmark = pytest.mark.slow

# Ctrl-C comes from a thread, as it does on Windows, where it wakes no thread that waits.
STUCK_UNTIL_CTRL_C = """
import glob, signal, sys, threading, time
from unoadventure.cli import main

def press_ctrl_c():
    while len(glob.glob("stuck-*")) < 2:
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press_ctrl_c, daemon=True).start()
sys.exit(main("simulate --bots bots:stuck random --jobs 2 --records games.jsonl".split()))
"""
BOTS = """
import multiprocessing, os, signal, time

def stuck(view, rng):
    open(f"stuck-{os.getpid()}", "w").close()
    time.sleep(60)
    print("left behind", flush=True)
    os._exit(1)

def kills_the_parent(view, rng):
    os.kill(multiprocessing.parent_process().pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    stuck(view, rng)

def dies(view, rng):
    os._exit(3)
"""
# The first worker to start gets on with it, and the other never gets as far as its pipe.
ONE_WORKER_NEVER_STARTS = """
import multiprocessing, time

if multiprocessing.current_process().name == "Process-2":
    time.sleep(60)
    print("left behind", flush=True)

if __name__ == "__main__":
    from unoadventure.cli.pool import workers

    multiprocessing.set_start_method("spawn")
    try:
        with workers(2) as pool:
            failing, waiting = pool.submit(int, "x"), pool.submit(len, bytes(10_000_000))
            failing.result()
    except ValueError:
        print("stopped")
"""
STOPPED_AMONG_LARGE_RESULTS = """
import multiprocessing
from unoadventure.cli.pool import workers

for _ in range(5):
    try:
        with workers(2) as pool:
            results = [pool.submit(bytes, 3_000_000) for _ in range(8)]
            results[0].result()
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        print(multiprocessing.active_children())
"""
# Each worker sends itself a Ctrl-C while it is still importing the program.
CTRL_C_WHILE_STARTING = """
import multiprocessing, os, signal, sys

if __name__ == "__main__":
    from unoadventure.cli.pool import workers

    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    with workers(2) as pool:
        print(*pool.map(abs, [-1, -2]))
else:
    os.kill(os.getpid(), signal.SIGINT)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path


def test_ctrl_c_stops_workers_whose_bots_are_stuck(folder):
    result = run_process([sys.executable, "-c", STUCK_UNTIL_CTRL_C], cwd=folder)
    assert (result.returncode, result.stderr) == (130, "")
    assert not (folder / "games.jsonl").exists()


def test_the_workers_end_when_their_parent_is_killed_outright(folder):
    options = "--bots bots:kills_the_parent random --games 1 --jobs 3"
    result = run_process([*COMMAND, "simulate", *options.split()], cwd=folder)
    assert result.returncode not in (0, 2)
    assert "left behind" not in result.stderr


def test_an_error_stops_a_worker_that_is_still_starting(tmp_path):
    (tmp_path / "program.py").write_text(ONE_WORKER_NEVER_STARTS)
    result = run_process([sys.executable, "program.py"], cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("stopped\n", "")


def test_a_worker_that_dies_is_reported(folder):
    command = [*COMMAND, "simulate", "--bots", "bots:dies", "random", "--jobs=2"]
    result = run_process(command, cwd=folder)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "a worker's process has ended" in result.stderr


def test_the_pool_can_be_stopped_while_a_worker_sends_a_result():
    result = run_process([sys.executable, "-c", STOPPED_AMONG_LARGE_RESULTS])
    assert (result.stdout, result.stderr) == ("[]\n" * 5, "")


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself a real Ctrl-C")
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_worker_that_is_still_starting_does_not_hear_ctrl_c(tmp_path, method):
    (tmp_path / "program.py").write_text(CTRL_C_WHILE_STARTING)
    result = run_process([sys.executable, "program.py", method], cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("1 2\n", "")
