"""Turning a penalty away with a Skip or a Reverse."""

import pytest

from tests.engine.helpers import (
    hand_sizes,
    kinds,
    legal,
    make_moves,
    opening,
    position,
    refusal,
)
from unoadventure.engine import Event


def hit(second, third="Y1 Y2", *more, first="Rp", **options):
    """Seat 0 has played a card with a penalty, and keeps two cards."""
    hands = [f"{first.split()[0]} G1 G2", second, third, *more]
    return make_moves(position(hands, deflect=True, **options), first)


def test_only_a_skip_or_a_reverse_of_the_colour_in_force_deflects():
    assert legal(hit("Rr Gb Rb Gr R1 Rp Re Cx Pr", wild_skips=True)) == "Rr, Rb, draw"
    assert legal(hit("Rr Gb B1", first="P+ Gz")) == "Gb, draw, challenge"


def test_a_seat_with_no_answer_is_asked_too():
    game = hit("B1 B2")
    assert (game.turn, game.view(1).decision, legal(game)) == (1, "penalty", "draw")


def test_the_opening_card_cannot_be_deflected():
    game = opening("Rp B9 B9 B9", deflect=True)
    assert (game.turn, hand_sizes(game)) == (1, [4, 2, 2])


def test_after_a_skip_the_total_falls_on_the_next_seat_and_nobody_is_skipped():
    game = make_moves(hit("Rb B1 B2", "Y1 Y2", "Y3"), "Rb")
    assert (game.turn, game.pending_draw, kinds(game)) == (2, 2, "play play deflect")
    assert game.history[-1] == Event(kind="deflect", seat=1, target=2, count=2)
    assert (hand_sizes(make_moves(game, "draw")), game.turn) == ([2, 2, 4, 1], 3)


def test_after_a_reverse_it_falls_on_the_next_seat_the_other_way():
    game = make_moves(hit("Rr B1 B2"), "Rr")
    assert (game.turn, game.direction, game.pending_draw) == (0, -1, 2)
    assert kinds(game) == "play play reverse deflect"
    assert str(game.history[-1]) == "Seat 1 deflected a penalty of 2 cards to seat 0."


@pytest.mark.parametrize("card", ["Rb", "Rr"])
def test_between_two_seats_it_goes_back(card):
    game = make_moves(position(["Rp G1 G2", "Rb Rr B1"], deflect=True), "Rp", card)
    assert (game.turn, game.pending_draw, game.view(0).decision) == (0, 2, "penalty")


def test_the_next_seat_may_deflect_in_turn():
    game = make_moves(hit("Rb B1 B2", "Rr Gb Y1"), "Rb")
    assert legal(game) == "Rr, draw"
    assert (make_moves(game, "Rr").turn, game.pending_draw) == (1, 2)


@pytest.mark.parametrize(
    ("stack_rule", "moves"),
    [("same", "Gf, draw"), ("higher", "Gf, Bf, draw"), ("any", "Gp, Gf, Bf, draw")],
)
def test_a_stack_is_measured_against_the_last_card_with_a_penalty(stack_rule, moves):
    third = "Gb Gp Gf Y1" if stack_rule == "same" else "Gb Gp Gf Bf"
    game = hit("Rb B1 B2", third, first="Rf", stacking=True, stack_rule=stack_rule)
    assert legal(make_moves(game, "Rb")) == moves
    assert make_moves(game, "Gf").pending_draw == 8


def test_that_card_counts_even_once_it_has_been_shuffled_away():
    game = hit("Rb B1 B2", "Gp Y1 Y2", stacking=True, draw="")
    assert legal(make_moves(game, "Rb", "host: penalize 0 1")) == "Gp, draw"


def test_a_deflected_wild_cannot_be_challenged():
    game = make_moves(hit("Gb B1 B2", first="P+ Gz"), "Gb")
    assert (game.open_challenge, legal(game), game.pending_draw) == (None, "draw", 4)


@pytest.mark.parametrize("card", ["Rb", "Rr"])
def test_a_jump_in_with_the_twin_deflects_too(card):
    game = hit(f"{card} B1 B2", "Y1 Y2", f"{card} Y3 Y4", jump_in=True)
    make_moves(game, card, f"3: {card}")
    assert (game.turn, game.direction, game.pending_draw) == (0, 1, 2)


def test_a_last_card_that_ends_the_round_has_no_effect():
    game = make_moves(hit("Rr"), "Rr")
    assert (game.outcome.winner, hand_sizes(game)) == (1, [2, 0, 4])


def test_under_play_on_a_last_card_deflects():
    game = make_moves(hit("Rr", play_on=True), "Rr")
    assert (game.outcome, game.turn, game.pending_draw) == (None, 0, 2)


def test_last_card_bars_it_like_any_other_play():
    assert "only on a number" in refusal(hit("Rb", last_card="number"), "Rb")
