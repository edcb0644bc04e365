"""The commands in a real pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support import COMMAND, PACKAGE, require
from unoadventure.engine import load_record

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

COLOR = re.compile(r"\x1b\[[0-9;]*m")
# -S hides every installed package, and so Rich.
PLAIN_INSTALL = [sys.executable, "-S", "-m", "unoadventure"]


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self.keyboard, self.shown = process, keyboard, ""

    def read_until(self, pattern):
        start = len(self.shown)
        while not (found := re.search(pattern, COLOR.sub("", self.shown[start:]))):
            assert select.select([self.keyboard], [], [], 60)[0], self.shown
            self.shown += os.read(self.keyboard, 65536).decode(errors="replace")
        return found

    def type(self, line):
        os.write(self.keyboard, f"{line}\n".encode())

    def wait(self):
        with suppress(OSError):  # Linux reports a closed terminal as an error.
            while select.select([self.keyboard], [], [], 60)[0] and (
                data := os.read(self.keyboard, 65536)
            ):
                self.shown += data.decode(errors="replace")
        return self.process.wait(60)


@contextmanager
def terminal(command, cwd, **variables):
    keyboard, device = os.openpty()
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    process = subprocess.Popen(
        command,
        stdin=device,
        stdout=device,
        stderr=device,
        cwd=cwd,
        env=inherited | {"TERM": "xterm-256color", "PYTHONPATH": str(PACKAGE.parent)} | variables,
        start_new_session=True,
        # A test run in the background would pass on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(device)
    try:
        yield Terminal(process, keyboard)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        os.close(keyboard)


def test_a_whole_game_by_following_the_hints_on_a_plain_install(tmp_path):
    with terminal([*PLAIN_INSTALL, "play", "--seed=1"], tmp_path) as screen:
        while screen.read_until(r"Your move.*> |won the round")[0] != "won the round":
            screen.type("hint")
            hint, is_forced = screen.read_until(r"(?s)Hint: (.*?)\r.*move( \(Enter.*)? > ").groups()
            screen.type("" if is_forced else hint)
        assert screen.wait() == 0
    assert not COLOR.search(screen.shown)


@pytest.mark.parametrize(("variables", "is_colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_rich_adds_colour_but_reads_no_markup(tmp_path, variables, is_colored):
    require("rich")
    command = [*COMMAND, "play", "--match", "--name", "[bold]x:smile:\x9b"]
    with terminal(command, tmp_path, **variables) as screen:
        screen.read_until(re.escape("[bold]x:smile:\\x9b") + "(?s:.*)Your move")
    assert bool(COLOR.search(screen.shown)) is is_colored


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_ctrl_c_or_a_hangup_saves_the_game(tmp_path, name):
    with terminal([*COMMAND, "play"], tmp_path) as screen:
        screen.read_until("Your move.*> ")
        # A signal that comes just as `input` starts to wait is noticed only with the next one.
        while not select.select([screen.keyboard], [], [], 0.5)[0]:
            screen.process.send_signal(signal.Signals[name])
        assert screen.wait() == 130
    assert "uno-save-1.json" in screen.shown.splitlines()[-1]
    assert load_record((tmp_path / "uno-save-1.json").read_bytes()).outcome is None


def test_more_signals_do_not_cut_the_save_short(run, monkeypatch):
    def hang_up(*arguments):
        os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr("builtins.input", hang_up)
    monkeypatch.setattr(os, "fsync", hang_up)
    result = run("play")
    assert result.status == 130
    assert load_record(Path(result.lines[-1].split()[-1]).read_bytes()).outcome is None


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


def test_poker_clears_the_screen_only_after_the_result_has_been_read(tmp_path):
    with terminal([*PLAIN_INSTALL, "poker"], tmp_path) as screen:
        screen.read_until("Replace which card.*> ")
        screen.type("0")
        screen.read_until("(?s)Balance.*Press Enter.*> ")
        assert screen.shown.count("\x1b[2J") == 1
        screen.type("")
        screen.read_until(r"\x1b\[2J")
