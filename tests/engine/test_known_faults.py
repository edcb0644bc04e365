"""Faults that other UNO programs have had."""

from collections import Counter

import pytest

from tests.engine.helpers import (
    BLUE,
    hand_sizes,
    hands,
    legal,
    make_moves,
    position,
    refusal,
    text,
)
from unoadventure.engine import Game, Rules, color_of


def test_a_recycled_wild_has_no_colour():
    game = position(["Cx Y1 Y2", "G1 G2 G3"], draw="", uno_penalty=0)
    make_moves(game, "Cx Gz", "G1")
    while "Cx" not in hands(game)[game.turn]:
        make_moves(game, "draw")
    assert color_of(game.view(game.turn).drawn_card) is None
    assert legal(game) == "Cx Gz, Cx Rz, Cx Bz, Cx Yz, pass"


def test_wilds_do_not_share_the_last_colour_named():
    game = make_moves(position(["Cx Y1 Y2", "Cx Y1 Y2"]), "Cx Gz", "Cx Bz")
    assert [str(event.color) for event in game.history] == ["ColorGreen", "ColorBlue"]


def test_a_reshuffle_in_the_middle_of_a_penalty_keeps_the_top_card_and_all_others():
    game = make_moves(position(["Rp G1 G2", "Y1"], top="B1 B2 R5", draw="Y9"), "Rp")
    assert (text(game.discard_pile), hand_sizes(game)) == ("Rp", [2, 3])
    assert Counter(text(game.hands[1] + game.draw_pile).split()) == Counter(
        ["Y1", "Y9", "B1", "B2", "R5"]
    )


def test_reverse_skips_with_two_players():
    assert make_moves(position(["Rr G1 G2", "Y1"]), "Rr").turn == 0


@pytest.mark.parametrize("players", range(2, 11))
def test_every_player_asked_for_is_dealt(players):
    assert hand_sizes(Game(players, Rules(opening="ignore"))) == [7] * players


def test_a_drawn_wild_draw_four_has_its_penalty():
    game = position(["G1 G2", "Y1"], draw="P+ B1 B2 B3 B4", wild_draw_four="strict")
    assert hand_sizes(make_moves(game, "draw", "P+ Gz")) == [2, 5]


def test_a_drawn_card_that_matches_by_value_can_be_played():
    assert make_moves(position(["G1 G2", "Y1"], draw="B5"), "draw", "B5").color is BLUE


def test_nobody_draws_twice_or_passes_without_drawing():
    game = position(["G1 G2", "Y1"], draw="R1 R2")
    refusal(game, "pass")
    refusal(make_moves(game, "draw"), "draw")


def test_a_challenge_is_judged_against_the_earlier_colour():
    assert hand_sizes(make_moves(position(["P+ G1 G2", "Y1"]), "P+ Gz", "challenge")) == [2, 7]


def test_the_last_cards_penalty_counts_in_the_score():
    assert make_moves(position(["Rp", "Y1"], draw="Cx Gb"), "Rp").outcome.score == 71


def test_a_refused_move_changes_nothing():
    game = position(["P+ R1", "Y1"], wild_draw_four="strict")
    for move in ("P+ Gz", "R1 swap 1", "G9", "1: Y1"):
        refusal(game, move)


def test_a_view_does_not_show_another_hand():
    one, other = position(["R1", "Y1"], draw="B2"), position(["R1", "B2"], draw="Y1")
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)
