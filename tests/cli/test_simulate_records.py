"""`simulate --records`."""

import json

import pytest

from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Game
from unoadventure.simulation import played_games

SIMULATE = ["simulate", "--bots", "first", "random", "--seed=2", "--records=games.jsonl"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.jsonl"


def games_in(file):
    return [Game.from_json(line) for line in file.read_text().splitlines()]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_each_line_is_a_game_that_was_counted(run, file, jobs):
    result = run(*SIMULATE, "--games=20", f"--jobs={jobs}")
    expected = played_games({"first": first_bot, "random": random_bot}, 20, seed=2)
    assert [game.to_json() for game in games_in(file)] == [game.to_json() for game in expected]
    assert "games: 20," in result.out


@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_earlier_records_are_kept_under_another_name(run, file, command):
    options = [command, *SIMULATE[1:], "--json"]
    run(*options, "--games=3")
    for games, copy in (2, "games.jsonl.1.bak"), (1, "games.jsonl.2.bak"):
        before = file.read_bytes()
        result = run(*options, f"--games={games}")
        assert result.err == f"The old file is kept as {copy}\n"
        assert json.loads(result.out)["games"] == len(games_in(file)) == games
        assert file.with_name(copy).read_bytes() == before
    assert len(games_in(file.with_name("games.jsonl.1.bak"))) == 3


def test_no_copy_is_kept_of_an_empty_file_or_of_the_same_games(run, file):
    file.touch()
    for _ in range(2):
        assert run(*SIMULATE, "--games=2").err == ""
        assert (len(games_in(file)), list(file.parent.iterdir())) == (2, [file])


@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_a_bot_that_fails_in_its_first_game_loses_no_earlier_records(run, file, command):
    run(*SIMULATE, "--games=3")
    before = file.read_bytes()
    file.with_name("crashing.py").write_text("def bot(view, rng):\n    return 1 / 0\n")
    result = run(command, "--bots", "crashing:bot", "random", "--records=games.jsonl")
    assert (result.status, len(games_in(file))) == (2, 1)
    assert "The old file is kept as games.jsonl.1.bak" in result.err
    assert file.with_name("games.jsonl.1.bak").read_bytes() == before


@pytest.mark.parametrize("content", ["Shopping\n", '{"moves": []}\n', Game(2).to_json()])
@pytest.mark.parametrize("after_records", [False, True])
def test_a_file_that_holds_something_else_is_left_alone(run, file, content, after_records):
    if after_records:
        run(*SIMULATE, "--games=1")
        content = file.read_text() + content
    file.write_text(content)
    assert run(*SIMULATE, f"--games={10**15}").is_refusal("holds something else")
    assert file.read_text() == content


def test_a_refused_run_leaves_earlier_records_alone(run, file):
    run(*SIMULATE, "--games=1")
    before = file.read_text()
    assert run(*SIMULATE, "--rule=hand_size=90").is_refusal("too small")
    assert (file.read_text(), list(file.parent.iterdir())) == (before, [file])


def test_a_missing_folder_is_refused_before_any_game(run):
    assert run("simulate", f"--games={10**15}", "--records=no/such").is_refusal("cannot save to")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_the_game_in_which_a_bot_fails_is_the_last(run, file, jobs, monkeypatch):
    monkeypatch.syspath_prepend(file.parent)
    (file.parent / "greedy.py").write_text(
        "from unoadventure.bots import first_bot\n"
        "def bot(view, rng):\n"
        "    return 1 / 0 if len(view.hand) > 13 else first_bot(view, rng)\n"
    )
    options = f"--bots greedy:bot random --seed 2 --records games.jsonl --jobs {jobs}"
    result = run("simulate", *options.split())
    *finished, failed = games_in(file)
    assert result.status == 2
    assert f"in game {len(finished)} of seed 2, greedy:bot in seat" in result.err
    assert "That game is the last in games.jsonl" in result.err
    assert [game.meta["number"] for game in finished] == list(range(failed.meta["number"]))
    assert len(failed.hands[failed.meta["bots"].index("greedy:bot")]) > 13
