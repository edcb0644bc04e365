"""The commands in a real pseudo-terminal."""

import os
import re
import select
import shlex
import signal
from pathlib import Path

import pytest

from tests.cli.pseudo_terminal import COLOR, PLAIN_INSTALL, needs_a_terminal, terminal
from tests.support import COMMAND, require, run_process
from unoadventure.engine import load_record

pytestmark = needs_a_terminal


@pytest.mark.slow
def test_a_whole_game_by_following_the_hints_on_a_plain_install(tmp_path):
    with terminal([*PLAIN_INSTALL, "play", "--seed=1", "--pace=0"], tmp_path) as screen:
        while screen.read_until(r"Your move.*> |won the round")[0] != "won the round":
            screen.type("hint")
            hint, is_forced = screen.read_until(r"(?s)Hint: (.*?)\r.*move( \(Enter.*)? > ").groups()
            screen.type("" if is_forced else hint)
        screen.type("no")  # To the offer of a save.
        assert screen.wait() == 0
    assert not COLOR.search(screen.shown)


@pytest.mark.parametrize(("variables", "is_colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
@pytest.mark.slow
def test_rich_adds_colour_but_reads_no_markup(tmp_path, variables, is_colored):
    require("rich")
    command = [*COMMAND, "play", "--match", "--name", "[bold]x:smile:\x9b"]
    with terminal(command, tmp_path, **variables) as screen:
        screen.read_until(re.escape("[bold]x:smile:\\x9b") + "(?s:.*)Your move")
    assert bool(COLOR.search(screen.shown)) is is_colored


@pytest.mark.parametrize("name", ["SIGINT", "SIGQUIT", "SIGHUP", "SIGTERM"])
@pytest.mark.slow
def test_ctrl_c_or_a_hangup_saves_the_game(tmp_path, name):
    with terminal([*COMMAND, "play"], tmp_path) as screen:
        screen.read_until("Your move.*> ")
        # A signal that comes just as `input` starts to wait is noticed only with the next one.
        for _ in range(300):
            screen.process.send_signal(signal.Signals[name])
            if select.select([screen.keyboard], [], [], 0.1)[0]:
                break
        assert screen.wait() == 130
    assert "uno-save-1.json" in screen.shown.splitlines()[-1]
    assert load_record((tmp_path / "uno-save-1.json").read_bytes()).outcome is None


@pytest.mark.slow
def test_the_rescue_command_works_where_the_script_is_not_on_the_path(tmp_path):
    command = [*COMMAND, "play"]
    for _ in range(2):
        last_line = run_process(command, cwd=tmp_path, PATH="").stdout.splitlines()[-1]
        command = shlex.split(last_line.removeprefix("Saved. To go on:"))
    assert command == [*COMMAND, "play", "--resume", "uno-save-2.json"]


def test_more_signals_do_not_cut_the_save_short(run, monkeypatch):
    def hang_up(*arguments):
        os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr("builtins.input", hang_up)
    monkeypatch.setattr(os, "fsync", hang_up)
    result = run("play", columns=80)
    assert result.status == 130
    assert load_record(Path(result.lines[-1].split()[-1]).read_bytes()).outcome is None


@pytest.mark.slow
def test_poker_clears_the_screen_only_after_the_result_has_been_read(tmp_path):
    with terminal([*PLAIN_INSTALL, "poker"], tmp_path) as screen:
        screen.read_until("Replace which card.*> ")
        screen.type("0")
        screen.read_until("(?s)Balance.*Press Enter.*> ")
        for typed, reply in (("help", "A flush"), ("what", "does not deal")):
            screen.type(typed)
            screen.read_until(f"(?s){reply}.*Press Enter.*> ")
        assert screen.shown.count("\x1b[2J") == 1
        screen.type("")
        screen.read_until(r"\x1b\[2J")


@pytest.mark.slow
def test_poker_is_white_on_blue(tmp_path):
    require("rich")
    with terminal([*COMMAND, "poker"], tmp_path) as screen:
        screen.read_until("Replace which card.*> ")
    white_on_blue, reset = "\x1b[38;5;231;48;5;19m", "\x1b[0m"
    shown = screen.shown.replace(reset + white_on_blue, "")  # Rich 13.0 styles each word anew.
    assert f"{white_on_blue}{'You have $10.':<79}{reset}" in shown
