"""Saying UNO before the play."""

import json
import random

import pytest

from tests.engine.helpers import kinds, legal, make_moves, position, refusal, snapshot
from unoadventure.engine import CardKind, Game


def two_cards(hand="R1 G1", **options):
    return position([hand, "B1 B2 B3", "Y1 Y2 Y3"], **options)


def test_it_is_accepted_but_not_listed_and_shows_nothing_until_the_play():
    game = make_moves(two_cards(), "uno")
    assert (legal(game), game.moves) == ("R1 uno, R1, draw", ("uno",))
    assert snapshot(game) == snapshot(two_cards())


@pytest.mark.parametrize("moves", [["uno", "R1"], ["uno", "R1 uno"], ["uno", "uno", "R1"]])
def test_the_play_counts_as_called_once(moves):
    game = make_moves(two_cards(), *moves)
    assert (kinds(game), legal(game, 2)) == ("play uno", "")


@pytest.mark.parametrize(
    ("hand", "move"), [("G1 G2", "uno"), ("R1 R2 R3", "uno"), ("R1", "uno"), ("R1 G1", "1: uno")]
)
def test_it_needs_the_turn_and_a_legal_play_that_would_leave_one_card(hand, move):
    cause = "not needed" if hand == "R1" else "no call to make now"
    assert cause in refusal(position([hand, "R2 R3"]), move)


def test_a_discard_all_may_be_that_play_and_another_play_is_not_called():
    assert kinds(make_moves(two_cards("Ra R1 R2 G1"), "uno", "Ra")) == "play discard uno"
    assert kinds(make_moves(two_cards("Ra R1 R2 G1"), "uno", "R1")) == "play"


def test_a_drawn_card_may_be_that_play():
    assert kinds(make_moves(two_cards("G1", draw="R2"), "draw", "uno", "R2")) == "draw play uno"


def test_it_lapses_with_the_seats_next_move():
    game = position(["R1 G1", "R2 B2"], turn=1)
    make_moves(game, "R2", "uno", "catch", "R1")
    assert legal(game) == "catch, draw"


def test_it_holds_whatever_the_others_and_the_host_do():
    game = position(["R1 G1", "B1 B2", "R2 R2 Y1 Y2"], turn=2, jump_in=True)
    make_moves(
        game, "R2", "uno", "host: penalize 1 1", "host: join", "2: R2", "host: leave 3", "R1"
    )
    assert kinds(game).endswith("play uno")


def test_it_leaves_interruptions_open():
    game = make_moves(position(["R1 G1", "B1", "R2 Y1"], turn=2), "R2", "uno")
    assert legal(game, 1) == "catch, pass"


def test_it_is_welcome_where_no_call_is_needed():
    assert kinds(make_moves(two_cards(uno_penalty=0), "uno", "R1")) == "play"


@pytest.mark.parametrize(
    "twin_of",
    [
        Game.copy,
        lambda game: Game.from_json(game.to_json()),
        lambda game: make_moves(game, "draw", "host: undo"),
        lambda game: Game.from_view(game.view(0), random.Random(1)),
    ],
)
def test_it_holds_through_a_copy_a_save_an_undo_and_a_guess(twin_of):
    assert kinds(make_moves(twin_of(make_moves(two_cards(), "uno")), "R1")) == "play uno"


def test_undo_takes_it_back_and_with_it_the_newer_format():
    game = make_moves(two_cards(), "uno")
    assert json.loads(game.to_json())["format"] == 3
    assert make_moves(game, "host: undo").to_json() == two_cards().to_json()
    assert kinds(make_moves(game, "R1")) == "play"


def test_a_call_is_taken_back_with_a_play_whose_effect_raises():
    broken = CardKind(name="Broken", code="x", points=1, effect=lambda table: 1 / 0)
    game = two_cards("Rx R1", uno_penalty=0, deck=[broken.card("red")])
    with pytest.raises(ZeroDivisionError):
        game.apply("Rx uno")
    assert "not needed" in refusal(make_moves(game, "R1"), "catch")
