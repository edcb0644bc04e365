"""Standard streams in every state that a shell may hand them over in."""

import os
import subprocess
import sys

import pytest

from tests.support import COMMAND, require, run_process
from unoadventure._common.text import printable, shortened, width_of
from unoadventure.cli.terminal.console import command_line

needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs sh, to close a stream")


def piped(typed, cwd, command="poker"):
    command = [*COMMAND, command, "--seed=1"]
    return subprocess.run(command, input=typed, capture_output=True, cwd=cwd, timeout=300)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-8", "\r")])
@pytest.mark.slow
def test_piped_utf_8_is_read_with_a_mark_and_with_any_line_end(tmp_path, encoding, line_end):
    output = piped(line_end.join("201").encode(encoding), tmp_path).stdout
    assert output.count(b"Balance") == 3
    assert b"is not a number" not in output


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.slow
def test_another_encoding_is_refused_as_that_and_the_game_is_saved(tmp_path, encoding):
    result = piped("draw\nsave café.json\n".encode(encoding), tmp_path, "play")
    assert (result.returncode, os.listdir(tmp_path)) == (2, ["uno-save-1.json"])
    assert b"not UTF-8" in result.stderr


@pytest.mark.slow
def test_piped_utf_8_is_read_as_such_where_python_expects_another_encoding(tmp_path):
    typed = "save partie é.json\nquit\n"
    result = run_process([*COMMAND, "play"], stdin=typed, cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert (result.returncode, os.listdir(tmp_path)) == (0, ["partie é.json"])


@pytest.mark.parametrize("before", [[], ["draw"], ["Cx"]], ids=["first", "later", "for a colour"])
def test_a_line_without_end_is_refused_and_the_game_is_saved(run, tmp_path, before):
    result = run("play", "--seed=3", typed=[*before, "\0" * 10_000_000, "quit"])
    assert result.is_refusal("at most 5,000 characters")
    assert os.listdir(tmp_path) == ["uno-save-1.json"]


def test_a_line_at_the_limit_is_read(run):
    assert "Balance" in run("poker", typed=["0".rjust(5_000)]).out


@pytest.mark.slow
def test_the_first_prompt_is_shown_before_any_input_has_come():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "poker"], **pipes) as process:
        shown = b""
        while not shown.endswith(b"> "):
            shown += process.stdout.read(1) or pytest.fail("it ended without a prompt")
        assert b"Balance" in process.communicate(b"0\n", timeout=60)[0]


@pytest.mark.slow
def test_columns_0_does_not_blank_the_screen():
    require("rich")
    result = run_process([*COMMAND, "poker"], COLUMNS="0", FORCE_COLOR="1", TERM="xterm")
    assert "Computer (total" in result.stdout
    assert "\x1b[" in result.stdout


@pytest.mark.parametrize("force_color", ["", "1"])
@pytest.mark.slow
def test_a_closed_pipe_is_no_error(force_color):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [*COMMAND, "poker"],
        stdin=subprocess.DEVNULL,
        stdout=writing,
        stderr=subprocess.PIPE,
        env=os.environ | {"FORCE_COLOR": force_color, "TERM": "xterm"},
        timeout=300,
    )
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


def test_on_windows_a_closed_pipe_can_be_an_invalid_argument(run, monkeypatch):
    def write_to_a_closed_pipe(*arguments, **options):
        raise OSError(22, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr("builtins.print", write_to_a_closed_pipe)
        patch.setattr(sys, "platform", "linux")
        assert run("demo").status == 2
        patch.setattr(sys, "platform", "win32")
        assert run("demo").status == 0


@needs_a_shell
@pytest.mark.parametrize(
    ("words", "closed"),
    [("play", "0<&-"), ("play", "1>&-"), ("play", "2>&-"), ("simulate --games=2", "0<&- 1>&-")],
)
@pytest.mark.slow
def test_a_closed_stream_crashes_nothing(tmp_path, words, closed):
    result = run_process(["sh", "-c", f'"$@" {words} {closed}', "sh", *COMMAND], cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("山田\u3000太郎", 10),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", 6),
        ("Mary\xa0Jo", 7),
        ("\U0001f680", 2),
        ("\u1100\u1175\u11b7", 2),  # One syllable in three parts, as macOS writes it.
        ("Zoe\u0308", 3),
    ],
)
def test_ordinary_names_are_printed_as_they_are(name, columns):
    assert (printable(name), width_of(name)) == (name, columns)


def test_what_could_control_or_reorder_the_terminal_is_spelled_out():
    assert printable("\x1b[2J\x9b\u202e\n") == r"\x1b[2J\x9b\u202e\n"


def test_a_long_text_is_cut_by_columns():
    assert [shortened(text, 6) for text in ("Robert", "Roberta", "山田太郎")] == [
        "Robert",
        "Robe..",
        "山田..",
    ]


@pytest.mark.parametrize(
    ("platform", "quoted"), [("linux", "play 'My Game.json'"), ("win32", 'play "My Game.json"')]
)
def test_a_command_is_quoted_for_the_users_shell(monkeypatch, platform, quoted):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_line("play", "My Game.json") == quoted
