import math
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.helpers import BOTS, RULES, SUDDEN_DEATH, always_draws
from tests.support import require
from unoadventure import UnoException
from unoadventure.bots import first_bot
from unoadventure.engine import Rules
from unoadventure.simulation import tournament
from unoadventure.simulation.estimates import bradley_terry

ELO = 400 / math.log(10)


@st.composite
def cross_tables(draw, counts):
    bots = range(draw(st.integers(2, 6)))
    return [[0 if a == b else draw(counts) for b in bots] for a in bots]


def test_the_wins_are_those_of_the_games_played():
    games, done = [], []
    standings = tournament(BOTS, 10, seed=1, on_game=games.append, progress=done.append)
    assert standings.names == ("first_bot", "random_bot #1", "random_bot #2")
    assert [game.meta["number"] for game in games] == list(range(30))
    assert (done[-1], standings.games, standings.unfinished) == (30, 10, 0)
    # Each bot has the first seat in half of its games against each other.
    seatings = Counter(tuple(game.meta["bots"]) for game in games)
    assert seatings == dict.fromkeys(permutations(standings.names, 2), 5)
    beat = Counter(
        (game.meta["bots"][game.outcome.winner], game.meta["bots"][1 - game.outcome.winner])
        for game in games
    )
    assert standings.wins == tuple(
        tuple(beat[a, b] for b in standings.names) for a in standings.names
    )


@pytest.mark.slow
def test_an_executor_and_the_reported_seed_give_the_same_standings(pool):
    standings = tournament(BOTS, 15, rules=RULES)
    assert tournament(BOTS, 15, rules=RULES, seed=standings.seed, executor=pool) == standings


def test_odds_of_ten_to_one_are_400_points():
    ratings, intervals = bradley_terry([[0, 100], [10, 0]])
    assert ratings == pytest.approx([200, -200])
    # The logarithm of the odds has a variance of 1/wins + 1/losses, and a rating is half of it.
    margin = 1.959964 * ELO * math.sqrt(1 / 100 + 1 / 10) / 2
    assert intervals[0] == pytest.approx((200 - margin, 200 + margin))


def assert_agrees_with_choix(wins):
    require("choix")
    import choix
    import numpy as np

    strengths = choix.ilsr_pairwise_dense(np.array(wins, float), max_iter=10_000, tol=1e-10)
    results = [
        (a, b) for a, row in enumerate(wins) for b, won in enumerate(row) for _ in range(won)
    ]
    information = choix.opt.PairwiseFcts(results, penalty=0).hessian(strengths)
    errors = np.sqrt(np.diag(np.linalg.pinv(information, rcond=1e-9)))
    ratings, intervals = bradley_terry(wins)
    assert ratings == pytest.approx(ELO * strengths, abs=1e-3)
    expected = ELO * np.stack([strengths - 1.959964 * errors, strengths + 1.959964 * errors], 1)
    assert np.array(intervals) == pytest.approx(expected, abs=1e-3)


@settings(max_examples=25)
@given(cross_tables(st.integers(1, 60)))
@pytest.mark.slow
def test_ratings_and_intervals_agree_with_choix(wins):
    assert_agrees_with_choix(wins)


def test_a_one_sided_pair_changes_nothing_while_the_likeliest_ratings_are_finite():
    assert_agrees_with_choix([[0, 9, 10, 10], [1, 0, 6, 10], [0, 4, 0, 7], [0, 0, 3, 0]])


@settings(max_examples=50)
@given(cross_tables(st.sampled_from([0, 0, 1, 10**6])))
@pytest.mark.slow
def test_ratings_stay_finite_and_inside_their_intervals(wins):
    ratings, intervals = bradley_terry(wins)
    assert sum(ratings) == pytest.approx(0, abs=1e-6)
    for rating, (low, high) in zip(ratings, intervals, strict=True):
        assert -math.inf < low < rating < high < math.inf


def test_to_win_every_game_rates_above_losing_one():
    def best_rating(losses):
        wins = [[0, 20 - losses, 20, 20, 20], *([0, 10, 10, 10, 10] for _ in range(4))]
        wins[1][0] = losses
        return bradley_terry(wins)[0][0]

    assert best_rating(losses=0) > best_rating(losses=1) > best_rating(losses=2)


def test_standings_print_as_the_ranking_and_the_cross_table():
    standings = tournament(
        {"Bob": always_draws, "Alice": first_bot}, 12, rules=SUDDEN_DEATH, seed=4
    )
    # With the shared game it is 12.5 to 0.5: a gap of 400 * log10(25) = 559, give or take 491.
    assert str(standings).splitlines() == [
        "bot       rating  95% interval",
        "1. Alice    +280   +34 to +525",
        "2. Bob      -280   -525 to -34",
        "",
        "wins against  1.  2.",
        "1. Alice       -  12",
        "2. Bob         0   -",
        "",
        "games for each pair: 12, unfinished: 0, seed: 4",
    ]


def test_games_that_nobody_wins_count_for_nobody():
    blocked = Rules(deck="R1 R1", hand_size=1, opening="yellow_zero")
    standings = tournament(BOTS, 2, rules=blocked)
    assert (standings.unfinished, standings.wins) == (6, ((0, 0, 0),) * 3)
    assert standings.ratings == pytest.approx((0, 0, 0))


def test_there_may_be_more_bots_than_a_table_has_seats():
    assert tournament([first_bot] * 16, 2, rules=SUDDEN_DEATH).wins[0] == (0, *[1] * 15)


@pytest.mark.parametrize(
    ("bots", "games", "options", "cause"),
    [
        ([first_bot], 1, {}, "bots must be from 2 to 1000, not 1"),
        ([first_bot] * 1001, 1, {}, "to 1000, not 1001"),
        (BOTS, 0, {}, "games must be at least 1"),
        (BOTS, 1, {"rules": Rules(deck="R1")}, "too small"),
    ],
)
def test_bad_input_is_refused(bots, games, options, cause):
    with pytest.raises(UnoException, match=cause):
        tournament(bots, games, **options)
