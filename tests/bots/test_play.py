import pickle
import sys
from functools import partial
from itertools import repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.helpers import position, snapshot
from tests.engine.test_state_machine import any_rules
from unoadventure import UnoException
from unoadventure.bots import advance, first_bot, play, random_bot, strong_bot
from unoadventure.engine import Game, IllegalMoveError, Match, parse_move


@settings(max_examples=20)
@given(any_rules, st.integers(2, 10), st.integers())
@pytest.mark.slow
def test_every_bot_plays_every_rule_set(rules, players, seed):
    players += -players % (rules.teams or 1)
    game = Game(players, rules, seed=seed)
    bots = [(strong_bot, random_bot, first_bot)[(seed + seat) % 3] for seat in range(players)]
    outcome = play(game, bots, seed=seed, max_moves=150)
    assert outcome == game.outcome
    assert outcome is not None or len(list(game.replay())) == 151


def test_the_seed_decides_the_bots_choices():
    def history(seed):
        game = Game(3, seed=1)
        play(game, [random_bot] * 3, seed=seed)
        return game.history

    assert history(7) == history(7) != history(-7)


def test_seats_are_asked_off_turn_too():
    asked = []

    def forgetful(view, rng):
        asked.append((view.seat, view.decision))
        return next(move for move in view.legal_moves if not move.uno)

    play(position(["R1 G1", "Y2", "Y3"]), [forgetful] * 3, max_moves=3)
    assert asked == [(0, "turn"), (2, "interrupt"), (1, "turn")]


@pytest.mark.parametrize(("limit", "is_over"), [(0, False), (1, False), (2, True)])
def test_the_limit_on_moves(limit, is_over):
    outcome = play(position(["Rb R1", "Y1"]), [first_bot] * 2, max_moves=limit)
    assert (outcome is not None) is is_over


def test_a_bot_that_raises_is_named_with_its_seat_and_the_position():
    def clumsy(view, rng):
        return 1 / 0

    with pytest.raises(UnoException, match=r"clumsy in seat 1 raised Zero.*Y2, top R1") as error:
        play(position(["R1 G1", "Y2"]), [first_bot, clumsy])
    assert isinstance(error.value.__cause__, ZeroDivisionError)


def test_a_bot_cannot_end_the_program():
    with pytest.raises(UnoException, match="raised SystemExit"):
        play(Game(2), [lambda view, rng: sys.exit(0)] * 2)


@pytest.mark.parametrize(
    ("move", "reason"),
    [(parse_move("G1"), "does_not_fit"), (None, "unreadable"), ("dance", "unreadable")],
)
def test_an_illegal_move_is_blamed_on_its_bot(move, reason):
    def cheat(move, view, rng):
        return move

    game = position(["R1 G1", "Y2"])
    before = snapshot(game)
    with pytest.raises(IllegalMoveError, match=r"cheat in seat 0 made an ill.*top R5") as caught:
        play(game, [partial(cheat, move), first_bot])
    assert pickle.loads(pickle.dumps(caught.value)).reason == reason
    assert snapshot(game) == before


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ([random_bot], "needs 2 bots, not 1"),
        ({"one": random_bot}, "needs 2 bots, not 1"),
    ],
)
def test_bad_bots_are_refused(bots, cause):
    with pytest.raises(UnoException, match=cause):
        play(Game(2), bots)


def test_what_is_no_bot_is_named_at_its_first_move():
    with pytest.raises(UnoException, match=r"two in seat 1 raised TypeError: .* not callable"):
        play(position(["R1 R2", "Y1"]), {"one": first_bot, "two": "strong"})


def test_bots_may_come_from_an_iterator():
    assert play(position(["R1", "Y1"]), repeat(first_bot, 2)).winner == 0


def test_a_match_is_played_one_round_at_a_time():
    match, twin = Match(3, seed=1), Match(3, seed=1)
    assert play(match, [first_bot] * 3) == play(twin.game, [first_bot] * 3)
    assert advance(match, [first_bot] * 3, Random(1)) == 0
    assert (match.round_number, match.scores) == (1, twin.scores)
    match.next_round()
    assert advance(match, [None, first_bot, first_bot], Random(1)) == len(match.moves) > 0
    assert match.game.next_to_ask == 0


def test_a_seat_that_joins_a_match_between_rounds_needs_its_bot_at_once():
    match = Match(2, seed=1)
    match.end()
    match.join()
    assert advance(match, [first_bot] * 3, Random(1)) == 0
    match.next_round()
    assert len(play(match, [first_bot] * 3).places) == 3


def test_a_dict_seats_its_bots_in_order():
    games = [Game(3, seed=1), Game(3, seed=1)]
    play(games[0], {"z": first_bot, "a": random_bot, "m": random_bot}, seed=1)
    play(games[1], [first_bot, random_bot, random_bot], seed=1)
    assert games[0].history == games[1].history


@pytest.mark.parametrize("bot", [lambda view, rng: 1 / 0, lambda view, rng: "G9"])
def test_the_error_has_the_dicts_name_and_the_game_even_after_pickling(bot):
    game = position(["R1 G1 G2", "Y2"])
    with pytest.raises(UnoException, match=r"^Bob in seat 1 ") as caught:
        play(game, {"Alice": first_bot, "Bob": bot})
    assert caught.value.game is game
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), str(error)) == (caught.type, str(caught.value))
    assert [str(event) for event in error.game.history] == ["Seat 0 played R1."]
    assert snapshot(error.game) == snapshot(game)


@pytest.mark.parametrize(
    "bots", [[first_bot, first_bot, None], {"Alice": first_bot, "Bob": first_bot, "Charlie": None}]
)
def test_advance_stops_at_a_seat_without_a_bot(bots):
    game = position(["R1 G1 G2", "R2 Y2 Y3", "R3"])
    assert advance(game, bots, Random(1)) == 2
    assert advance(game, bots, Random(1)) == 0
    assert (game.turn, game.outcome) == (2, None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bots": [first_bot]}, "needs 2 bots, not 1"),
        ({"max_moves": -1}, "max_moves must be at least 0"),
    ],
)
def test_advance_refuses_bad_arguments(change, cause):
    arguments = {"game": Game(2), "bots": [first_bot, None], "rng": Random(1)}
    with pytest.raises(UnoException, match=cause):
        advance(**arguments | change)


def test_a_users_bot_is_asked_even_when_it_has_one_move():
    asked = []

    def watcher(view, rng):
        asked.append(len(view.legal_moves))
        return random_bot(view, rng)

    watched, plain = Game(2, seed=1), Game(2, seed=1)
    play(watched, [watcher] * 2, seed=1)
    play(plain, [random_bot] * 2, seed=1)
    assert 1 in asked
    assert len(asked) == len(watched.moves)
    assert watched.moves == plain.moves
