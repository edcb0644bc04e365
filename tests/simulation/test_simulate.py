import dataclasses
import multiprocessing
import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from tests.engine.helpers import OWN_DECK
from tests.support import require
from unoadventure import UnoException
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Rules
from unoadventure.simulation import simulate
from unoadventure.simulation.report import wilson_interval

BOTS = [first_bot, random_bot, random_bot]
RULES = Rules(deck=OWN_DECK, jump_in=True)
# Whoever moves first goes out at once.
SUDDEN_DEATH = Rules(deck="R1 " * 9, hand_size=1)


class AwkwardError(Exception):
    def __init__(self, one, two):
        super().__init__(f"{one} {two}")


def broken_bot(view, rng):
    raise AwkwardError("no", "good")


def always_draws(view, rng):
    return view.legal_moves[-1]


def process_pool(size):
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def expected():
    return simulate(BOTS, 150, rules=RULES, seed=3)


def test_no_bot_moves_first_more_often():
    report = simulate(BOTS, 99, rules=SUDDEN_DEATH)
    assert (report.games, report.wins, report.mean_moves, report.unfinished) == (
        99,
        (33,) * 3,
        1,
        0,
    )
    assert report.win_rates == (1 / 3,) * 3


def test_seats_rotate():
    seats = Counter()

    def noting(view, rng):
        seats[view.seat] += 1
        return random_bot(view, rng)

    simulate([noting, random_bot, random_bot], 3, seed=1)
    assert set(seats) == {0, 1, 2}


def test_wins_are_in_the_order_of_the_bots():
    rules = Rules(deck="R1 " * 12, hand_size=1)
    assert simulate([always_draws, first_bot, always_draws], 30, rules=rules).wins == (0, 30, 0)


def test_games_that_nobody_wins_are_unfinished():
    blocked = Rules(deck="R1 R1", hand_size=1, opening="yellow_zero")
    assert simulate(BOTS[:2], 4, rules=blocked).unfinished == 4
    endless = Rules(deck="R1 " * 9, hand_size=3, drawn_card="must_play")
    report = simulate([always_draws] * 2, 1, rules=endless)
    assert (report.wins, report.unfinished, report.mean_moves) == ((0, 0), 1, 10_000)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_intervals_match_the_textbook(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=5e-5)


def test_a_report_is_a_frozen_value_and_prints_as_a_table():
    report = simulate(BOTS[:2], 100, rules=SUDDEN_DEATH, seed=4)
    assert str(pickle.loads(pickle.dumps(report))).splitlines() == [
        "bot              wins  win rate      95% interval",
        "first_bot          50     50.0%    40.4% to 59.6%",
        "random_bot         50     50.0%    40.4% to 59.6%",
        "games: 100, unfinished: 0, moves a game: 1.0, seed: 4",
    ]
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.games = 1


def test_the_reported_seed_repeats_the_run():
    report = simulate(BOTS, 20)
    assert simulate(BOTS, 20, seed=report.seed) == report
    assert simulate(BOTS, 20, seed=7).mean_moves != simulate(BOTS, 20, seed=-7).mean_moves


def test_progress_counts_up_to_the_number_of_games():
    done = []
    simulate(BOTS, 101, rules=SUDDEN_DEATH, progress=done.append)
    assert done == sorted(set(done))
    assert len(done) > 1
    assert done[-1] == 101


@pytest.mark.parametrize(
    "make", [lambda: process_pool(1), lambda: process_pool(3), ThreadPoolExecutor]
)
def test_an_executor_gives_the_same_report(make, expected):
    with make() as executor:
        assert simulate(BOTS, 150, rules=RULES, seed=3, executor=executor) == expected


def test_a_dask_cluster_gives_the_same_report_even_after_a_cancelled_run(expected):
    require("distributed")
    from distributed import Client, LocalCluster

    def interrupt(done):
        raise KeyboardInterrupt

    bots = [lambda view, rng: first_bot(view, rng), *BOTS[1:]]
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        options = {"rules": RULES, "seed": 3, "executor": client.get_executor()}
        with pytest.raises(KeyboardInterrupt):
            simulate(bots, 150, progress=interrupt, **options)
        assert simulate(bots, 150, **options) == expected


def test_errors_come_back_from_a_pool_and_leave_it_working():
    with process_pool(1) as pool:
        with pytest.raises(UnoException, match="the bot <lambda> cannot be sent to a worker"):
            simulate([random_bot, lambda view, rng: None], 50, executor=pool)
        with pytest.raises(
            UnoException, match=r"game 0 of seed 1, broken_bot in seat 1 raised Awk"
        ):
            simulate([random_bot, broken_bot], 50, seed=1, executor=pool)
        assert simulate(BOTS, 3, rules=SUDDEN_DEATH, executor=pool).wins == (1, 1, 1)


def test_a_lambda_is_not_blamed_for_a_closed_executor():
    executor = ThreadPoolExecutor()
    executor.shutdown()
    with pytest.raises(UnoException, match="check that the executor is running"):
        simulate([random_bot, lambda view, rng: None], 4, executor=executor)


def test_only_so_much_work_is_out_at_once_and_it_is_cancelled_on_the_way_out():
    class Stalling(Executor):
        def __init__(self):
            self.futures = []

        def submit(self, work, *arguments):
            self.futures.append(Future())
            if len(self.futures) <= 2:
                self.futures[-1].set_result(work(*arguments))
            return self.futures[-1]

    executor = Stalling()
    with pytest.raises(ZeroDivisionError):
        simulate(BOTS, 10**12, rules=SUDDEN_DEATH, executor=executor, progress=lambda _: 1 / 0)
    assert 2 < len(executor.futures) < 300
    assert all(future.cancelled() for future in executor.futures[2:])


@pytest.mark.parametrize(
    ("bots", "games", "options", "cause"),
    [
        (BOTS, 0, {}, "games must be at least 1"),
        (BOTS, 1e3, {}, "whole number"),
        ([random_bot], 1, {}, "bots must be from 2 to 10, not 1"),
        ([random_bot] * 11, 1, {}, "bots must be from 2 to 10, not 11"),
        ([random_bot, None], 1, {}, "None is not a bot"),
        (BOTS, 1, {"rules": "simple"}, "not a Rules"),
        (BOTS, 1, {"rules": Rules(deck="R1")}, "too small"),
        (BOTS, 1, {"executor": 4}, "not a concurrent.futures.Executor"),
        (BOTS, 1, {"progress": True}, "progress must be a function"),
    ],
)
def test_bad_input_is_refused(bots, games, options, cause):
    with pytest.raises(UnoException, match=cause):
        simulate(bots, games, **options)
