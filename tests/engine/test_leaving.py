"""A seat that leaves, at each kind of decision."""

import pytest

from tests.engine.helpers import (
    hand_sizes,
    hands,
    kinds,
    legal,
    make_moves,
    no_mercy,
    opening,
    position,
    refusal,
    text,
)
from unoadventure import UnoException
from unoadventure.engine import Game

FOUR = ["R1 R2 G1", "R3 Y3", "R4 Y4 Cx", "R6 Y6"]


def test_a_table_has_2_to_15_seats():
    assert Game(15).seats == tuple(range(15))
    with pytest.raises(UnoException, match="from 2 to 15, not 16"):
        Game(16)


def test_the_hand_goes_under_the_discard_pile_first_card_lowest():
    game = make_moves(position(FOUR, top="G9 R5"), "host: leave 2")
    assert text(game.discard_pile) == "R4 Y4 Cx G9 R5"
    assert (game.history[-1].kind, text(game.history[-1].cards)) == ("leave", "R4 Y4 Cx")


def test_a_seat_that_left_has_an_empty_hand_a_view_and_no_move():
    game = make_moves(position(FOUR, jump_in=True), "host: leave 2", "R1")
    view = game.view(2)
    assert (view.hand, view.legal_moves, view.decision) == ((), (), None)
    assert (game.seats, view.seats, view.others) == ((0, 1, 3), (0, 1, 3), (3, 0, 1))
    assert "seat 2 is not in play" in refusal(game, "2: R4")


def test_others_follows_the_direction_of_play():
    assert position(FOUR, direction=-1).view(1).others == (0, 3, 2)


@pytest.mark.parametrize(("card", "turn"), [("R1", 2), ("Rb", 3), ("Rp", 3), ("Rr", 3)])
def test_play_passes_over_it(card, turn):
    game = position([f"{card} G1 G2", *FOUR[1:]])
    assert make_moves(game, "host: leave 1", card).turn == turn


def test_with_two_seats_left_a_reverse_skips():
    assert make_moves(position(["Rr G1 G2", "Y1", "Y2"]), "host: leave 1", "Rr").turn == 0


def test_hands_move_between_the_seats_in_play():
    game = position(["R0 R7 G1", "Y1", "Y2", "Y3"], seven_zero=True, uno_penalty=0)
    assert legal(make_moves(game, "host: leave 1")) == "R0, R7 swap 2, R7 swap 3, draw"
    assert hands(make_moves(game, "R0")) == ["Y3", "", "R7 G1", "Y2"]


def test_on_turn_the_next_seat_starts_an_ordinary_turn():
    game = make_moves(position(FOUR, draw="R9"), "draw", "host: leave 0")
    assert (game.turn, game.view(1).decision) == (1, "turn")


def test_a_penalty_that_it_faced_is_dropped():
    game = make_moves(position(["P+ G1 G2", "Y1", "Y2"]), "P+ Yz", "host: leave 1")
    assert (game.turn, game.pending_draw, legal(game)) == (2, 0, "Y2, draw")


def test_a_roulette_that_it_faced_is_dropped_and_every_card_fits():
    game = make_moves(no_mercy(["Cr G1 G2", "Y1", "Y2 B3 G4"]), "Cr", "host: leave 1")
    assert (game.turn, game.color, legal(game)) == (2, None, "Y2, B3, G4")


def test_the_next_seat_names_the_colour_of_an_opening_wild():
    game = make_moves(opening("Cx B1"), "host: leave 0")
    assert (game.turn, game.view(1).decision) == (1, "color")
    assert make_moves(game, "Gz").turn == 1


def test_its_wild_still_costs_the_penalty_but_cannot_be_challenged():
    game = make_moves(position(["P+ R1 G2", "Y1", "Y2"]), "P+ Yz", "host: leave 0")
    assert (legal(game), game.open_challenge) == ("draw", None)
    assert hand_sizes(make_moves(game, "draw")) == [0, 5, 1]


def test_a_bystander_who_leaves_does_not_end_the_challenge():
    game = make_moves(position(["P+ R1 G2", "Y1", "Y2"]), "P+ Yz", "host: leave 2")
    assert legal(game) == "draw, challenge"


def test_interruptions_close():
    game = make_moves(position(["R1 G1", "Y1", "Y2", "Y3"]), "R1", "host: leave 3")
    assert (legal(game, 2), legal(game, 0), legal(game)) == ("", "", "Y1, draw")


def test_the_last_seat_in_play_wins_what_the_others_held_when_they_left():
    outcome = make_moves(position(FOUR[:3]), "host: leave 2", "host: leave 0").outcome
    assert (outcome.winner, outcome.winners, outcome.places) == (1, (1,), (1, 0, 2))
    assert (outcome.hand_points, outcome.score) == ((4, 6, 58), 62)


def test_a_full_circle_of_passes_counts_the_seats_in_play():
    game = make_moves(position(["G1", "Y1", "B1"], draw=""), "host: leave 2", "draw", "pass")
    assert game.outcome is None
    assert make_moves(game, "pass").outcome.winner is None
    assert kinds(game) == "leave reshuffle draw pass pass"
