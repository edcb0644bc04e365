"""A refusal says what was refused, why, and what would do."""

import pickle
import random
import re

import pytest

from tests.engine.helpers import BLUE, RED, make_moves, opening, play_at_random, position, refusal
from unoadventure import UnoException
from unoadventure.engine import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    RecordError,
    Rules,
    format_card,
)

HANDS = ["G7 R7 Rp P+ Cx", "Yb Yp Y3", "Y8 Y9 Rp"]


@pytest.mark.parametrize(
    ("options", "before", "move", "expected"),
    [
        ({}, [], "G7", "G7 does not match R5: play R7, Rp, P+ or Cx, or draw"),
        ({"top": "Cx", "color": BLUE}, [], "G7", "match Cx (blue): play P+ or Cx, or draw"),
        ({}, ["R7"], "Y3", "Y3 does not match R7: draw"),
        ({}, [], "B1", "B1 is not in your hand"),
        ({}, [], "Cx", "needs a colour (Gz, Rz, Bz, Yz): try Cx Gz"),
        ({}, [], "R7 uno", "takes no UNO call here: try R7"),
        ({}, [], "R7 swap 1", "names no seat here: try R7"),
        ({"seven_zero": True}, [], "R7 swap 0", "must name another seat (1, 2): try R7 swap 1"),
        ({"wild_draw_four": "strict"}, [], "P+ Gz", "while you hold a red card"),
        ({"voluntary_draw": False}, [], "draw", "only when you cannot play"),
        ({"draw": ""}, [], "draw", "nothing left to draw"),
        ({}, [], "pass", "to play or draw: play R7, Rp, P+ or Cx, or draw"),
        ({}, [], "challenge", "no wild that you may challenge"),
        ({}, [], "catch", "nobody whom you may catch"),
        ({}, [], "uno", "no call to make now"),
        ({}, [], "Gz", "together with a wild"),
        ({}, [], "2: Rp", "it is seat 0's turn: wait for your turn"),
        ({"jump_in": True}, ["Rp"], "0: G7", "it is seat 2's turn"),
        ({"draw": "R1"}, ["draw"], "R7", "alone may be played: play R1, or pass"),
        ({"draw": "R1", "drawn_card": "must_play"}, ["draw"], "pass", "must be played"),
        ({"stacking": True}, ["Rp"], "Y3", "penalty of +2: play Yp, or draw"),
        ({"stacking": True}, ["Rp"], "challenge", "cannot be challenged"),
        ({"wild_draw_four": "strict"}, [], "G7", "R5: play R7, Rp or Cx, or draw"),
        ({"deflect": True}, ["Rp"], "Yb", "wrong colour to deflect the penalty, which takes red"),
        ({"deflect": True}, ["Rp"], "Y3", "you face a penalty of +2: draw"),
        ({}, [], "3: draw", "seat must be from 0 to 2, not 3"),
    ],
)
def test_the_reason_and_the_remedy(options, before, move, expected):
    assert expected in refusal(make_moves(position(HANDS, **options), *before), move)


def test_the_opening_wild_needs_a_colour_first():
    assert "name one of Gz, Rz, Bz, Yz" in refusal(opening("Cx"), "G1")


def test_a_refusal_is_the_same_whoever_holds_the_card():
    one, other = position(["R1", "Y1"], draw="B2"), position(["R1", "B2"], draw="Y1")
    assert refusal(one, "Y1") == refusal(other, "Y1")


@pytest.mark.parametrize(
    "move",
    [
        None,
        7,
        Move(kind="dance"),
        Move(kind="play"),
        Move(kind="color"),
        Move(kind="draw", card="R7"),
        Move(kind="draw", uno=True),
        Move(kind="play", card="R7", color=BLUE),
        Move(kind="play", card="Cx", color=RED, target=1),
    ],
    ids=repr,
)
def test_what_is_no_proper_move_is_refused(move):
    with pytest.raises(IllegalMoveError):
        position(HANDS).apply(move)


@pytest.mark.parametrize("kind", [IllegalMoveError, NotationError, RecordError])
def test_errors_are_uno_exceptions_and_value_errors_and_pickle(kind):
    error = pickle.loads(pickle.dumps(kind("why")))
    assert (type(error), str(error)) == (kind, "why")
    assert isinstance(error, UnoException)
    assert isinstance(error, ValueError)


