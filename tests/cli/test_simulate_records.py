"""`simulate --records`."""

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


def test_an_empty_file_and_earlier_records_are_replaced(run, file):
    file.touch()
    for games in (3, 2):
        assert run(*SIMULATE, f"--games={games}").status == 0
        assert len(games_in(file)) == games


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
