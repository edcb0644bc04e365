import dataclasses
import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from tests.simulation.helpers import (
    BOTS,
    RULES,
    SUDDEN_DEATH,
    always_draws,
    broken_bot,
)
from tests.support import require
from unoadventure import UnoException
from unoadventure._common.bots import told_apart
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Rules
from unoadventure.simulation import played_games, simulate
from unoadventure.simulation.estimates import wilson_interval


@pytest.fixture(scope="module")
def expected():
    return simulate(BOTS, 70, rules=RULES, seed=3)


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


def seatings(count, games, **options):
    bots = {str(number): first_bot for number in range(count)}
    rules = Rules(deck="R1 " * 20, hand_size=1, **options)
    return [
        [*map(int, game.meta["bots"])] for game in played_games(bots, games, rules=rules, seed=1)
    ]


@pytest.mark.parametrize(("count", "teams"), [(3, 0), (4, 0), (15, 0), (4, 2), (6, 3), (3, 3)])
def test_each_bot_has_each_seat_once_in_a_rotation_and_keeps_its_partners(count, teams):
    tables = seatings(count, 5 * count, teams=teams)
    for start in range(0, len(tables), count):
        for in_one_seat in zip(*tables[start : start + count], strict=True):
            assert sorted(in_one_seat) == list(range(count))
    for table in tables:
        assert all(len({bot % teams for bot in table[team::teams]}) == 1 for team in range(teams))


@pytest.mark.parametrize(("count", "teams"), [(3, 0), (5, 0), (4, 2), (6, 3)])
@pytest.mark.slow
def test_each_rival_is_as_likely_to_sit_after_a_bot(count, teams):
    tables = seatings(count, 400 * count, teams=teams)[::count]
    after = Counter(table[(table.index(0) + 1) % count] for table in tables)
    rivals = [bot for bot in range(1, count) if not teams or bot % teams]
    assert sorted(after) == rivals
    assert all(abs(times - 400 / len(rivals)) < 35 for times in after.values())  # 3.5 sigma


def test_identical_bots_tie_beside_one_that_hands_every_game_to_its_neighbour():
    """In a fixed order the bot after it would win two games in three, and the other one."""
    report = simulate([always_draws, first_bot, first_bot], 900, rules=SUDDEN_DEATH, seed=1)
    assert report.wins[0] == 0
    assert all(low < 0.5 < high for low, high in report.intervals[1:])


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


def test_mean_scores_are_the_points_won_in_an_average_game():
    # The winner scores the other's 5 and the 5 that it has drawn, if it has had a turn.
    rules = Rules(deck="R5 " * 9, hand_size=1)
    assert simulate([first_bot, always_draws], 4, rules=rules).mean_scores == ((5 + 10) / 2, 0)


def test_partners_stay_partners_as_the_bots_move_round():
    games = []
    bots = dict.fromkeys("abcdef", first_bot)
    simulate(bots, 6, rules=Rules(deck="R1 " * 9, hand_size=1, teams=3), on_game=games.append)
    assert {game.meta["bots"][0] for game in games} == set(bots)
    for game in games:
        teams = {frozenset(game.meta["bots"][team::3]) for team in range(3)}
        assert teams == {frozenset("ad"), frozenset("be"), frozenset("cf")}


def test_a_win_and_its_score_count_for_each_partner():
    # Only the first bot ever plays. Its opponents hold a 5 each, and draw one for each turn that
    # comes before its own: none, one, one and two, as it moves round.
    rules = Rules(deck="R5 " * 12, hand_size=1, teams=2)
    report = simulate([first_bot, *[always_draws] * 3], 4, rules=rules)
    assert (report.wins, report.unfinished) == ((4, 0, 4, 0), 0)
    score = (10 + 15 + 15 + 20) / 4
    assert report.mean_scores == (score, 0, score, 0)


def test_to_outlast_the_others_is_a_win():
    rules = Rules(deck="R1 " * 30, hand_size=3, hand_limit=4)
    report = simulate([always_draws, first_bot, always_draws], 3, rules=rules)
    assert (report.wins, report.mean_scores) == ((0, 3, 0), (0, 2 * 250, 0))


def test_only_first_place_is_a_win_when_play_goes_on():
    report = simulate([first_bot] * 15, 15, rules=Rules(deck="R1 " * 16, hand_size=1, play_on=True))
    assert (report.wins, report.mean_moves) == ((1,) * 15, 14)


