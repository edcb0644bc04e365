import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import islice

import pytest

from tests.simulation.helpers import BOTS, RULES, SUDDEN_DEATH, broken_bot
from unoadventure import UnoException
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import CardKind, Game, IllegalMoveError, Rules, parse_move
from unoadventure.simulation import played_games, simulate

NAMED = dict(zip(["Alice", "Bob", "Charlie"], BOTS, strict=True))


@pytest.fixture(params=["here", pytest.param("pool", marks=pytest.mark.slow)])
def executor(request, pool):
    return pool if request.param == "pool" else None


def records(games):
    return [game.to_json() for game in games]


def fails_late(view, rng):
    return broken_bot(view, rng) if len(view.hand) > 13 else random_bot(view, rng)


@pytest.mark.slow
def test_they_are_the_games_that_simulate_counts(executor):
    options = {"rules": RULES, "seed": 3, "executor": executor}
    games, seen = list(played_games(NAMED, 70, **options)), []
    report = simulate(NAMED, 70, on_game=seen.append, **options)
    assert [game.meta["number"] for game in games] == list(range(70))
    assert records(seen) == records(games)
    assert report == simulate(NAMED, 70, rules=RULES, seed=3)
    for name, wins, mean_score in zip(NAMED, report.wins, report.mean_scores, strict=True):
        won = [game for game in games if game.meta["bots"][game.outcome.winner] == name]
        assert (wins, mean_score) == (len(won), sum(game.outcome.score for game in won) / 70)


def test_meta_names_the_bot_that_played_each_seat():
    seats = []

    def noting(view, rng):
        seats.append(view.seat)
        return random_bot(view, rng)

    for game in played_games([first_bot, noting, random_bot], 4, seed=1):
        assert set(seats) == {game.meta["bots"].index("noting")}
        seats.clear()


@pytest.mark.parametrize("numbers", [range(67, 68), range(69, 0, -9), range(5, 5)])
def test_a_range_gives_those_games_alone(numbers, executor):
    every = records(played_games(BOTS, 70, rules=SUDDEN_DEATH, seed=1))
    chosen = played_games(BOTS, numbers, rules=SUDDEN_DEATH, seed=1, executor=executor)
    assert records(chosen) == [every[number] for number in numbers]


@pytest.mark.parametrize("make", [nullcontext, lambda: ThreadPoolExecutor(1)])
@pytest.mark.slow
def test_few_games_are_in_memory_however_many_are_asked_for(make):
    def games_in_memory():
        gc.collect()
        return sum(type(thing) is Game for thing in gc.get_objects())

    before = games_in_memory()
    with make() as executor:
        games = played_games(BOTS, 10**30, rules=SUDDEN_DEATH, executor=executor)
        assert next(islice(games, 700, None)).meta["number"] == 700
        assert games_in_memory() - before < 300
        games.close()


def test_every_game_before_a_failure_comes_and_the_error_has_the_failed_one(executor):
    games = []
    with pytest.raises(UnoException, match=r"of seed 2, Bob in seat \d raised Awk") as failure:
        games += played_games(
            {"Alice": first_bot, "Bob": fails_late}, 999, seed=2, executor=executor
        )
    failed = failure.value.game
    number = failed.meta["number"]
    assert number % 8, "the failure should come in the middle of a batch"
    assert [game.meta["number"] for game in games] == list(range(number))
    assert f"in game {number} of" in str(failure.value)
    assert failed.meta["bots"][failed.next_to_ask] == "Bob"
    assert len(failed.hands[failed.next_to_ask]) > 13


def plays_a_green_9(view, rng):
    return parse_move("G9")


def test_an_illegal_move_has_its_game_and_its_reason(executor):
    with pytest.raises(IllegalMoveError) as failure:
        simulate([plays_a_green_9, first_bot], 1, rules=SUDDEN_DEATH, executor=executor)
    assert failure.value.game.meta == {"number": 0, "bots": ["plays_a_green_9", "first_bot"]}
    assert failure.value.reason == "not_in_hand"


def test_a_failing_card_has_its_game_too():
    faulty = CardKind(name="Faulty", code="Ft", points=0, wild=True, effect=lambda table: 1 / 0)
    with pytest.raises(UnoException, match="a card's effect raised ZeroDivisionError") as failure:
        simulate(BOTS, 1, rules=Rules(deck=[faulty.card()] * 30))
    assert failure.value.game.meta["number"] == 0


@pytest.mark.parametrize(
    ("games", "options", "cause"),
    [
        (0, {}, "games must be at least 1"),
        ([67], {}, "whole number"),
        (range(3, -2, -1), {}, "number must be at least 0, not -1"),
        (1, {"seed": "1"}, "seed must be a whole number"),
        (1, {"executor": 2}, "not a concurrent.futures.Executor"),
    ],
)
def test_bad_input_is_refused_before_any_game_is_asked_for(games, options, cause):
    with pytest.raises(UnoException, match=cause):
        played_games(BOTS, games, **options)
