"""`join`, `penalize`, `end`, `moves` and `undo`, and the calls that are refused."""

import random

import pytest

from tests.engine.helpers import (
    hand_sizes,
    hands,
    kinds,
    legal,
    make_moves,
    position,
    refusal,
    snapshot,
    text,
)
from unoadventure.engine import Game, IllegalMoveError, NotationError, Rules

THREE = ["R1 G1", "Y1 Y2", "B3"]


@pytest.mark.parametrize("call", ["end", "join", "leave 1", "penalize 1 2", "host: end"])
def test_a_players_message_cannot_make_a_hosts_call(call):
    with pytest.raises(NotationError):
        position(THREE).apply(call)


def test_a_new_seat_gets_the_next_number_and_a_hand():
    game = make_moves(position(THREE, draw="B1 B2 B4", hand_size=2), "host: leave 2")
    assert (game.join(), game.seats, game.turn) == (3, (0, 1, 3), 0)
    assert (hands(game)[3], text(game.draw_pile)) == ("B1 B2", "B4")


def test_the_draw_pile_is_refilled_for_it():
    game = make_moves(position(THREE, top="G9 R5", draw="B1", hand_size=2), "host: join")
    assert (hands(game)[3], kinds(game)) == ("B1 G9", "reshuffle join")


def test_a_join_leaves_a_penalty_and_an_open_catch_as_they_are():
    game = make_moves(position(["P+ G1", "Y1", "Y2"]), "P+ Gz", "host: join")
    assert (game.turn, game.pending_draw, legal(game, 3)) == (1, 4, "catch, pass")


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Game(15, Rules(hand_size=1)), "15 seats are in play"),
        (Game(4, Rules(teams=2)), "teams"),
        (position(THREE, top="G9 R5", draw="B1"), "needs 7 cards, and the piles can give 2"),
    ],
)
def test_a_join_can_be_refused(game, cause):
    assert cause in refusal(game, "host: join")


def test_seat_numbers_run_out_at_100():
    game = Game(2, seed=1)
    for number in range(2, 100):
        assert game.join() == number
        game.leave(number)
    assert "all 100 seat numbers" in refusal(game, "host: join")
    assert snapshot(Game.from_json(game.to_json())) == snapshot(game)


def test_a_penalized_seat_draws_at_once_and_keeps_its_turn():
    game = make_moves(position(THREE), "host: penalize 0 2", "host: penalize 2 1")
    assert (hand_sizes(game), game.turn) == ([4, 2, 2], 0)


def test_a_seat_can_be_caught_only_while_it_holds_one_card():
    game = make_moves(position(THREE), "R1", "host: penalize 1 1")
    assert legal(game, 2) == "catch, pass"
    assert legal(make_moves(game, "host: penalize 0 1"), 2) == ""


def test_no_penalty_while_the_seat_decides_on_a_drawn_card():
    game = make_moves(position(THREE, draw="R9 B1"), "draw")
    assert "decides on a drawn card" in refusal(game, "host: penalize 0 1")
    assert legal(make_moves(game, "host: penalize 1 1")) == "R9, pass"


def test_a_hosts_call_starts_the_count_of_passes_again():
    game = make_moves(position(["G1", "Y1"], draw=""), "pass", "host: penalize 0 1", "pass")
    assert game.outcome is None
    assert make_moves(game, "pass").outcome is not None


def test_end_is_a_draw_in_which_nothing_owed_is_drawn():
    outcome = make_moves(position(["P+ G4 G5", "Y3", "B3"]), "P+ Gz", "host: end").outcome
    assert (outcome.winner, outcome.winners, outcome.score) == (None, (), 0)
    assert (outcome.hand_points, outcome.places) == ((9, 3, 3), (1, 2, 0))


@pytest.mark.parametrize("call", ["leave 1", "join", "penalize 1 1", "end"])
def test_every_call_is_refused_once_the_round_is_over(call):
    assert "round is over" in refusal(make_moves(position(THREE), "host: end"), f"host: {call}")


@pytest.mark.parametrize("call", ["leave 1", "penalize 1 1"])
def test_a_call_is_refused_for_a_seat_that_is_not_in_play(call):
    game = make_moves(position(THREE), "host: leave 1")
    assert "seat 1 is not in play" in refusal(game, f"host: {call}")


@pytest.mark.parametrize(
    ("seat", "count", "cause"),
    [(3, 1, "from 0 to 2"), ("1", 1, "whole number"), (1, 0, "at least 1"), (1, True, "whole")],
)
def test_a_calls_numbers_are_checked(seat, count, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        position(THREE).penalize(seat, count)


def test_moves_lists_the_hosts_calls_too():
    written = ("R1", "2: catch", "host: join", "host: penalize 3 2", "host: leave 1", "host: end")
    game = make_moves(position(THREE), *written)
    assert game.moves == Game.from_json(game.to_json()).moves == written
    assert [step.moves for step in game.replay()] == [written[:count] for count in range(7)]


def test_undo_takes_back_each_move_and_call_of_a_loaded_game():
    game, before = position(THREE, top="G7 G8 R5", draw="B1", hand_size=2), []
    for move in ("R1", "2: catch", "host: join", "host: leave 1", "host: end"):
        before.append((snapshot(game), game.to_json()))
        make_moves(game, move)
    game = Game.from_json(game.to_json())
    while before:
        game.undo()
        assert (snapshot(game), game.to_json()) == before.pop()
    assert "no move to take back" in refusal(game, "host: undo")


def test_undo_leaves_earlier_views_and_copies_alone():
    game = make_moves(position(THREE), "R1")
    view, twin = game.view(1), game.copy()
    make_moves(game, "host: undo", "draw")
    assert (view, twin.moves, kinds(twin)) == (twin.view(1), ("R1",), "play")


def test_a_guessed_game_undoes_its_own_moves():
    view = make_moves(position(THREE), "R1").view(1)
    game = make_moves(Game.from_view(view, random.Random(1)), "Y1", "host: undo")
    assert game.view(1) == view