def test_a_refusal_can_name_the_players():
    game = position(["R7 G1 G2", "Y1", "Y2"], seven_zero=True)
    for move, seat, wording in [("Y1", 1, "it is Alice's turn"), ("R7", 0, "1 for Bob, 2 for C")]:
        with pytest.raises(IllegalMoveError) as error:
            game.apply(move, seat=seat)
        assert wording in pickle.loads(pickle.dumps(error.value)).describe(["Alice", "Bob", "C"])


@pytest.mark.parametrize(
    ("options", "moves", "reason"),
    [
        ({}, ["dance"], "unreadable"),
        ({}, ["host: end", "R7"], "round_over"),
        ({}, ["host: end", "uno"], "round_over"),
        ({}, ["host: end", "host: join"], "round_over"),
        ({}, ["2: Rp"], "not_your_turn"),
        ({}, ["2: draw"], "not_your_turn"),
        ({}, ["B1"], "not_in_hand"),
        ({}, ["G7"], "does_not_fit"),
        ({"stacking": True}, ["Rp", "Y3"], "does_not_fit"),
        ({"multi_play": "number"}, ["R7", "Rp"], "does_not_fit"),
        ({}, ["Cx"], "needs_color"),
        ({"seven_zero": True}, ["R7"], "needs_target"),
        ({"seven_zero": True}, ["R7 swap 0"], "needs_target"),
        ({}, ["uno"], "false_call"),
        ({}, ["1: uno"], "false_call"),
        ({}, ["catch"], "false_call"),
        ({}, ["1: catch"], "false_call"),
        ({}, ["R7 uno"], "false_call"),
        ({"uno_penalty": 0}, ["R7 uno"], "false_call"),
        ({}, ["challenge"], "other"),
        ({}, ["R7 swap 1"], "other"),
        ({"wild_draw_four": "strict"}, ["P+ Gz"], "other"),
        ({}, ["host: leave 1", "1: uno"], "other"),
    ],
)
def test_an_error_has_a_reason_for_programs(options, moves, reason):
    game = make_moves(position(HANDS, **options), *moves[:-1])
    with pytest.raises((IllegalMoveError, NotationError)) as error:
        make_moves(game, moves[-1])
    assert pickle.loads(pickle.dumps(error.value)).reason == reason


@pytest.mark.parametrize(
    ("options", "moves", "reason"),
    [
        ({}, ["R1 uno", "0: uno"], "needless_call"),
        ({}, ["R1", "0: uno", "0: uno"], "needless_call"),
        ({}, ["R1", "draw", "0: uno"], "needless_call"),
        ({}, ["R1", "0: uno", "2: catch"], "needless_call"),
        ({}, ["R1", "1: catch", "2: catch"], "needless_call"),
        ({}, ["R1", "2: catch", "1: catch"], "needless_call"),
        ({"hand_size": 2, "hand_limit": 3}, ["R1", "1: catch", "2: catch"], "needless_call"),
        ({"uno_penalty": 0}, ["R1", "0: uno"], "needless_call"),
        ({"uno_penalty": 0}, ["R1", "2: catch"], "needless_call"),
        ({}, ["R1 uno", "2: catch"], "false_call"),
        ({}, ["uno", "R1", "2: catch"], "false_call"),
        ({}, ["R1 uno", "0: catch"], "false_call"),
        ({}, ["R1", "0: uno", "0: catch"], "false_call"),
        ({}, ["R1", "2: catch", "0: uno"], "needless_call"),
        ({}, ["R1", "0: uno", "draw", "2: catch"], "needless_call"),
        ({"uno_penalty": 0}, ["R1 uno", "2: catch"], "false_call"),
        ({"uno_penalty": 0}, ["uno", "R1", "2: catch"], "false_call"),
        ({"uno_penalty": 0}, ["R1", "draw", "2: catch"], "needless_call"),
    ],
)
def test_an_honest_call_that_does_nothing_is_needless_and_not_false(options, moves, reason):
    game = make_moves(position(["R1 R2", "B2 B3", "G2 G3"], **options), *moves[:-1])
    with pytest.raises(IllegalMoveError) as error:
        make_moves(game, moves[-1])
    assert error.value.reason == reason


