"""Playing, drawing, running out of cards and going out."""

from collections import Counter

import pytest

from tests.engine.helpers import (
    BLUE,
    GREEN,
    HOUSE_RULES,
    hand_sizes,
    hands,
    kinds,
    legal,
    make_moves,
    position,
    refusal,
    text,
)
from unoadventure import JokerCard
from unoadventure.engine import Outcome

OTHERS = ["Y1 Y2 Y3", "Y1 Y2 Y3"]


def test_a_card_fits_by_colour_value_or_being_wild():
    game = position(["G5 G7 Cx Rb G5 Bb", *OTHERS])
    assert legal(game) == "G5, Cx Gz, Cx Rz, Cx Bz, Cx Yz, Rb, draw"


def test_on_a_wild_the_named_colour_is_in_force():
    assert legal(position(["R1 B1 G1", *OTHERS], top="Cx", color=BLUE)) == "B1, draw"


def test_a_play_takes_out_the_first_equal_card():
    assert hands(make_moves(position(["R1 G2 R1", *OTHERS]), "R1"))[0] == "G2 R1"


def test_a_wilds_colour_is_part_of_the_move_not_of_the_card():
    game = position(["Cx G1 G2", *OTHERS])
    assert "needs a colour" in refusal(game, "Cx")
    make_moves(game, "Cx Gz")
    assert (game.top, game.color, game.turn) == (JokerCard(0), GREEN, 1)


@pytest.mark.parametrize(("move", "drawn"), [("Rb", 0), ("Rp", 2), ("P+ Gz", 4), ("P8 Gz", 8)])
def test_skips_and_penalties_cost_the_next_seat_its_turn(move, drawn):
    game = make_moves(position(["Rb Rp P+ P8", *OTHERS], wild_draw_four="free"), move)
    assert (game.turn, hand_sizes(game), game.pending_draw) == (2, [3, 3 + drawn, 3], 0)


def test_reverse_turns_the_direction():
    game = make_moves(position(["Rr G1 G2", *OTHERS]), "Rr")
    assert (game.turn, game.direction) == (2, -1)


@pytest.mark.parametrize(("skips", "turn"), [(True, 0), (False, 1)])
def test_reverse_with_two_seats(skips, turn):
    assert make_moves(position(["Rr G1 G2", "Y1"], reverse_skips=skips), "Rr").turn == turn


def test_wild_skips():
    assert make_moves(position(["Cx G1 G2", *OTHERS], wild_skips=True), "Cx Gz").turn == 2


def test_an_effect_happens_once_however_long_its_card_is_on_top():
    game = make_moves(position(["Rp G1 G2", *OTHERS]), "Rp", "draw", "draw")
    assert (game.turn, hand_sizes(game)) == (1, [3, 5, 4])


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    game = make_moves(position(["R1", *OTHERS]), "draw")
    assert (hands(game)[0], game.turn) == ("R1 B9", 1)


def test_draw_until_playable():
    game = make_moves(
        position(["G1", *OTHERS], draw="B1 B2 R3 R4", draw_until_playable=True), "draw"
    )
    assert (hands(game)[0], legal(game), game.history[-1].count) == ("G1 B1 B2 R3", "R3, pass", 3)


def test_draw_until_playable_stops_when_the_cards_run_out():
    game = make_moves(position(["G1", *OTHERS], draw="B1 B2", draw_until_playable=True), "draw")
    assert (hands(game)[0], game.turn) == ("G1 B1 B2", 1)


def test_without_voluntary_draw_only_a_stuck_seat_draws():
    game = position(["R1 G1 G2", "Y2"], voluntary_draw=False)
    assert legal(game) == "R1"
    assert legal(make_moves(game, "R1")) == "draw"


@pytest.mark.parametrize(
    ("rule", "turn", "moves"),
    [("may_play", 0, "R9, pass"), ("must_play", 0, "R9"), ("keep", 1, "")],
)
def test_the_drawn_card_alone_may_be_played(rule, turn, moves):
    game = make_moves(position(["R1 R2", *OTHERS], draw="R9", drawn_card=rule), "draw")
    assert (game.turn, legal(game, 0)) == (turn, moves)


def test_the_discards_under_the_top_card_are_shuffled_in_when_needed():
    game = make_moves(position(["G1", *OTHERS], top="B1 B2 B3 R5", draw="B4"), "draw")
    assert text(game.discard_pile) == "B1 B2 B3 R5"
    game = make_moves(position(["G1", *OTHERS], top="B1 B2 B3 R5", draw=""), "draw")
    assert (text(game.discard_pile), kinds(game)) == ("R5", "reshuffle draw")
    assert sorted(text(game.draw_pile + game.hands[0][1:]).split()) == ["B1", "B2", "B3"]


def test_what_cannot_be_found_of_a_penalty_is_dropped():
    game = position(["P+ G1 G2", *OTHERS], draw="B1", wild_draw_four="free")
    make_moves(game, "P+ Gz")
    assert (hands(game)[1], game.turn, game.pending_draw) == ("Y1 Y2 Y3 B1 R5", 2, 0)


def test_with_nothing_to_draw_there_is_no_draw_and_with_nothing_to_play_a_pass():
    assert legal(position(["R1", "Y1"], draw="")) == "R1"
    assert legal(position(["G1", "Y1"], draw="")) == "pass"


def test_the_round_is_blocked_when_every_seat_in_a_row_has_passed():
    game = make_moves(position(["G1", "Gb", "Y2"], draw=""), "pass", "pass")
    assert game.outcome is None
    make_moves(game, "pass")
    assert game.outcome == Outcome(
        winner=None, hand_points=(1, 20, 2), score=0, places=(0, 2, 1), winners=()
    )


def test_a_play_starts_the_count_of_passes_again():
    game = position(["G1", "R2 G3 G4"], top="Cx", color=BLUE, draw="")
    assert make_moves(game, "pass", "pass").outcome is not None
    game = make_moves(position(["G1", "Rp G3 G4"], draw=""), "pass", "Rp", "pass")
    assert game.outcome is None


def test_going_out_scores_the_other_hands():
    game = make_moves(position(["R1", "G9 Gb", "Cx P+ Yr Yp"]), "R1")
    assert game.outcome == Outcome(
        winner=0, hand_points=(0, 29, 140), score=169, places=(0, 1, 2), winners=(0,)
    )
    assert [legal(game, seat) for seat in range(3)] == ["", "", ""]
    assert "the round is over" in refusal(game, "draw")


@pytest.mark.parametrize("card", ["R7", "R0", "Rr", "Rb"])
def test_a_last_card_has_no_effect_and_allows_no_interruption(card):
    game = position([card, "Y1", f"{card} Y2"], **HOUSE_RULES)
    assert legal(game) == f"{card}, draw"
    make_moves(game, card)
    assert (kinds(game), game.direction, legal(game, 2)) == ("play out", 1, "")


def test_a_last_wild_names_a_colour_and_is_not_challenged():
    game = position(["P+", "Y1", "Y2"], direction=-1)
    refusal(game, "P+")
    assert make_moves(game, "P+ Gz").outcome.hand_points == (0, 1, 2 + 4 * 9)


def test_the_seat_after_the_winner_draws_all_that_is_owed():
    game = make_moves(position(["Rp G1 G2", "Bp", "Yp"], stacking=True), "Rp", "Bp")
    assert (hand_sizes(game), game.pending_draw, game.outcome.winner) == ([2, 0, 5], 0, 1)
    assert Counter(hands(game)[2].split()) == {"Yp": 1, "B9": 4}
