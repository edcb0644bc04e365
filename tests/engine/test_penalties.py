"""The Wild Draw Four, the challenge and stacking."""

import pytest

from tests.engine.helpers import GREEN, hand_sizes, legal, make_moves, position, refusal


@pytest.mark.parametrize(
    ("hand", "is_lawful"), [("P+ R1 G1", False), ("P+ G5 G1", True), ("P+ Cx P+", True)]
)
def test_a_drawing_wild_is_lawful_without_a_card_of_the_colour(hand, is_lawful):
    assert ("P+ Gz" in legal(position([hand, "Y1"], wild_draw_four="strict"))) is is_lawful
    assert "P+ Gz" in legal(position([hand, "Y1"], wild_draw_four="free"))
    game = make_moves(position([hand, "Y1"]), "P+ Gz", "challenge")
    assert hand_sizes(game) == ([2, 7] if is_lawful else [6, 1])


def test_with_no_colour_in_force_a_drawing_wild_is_lawful():
    assert "P+ Gz" in legal(position(["P+ Cx R1", "Y1"], top="Cx", wild_draw_four="strict"))


def test_strict_holds_for_a_drawn_wild_too():
    assert make_moves(position(["R1", "Y1"], draw="P+", wild_draw_four="strict"), "draw").turn == 1
    assert make_moves(position(["G1", "Y1"], draw="P+", wild_draw_four="strict"), "draw").turn == 0


def test_the_next_seat_chooses_to_draw_or_challenge():
    game = make_moves(position(["P+ G1 G2", "P+ G3", "Y1"]), "P+ Gz")
    assert (legal(game), game.pending_draw, game.view(1).decision) == (
        "draw, challenge",
        4,
        "penalty",
    )
    make_moves(game, "draw")
    assert (hand_sizes(game), game.turn, game.pending_draw) == ([2, 6, 1], 2, 0)


def test_a_won_challenge_gives_the_challenger_a_normal_turn():
    game = make_moves(position(["P+ R1 G2", "G3", "Y1"]), "P+ Gz", "challenge")
    assert (hand_sizes(game), game.turn, game.color) == ([6, 1, 1], 1, GREEN)
    assert legal(game) == "G3, draw"


def test_a_lost_challenge_costs_six_cards_and_the_turn():
    game = make_moves(position(["P+ G1 G2", "B1", "Y1"]), "P+ Gz", "challenge")
    assert (hand_sizes(game), game.turn, game.color) == ([2, 7, 1], 2, GREEN)


def test_a_wild_is_judged_by_the_hand_it_was_played_from():
    game = position(["P+ G1", "B1", "Y1"], draw="R1 " * 9)
    make_moves(game, "P+ Gz", "2: catch", "challenge")  # The catch hands seat 0 two red cards.
    assert hand_sizes(game) == [3, 7, 1]


def test_a_stack_moves_the_total_on():
    game = make_moves(position(["Rp G1 G2", "Bp P+ R1", "Y1"], stacking=True), "Rp")
    assert (legal(game), game.pending_draw) == ("Bp, draw", 2)
    make_moves(game, "Bp")
    assert (game.turn, game.pending_draw) == (2, 4)


def test_the_seat_facing_a_stack_is_always_asked_and_draw_ends_its_turn():
    game = make_moves(position(["Rp G1 G2", "Y1", "Y1"], draw="R1 R2", stacking=True), "Rp")
    assert (game.turn, legal(game)) == (1, "draw")
    make_moves(game, "draw")
    assert (hand_sizes(game), game.turn) == ([2, 3, 1], 2)


@pytest.mark.parametrize("rule", ["challenge", "strict", "free"])
def test_a_stacked_wild_is_always_lawful_and_cannot_be_challenged(rule):
    game = position(["P+ G1 G2", "P+ P8 G3", "Y1"], stacking=True, wild_draw_four=rule)
    make_moves(game, "P+ Gz")
    refusal(game, "P8 Bz")
    make_moves(game, "P+ Bz")
    assert (legal(game), game.pending_draw) == ("draw", 8)