THREE = ["R1 G1", "R2 R3 B4", "R4 R6 G3"]


@pytest.mark.parametrize(
    ("hands", "moves", "reason"),
    [
        (THREE, ["R1", "draw", "2: catch"], "needless_call"),
        (THREE, ["R1", "R2", "2: catch"], "needless_call"),
        (THREE, ["R1", "R2", "1: catch"], "needless_call"),
        (THREE, ["R1", "2: catch", "R2", "0: uno"], "needless_call"),
        # Until the turn comes back.
        (THREE, ["R1", "R2", "R4", "2: catch"], "false_call"),
        (THREE, ["R1", "R2", "R4", "draw", "2: catch"], "false_call"),
        (THREE, ["R1", "2: catch", "R2", "R4", "0: uno"], "false_call"),
        (THREE, ["R1", "R2", "host: leave 2", "1: catch"], "false_call"),
        # Never a call that was not good, or one about an earlier play.
        (THREE, ["R1 uno", "R2", "2: catch"], "false_call"),
        (THREE, ["R1", "R2", "1: uno"], "false_call"),
        (["R1 G1", "R2 B4", "G3 G4"], ["R1", "R2 uno", "2: catch"], "false_call"),
        (["Sw G1", *THREE[1:]], ["Sw Rz swap 1", "2: catch"], "false_call"),
        # A turn that the seat misses, or that its own card gives it, has not come back.
        (["R1 G1", "Rp B1 B2"], ["R1", "Rp", "0: uno"], "needless_call"),
        (["Rb G1", "B1 B2"], ["Rb", "1: catch", "0: uno"], "needless_call"),
        (["Rb G1", "B1 B2"], ["Rb", "draw", "1: catch"], "needless_call"),
        (["Cx G1", "B1 B2"], ["Cx Gz", "draw", "1: catch"], "false_call"),
    ],
)
def test_a_late_call_is_needless_until_the_turn_comes_back(hands, moves, reason):
    game = make_moves(position(hands), *moves[:-1])
    for each in (game, Game.from_json(game.to_json())):
        with pytest.raises(IllegalMoveError) as error:
            make_moves(each, moves[-1])
        assert error.value.reason == reason


@pytest.mark.parametrize(("seat", "call"), [(0, "uno"), (2, "catch")])
def test_a_true_call_that_was_passed_up_is_no_false_call(seat, call):
    game = make_moves(position(["R1 R2", "B1", "G1"]), "R1", f"{seat}: pass")
    with pytest.raises(IllegalMoveError, match="you have passed") as error:
        game.apply(call, seat=seat)
    assert error.value.reason == "other"


def test_a_colour_that_is_owed_is_the_reason_for_any_other_move():
    with pytest.raises(IllegalMoveError) as error:
        opening("Cx").apply("draw")
    assert error.value.reason == "needs_color"


def test_a_card_that_cannot_be_last_is_not_advised():
    game = position(["Rb", "Y1"], last_card="number")
    assert refusal(game, "G7") == "G7 is not in your hand: draw"


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_whatever_a_refusal_advises_is_legal(seed):
    rng = random.Random(seed)
    rules = Rules.preset(
        ("simple", "classic", "no_mercy")[seed % 3],
        hand_size=3,
        last_card=rng.choice(["any", "number", "no_wild"]),
        multi_play=rng.choice(["off", "number"]),
        deflect=seed % 2 == 0,
        jump_in=seed % 4 < 2,
    )
    game, advised = Game(3, rules, seed=seed), []
    for moment in play_at_random(game, rng, 40).replay():
        for view in map(moment.view, moment.seats if moment.outcome is None else ()):
            legal = {*map(str, view.legal_moves), *map(format_card, view.playable_cards)}
            for move in (*map(format_card, view.hand), "Y0", "draw", "pass", "challenge"):
                try:
                    moment.copy().apply(move, seat=view.seat)
                except IllegalMoveError as error:
                    advice = re.sub("^(play|try|name one of) ", "", str(error).split(": ")[-1])
                    advised += (parts := re.split(", or |, | or ", advice))
                    assert set(parts) <= (legal or {"wait for your turn"})
    assert len(set(advised)) > 3