def test_each_card_of_a_run_is_a_move():
    # Whoever starts lays three 5s at once, and scores the other's three.
    report = simulate(BOTS[:2], 4, rules=Rules(deck="R5 " * 9, hand_size=3, multi_play="twins"))
    assert (report.wins, report.mean_moves, report.mean_scores) == ((2, 2), 3, (7.5, 7.5))


def test_the_tallies_under_deflect_are_those_of_the_final_hands():
    moves, deflections, games = [], [], []

    def noting(view, rng):
        moves.append(first_bot(view, rng))
        if view.decision == "penalty" and moves[-1].kind == "play":
            deflections.append(moves[-1])
        return moves[-1]

    rules = Rules(deck="Rp Rb Rr " * 20, hand_size=4, deflect=True)  # Each card is 20 points.
    bots = dict.fromkeys("abc", noting)
    report = simulate(bots, 9, rules=rules, seed=1, on_game=games.append)
    assert deflections
    assert report.mean_moves == len(moves) / 9
    for name, wins, mean_score in zip(bots, report.wins, report.mean_scores, strict=True):
        won = [game for game in games if not game.hands[game.meta["bots"].index(name)]]
        cards_left = sum(len(hand) for game in won for hand in game.hands)
        assert (wins, mean_score) == (len(won), 20 * cards_left / 9)


def rows_of(report):
    return str(report).splitlines()[1:-1]


def test_a_dict_names_the_bots_and_changes_nothing_else():
    report = simulate({"Alice": first_bot, "Bob": random_bot}, 10, seed=1)
    assert report == simulate([first_bot, random_bot], 10, seed=1)
    assert [row.split()[0] for row in rows_of(report)] == ["Alice", "Bob"]


def test_bots_of_one_name_are_told_apart():
    names = [row.split("  ")[0] for row in rows_of(simulate(BOTS, 3))]
    assert names == ["first_bot", "random_bot #1", "random_bot #2"]
    assert told_apart(["a", "a #1", "a"]) == ["a #2", "a #1", "a #3"]


def test_names_stay_text_in_straight_columns():
    bots = dict.fromkeys(["山田\u3000太郎", "\x1b[2J\n"], first_bot)
    rows = rows_of(simulate(bots, 2, rules=SUDDEN_DEATH))
    # Each name fills ten columns.
    assert [row.partition("  ")[0] for row in rows] == ["山田\u3000太郎", "\\x1b[2J\\n"]
    assert rows[0].removeprefix("山田\u3000太郎") == rows[1].removeprefix("\\x1b[2J\\n ")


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


@pytest.mark.slow
def test_an_executor_gives_the_same_report(pool, expected):
    with ThreadPoolExecutor(1) as one_thread, ThreadPoolExecutor(3) as threads:
        for executor in (pool, one_thread, threads):
            assert simulate(BOTS, 70, rules=RULES, seed=3, executor=executor) == expected


@pytest.mark.slow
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
            simulate(bots, 70, progress=interrupt, **options)
        assert simulate(bots, 70, **options) == expected


@pytest.mark.slow
def test_errors_come_back_from_a_pool_and_leave_it_working(pool):
    with pytest.raises(UnoException, match="the bot <lambda> cannot be sent to a worker"):
        simulate([random_bot, lambda view, rng: None], 50, executor=pool)
    with pytest.raises(UnoException, match=r"game 0 of seed 1, broken_bot in seat 1 raised Awk"):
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
        ([random_bot], 1, {}, "bots must be from 2 to 15, not 1"),
        ([random_bot] * 16, 1, {}, "bots must be from 2 to 15, not 16"),
        (BOTS, 1, {"rules": Rules(teams=2)}, "teams"),
        (BOTS, 1, {"rules": Rules(deck="R1")}, "too small"),
        (BOTS, 1, {"executor": 4}, "not a concurrent.futures.Executor"),
    ],
)
def test_bad_input_is_refused(bots, games, options, cause):
    with pytest.raises(UnoException, match=cause):
        simulate(bots, games, **options)


def test_a_narrow_interval_is_not_printed_as_a_certainty():
    report = simulate(BOTS[:2], 2, rules=SUDDEN_DEATH)
    sure = dataclasses.replace(report, win_rates=(1, 0), intervals=((0.99962, 1), (0, 0.00038)))
    assert "100.00%  99.96% to 100.00%" in str(sure)


def test_the_default_seed_has_53_bits():
    seeds = [simulate(BOTS, 1, rules=SUDDEN_DEATH).seed for _ in range(64)]
    assert max(seeds).bit_length() == 53
