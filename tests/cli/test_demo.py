import os
import re
import subprocess

import pytest

from tests.support import COMMAND, run_process

SHORT_DECK = "Y1 R9 YSkip R9 YPickTwo R9 Joker0 R9 BReverse R9 B2 R9 B3 R9 G1 G2 G3 G4 G5 G6"


def test_the_bare_command_plays_the_default_game(run):
    result = run()
    assert result.status == 0
    assert "Charlie wins after 63 turns." in result.lines
    points = re.findall(r"^(\w+): (\d+) points", result.out, re.MULTILINE)
    assert points == [("Alice", "42"), ("Bob", "90"), ("Charlie", "0")]
    assert run("demo").out == result.out


def test_a_given_deck_is_told_turn_by_turn(run):
    lines = run("demo", "Alice", "Bob", "--deck", SHORT_DECK).lines
    assert [line.strip() for line in lines[4:14]] == [
        "1. Alice plays Y1",
        "2. Bob draws G1",
        "3. Alice plays YSkip; Bob is skipped",
        "4. Alice plays YPickTwo; Bob draws G2 G3 and is skipped",
        "5. Alice plays Joker0 and picks blue; Bob is skipped",
        "6. Alice plays BReverse; the order is reversed",
        "7. Bob draws G4",
        "8. Alice plays B2",
        "9. Bob plays G2",
        "10. Alice draws G5",
    ]


def test_a_deck_is_read_in_any_case_and_with_any_separator(run):
    typed = "\ufeff" + SHORT_DECK.upper().replace(" ", ",", 3).replace(" ", ",\r\n", 3).replace(
        "Y", "y"
    )
    plain = run("demo", "Alice", "Bob", "--deck", SHORT_DECK)
    assert run("demo", "Alice", "Bob", "--deck", typed) == plain


def test_each_seed_has_its_own_game(run):
    games = [run("demo", "--seed", seed).out for seed in (7, 7, -7, 0)]
    assert games[0] == games[1]
    assert len({*games, run().out}) == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["demo", "Alice"], "at least 2 players"),
        (["demo", *"abcdefghijklmnop"], "16 players"),
        (["demo", "--deck", "G7 Z9"], "card 2 of the deck, 'Z9'"),
        (["demo", "--deck", "G7 R1"], "the deck has 2"),
        (["demo", "--deck", ""], "the deck has 0"),
        (["demo", "--deck", "R1 " * 21], "cannot end"),
        (["demo", "--seed", "x"], "--seed"),
        (["demo", "--seed", "1", "--deck", "G7"], "not allowed with"),
        (["dance"], "invalid choice"),
    ],
)
def test_bad_input_is_refused_in_one_line(run, arguments, cause):
    assert run(*arguments).is_refusal(cause)


def test_a_name_stays_text(run):
    assert "\\x1b[2JAlice is dealt" in run("demo", "\x1b[2JAlice", "Bob").out


@pytest.mark.slow
def test_an_accented_name_survives_an_ascii_terminal():
    result = run_process([*COMMAND, "demo", "é", "Bob"], PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stdout[:13]) == (0, "\\xe9 is dealt")


@pytest.mark.parametrize(
    ("option", "pattern"), [("--help", r"(?s).*demo.*"), ("--version", r"unoadventure \d\S+\n")]
)
def test_help_and_version(run, capsys, option, pattern):
    with pytest.raises(SystemExit, match="0"):
        run(option)
    assert re.fullmatch(pattern, capsys.readouterr().out)


@pytest.mark.parametrize("command", ["demo", "play", "poker"])
@pytest.mark.slow
def test_a_closed_pipe_ends_a_command_quietly(command, tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    with subprocess.Popen([*COMMAND, command], cwd=tmp_path, env=buffered, **pipes) as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")
