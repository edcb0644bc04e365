import dataclasses
import json
import signal
from contextlib import suppress

import pytest

from tests.support import COMMAND, run_process
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Rules
from unoadventure.simulation import simulate


def as_json(report):
    return json.loads(json.dumps(dataclasses.asdict(report)))


def test_json_is_the_librarys_report_under_classic(run):
    result = run("simulate", "--bots", "first", "random", "--games=40", "--seed=2", "--json")
    assert json.loads(result.out) == as_json(simulate([first_bot, random_bot], 40, seed=2))
    fields = "games seed wins win_rates intervals mean_moves unfinished mean_scores"
    assert (list(json.loads(result.out)), result.err) == (fields.split(), "")


def test_the_table_has_rates_intervals_and_bars(run):
    sudden_death = ["--rule", "deck=R1 R1 R1", "--rule", "hand_size=1"]
    result = run("simulate", "--bots", "first", "random", "--games=100", *sudden_death)
    assert result.lines[1] == "first          50     50.0%    40.4% to 59.6%  ##########.........."


def test_no_mercy_in_teams(run):
    options = "--bots first random random random --rules no_mercy --rule teams=2 --games 12 --json"
    report = json.loads(run("simulate", *options.split()).out)
    assert report["wins"][:2] == report["wins"][2:]
    assert sum(report["wins"][:2]) + report["unfinished"] == 12


@pytest.mark.slow
def test_a_users_chatty_bot_on_two_processes(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from unoadventure.bots import first_bot\n"
        "print('loading')\n"
        "def bot(view, rng):\n"
        "    print('thinking')\n"
        "    return first_bot(view, rng)\n"
    )
    options = "--bots mine:bot random --games 20 --seed 2 --rules duel --rule stacking=on --jobs 2"
    command = [*COMMAND, "simulate", *options.split(), "--json"]
    result = run_process(command, cwd=tmp_path, PYTHONSAFEPATH="1")
    rules = Rules.preset("duel", stacking=True)
    assert json.loads(result.stdout) == as_json(
        simulate([first_bot, random_bot], 20, rules=rules, seed=2)
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--bots", "strong"], "from 2 to 15, not 1"),
        (["--bots", "strong", "wise"], "unknown bot 'wise'"),
        (["--games", "0"], "--games"),
        (["--games", "9" * 400], "--games: must be at most"),
        (["--jobs", "-1"], "--jobs"),
        (["--rule", "stackng=true"], "stacking"),
    ],
)
def test_bad_options_are_refused_in_one_line(run, arguments, cause):
    assert run("simulate", *arguments).is_refusal(cause)


def test_a_ctrl_c_that_was_dropped_still_stops_the_run(run, monkeypatch):
    def drop_a_signal(*arguments, **options):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        return simulate(*arguments, **options)

    monkeypatch.setattr("unoadventure.cli.commands.simulate.simulate", drop_a_signal)
    result = run("simulate", "--games=2")
    assert (result.status, result.out) == (130, "")
