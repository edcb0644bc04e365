"""Laying several cards of one number in a turn."""

import random

import pytest

from tests.engine.helpers import hand_sizes, hands, kinds, legal, make_moves, position, refusal
from unoadventure import ColorEnum
from unoadventure.engine import Game


def fives(hand="R5 G5 R5 B1 B2", others=("Y1 Y2", "Y3 Y4"), multi_play="number", **options):
    return position([hand, *others], top="R9", multi_play=multi_play, **options)


@pytest.mark.parametrize(
    ("multi_play", "turn", "decision", "moves"),
    [
        ("number", 0, "another", "G5, R5, pass"),
        ("twins", 0, "another", "R5, pass"),
        ("off", 1, "turn", "draw"),
    ],
)
def test_a_seat_stays_on_turn_while_it_holds_another(multi_play, turn, decision, moves):
    game = make_moves(fives(multi_play=multi_play), "R5")
    assert (game.turn, game.view(turn).decision, legal(game)) == (turn, decision, moves)


def test_the_turn_ends_by_itself_with_the_last_of_the_number_which_sets_the_colour():
    game = make_moves(fives(), "R5", "R5", "G5")
    assert (game.turn, game.color) == (1, ColorEnum.ColorGreen)
    assert (kinds(game), game.moves) == ("play play play", ("R5", "R5", "G5"))


def test_twins_need_the_colour_too():
    assert make_moves(fives("R5 G5 B1", multi_play="twins"), "R5").turn == 1


@pytest.mark.parametrize("move", ["B1", "Cx Gz", "draw"])
def test_nothing_else_goes_in_a_run(move):
    game = make_moves(fives("R5 G5 B1 Cx"), "R5")
    assert refusal(game, move).endswith("you have laid R5: play G5, or pass")


@pytest.mark.parametrize(("card", "turn"), [("Rb", 2), ("Rr", 2), ("Cx Rz", 1)])
def test_only_a_number_starts_a_run(card, turn):
    assert make_moves(fives("Rb Rb Rr Rr Cx Cx"), card).turn == turn


def test_a_card_just_drawn_starts_no_run():
    assert make_moves(fives("G5 B1", draw="R5"), "draw", "R5").turn == 1


def test_a_jump_in_ends_the_run_and_starts_none():
    game = fives(others=["Y1 Y2", "R5 B5 Y4", "Y6"], jump_in=True)
    assert make_moves(game, "R5", "2: R5").turn == 3


@pytest.mark.parametrize("play", ["R7 swap 1", "R0"])
def test_a_seven_or_a_zero_starts_no_run_under_seven_zero(play):
    game = fives("R7 G7 R0 G0", ["B7 B0", "Y7 Y0"], seven_zero=True)
    assert make_moves(game, play).turn == 1
    assert make_moves(fives("R7 G7 R0 G0"), play[:2]).turn == 0


def test_the_call_belongs_to_the_card_that_leaves_one():
    game = fives("R5 G5 B1")
    assert legal(game) == "R5, draw"
    assert legal(make_moves(game, "R5")) == "G5 uno, G5, pass"


def test_a_run_can_go_out():
    game = make_moves(fives("R5 G5"), "R5 uno", "G5")
    assert (game.outcome.winner, game.outcome.score) == (0, 10)


def test_the_pass_has_no_event_and_a_forgotten_call_can_still_be_caught():
    game = make_moves(fives("R5 G5"), "R5", "pass")
    assert (game.turn, kinds(game), legal(game, 2)) == (1, "play", "catch, pass")
    assert hand_sizes(make_moves(game, "2: catch")) == [3, 2, 2]


def test_a_seat_that_is_caught_in_a_run_goes_on_with_what_it_drew_too():
    game = make_moves(fives("R5 G5", draw="Y5 B1"), "R5", "1: catch")
    assert (hands(game)[0], legal(game)) == ("G5 Y5 B1", "G5, Y5, pass")


def test_a_guess_gives_a_seat_that_pauses_another_card_of_the_number():
    view = make_moves(fives("R5 G5 B1 B2"), "R5").view(1)
    for seed in range(10):
        assert legal(Game.from_view(view, random.Random(seed))) == "G5, pass"
