import json

import pytest

from tests.cli.test_simulate import as_json
from unoadventure.bots import first_bot, random_bot, strong_bot
from unoadventure.engine import Rules
from unoadventure.simulation import tournament


def test_it_prints_the_librarys_standings(run):
    bots = {"strong": strong_bot, "first": first_bot, "random": random_bot}
    result = run("tournament", "--games=6", "--seed=2")
    assert (result.out, result.err) == (f"{tournament(bots, 6, seed=2)}\n", "")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_json_is_the_same_for_any_jobs(run, jobs):
    options = f"--bots random first random --games 9 --seed 2 --rules duel --json --jobs {jobs}"
    result = run("tournament", *options.split())
    bots = {"random #1": random_bot, "first": first_bot, "random #2": random_bot}
    expected = tournament(bots, 9, rules=Rules.preset("duel"), seed=2)
    assert json.loads(result.out) == as_json(expected)


def test_records_hold_every_pairs_games_under_numbers_of_their_own(run, tmp_path):
    run("tournament", "--games=1", "--records=games.jsonl")
    lines = (tmp_path / "games.jsonl").read_text().splitlines()
    metas = [json.loads(line)["meta"] for line in lines]
    assert [(meta["number"], sorted(meta["bots"])) for meta in metas] == [
        (0, ["first", "strong"]),
        (1, ["random", "strong"]),
        (2, ["first", "random"]),
    ]


def test_one_bot_is_refused(run):
    assert run("tournament", "--bots", "first").is_refusal("from 2 to 1000, not 1")
