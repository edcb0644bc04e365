"""A refusal says what was refused, why, and what would do."""

import pickle

import pytest

from tests.engine.helpers import BLUE, RED, make_moves, opening, position, refusal
from unoadventure import UnoException
from unoadventure.engine import IllegalMoveError, Move, NotationError, RecordError

HANDS = ["G7 R7 Rp P+ Cx", "Yb Yp Y3", "Y8 Y9 Rp"]


@pytest.mark.parametrize(
    ("options", "before", "move", "expected"),
    [
        ({}, [], "G7", "G7 does not match R5: play a red card, a 5 or a wild"),
        ({"top": "Cx", "color": BLUE}, [], "G7", "match Cx (blue): play a blue card or a wild"),
        ({}, ["R7"], "Y3", "a 7 or a wild; you have none to play, so draw"),
        ({}, [], "B1", "B1 is not in your hand"),
        ({}, [], "Cx", "needs a colour (Gz, Rz, Bz, Yz): try Cx Gz"),
        ({}, [], "R7 uno", "takes no UNO call here: try R7"),
        ({}, [], "R7 swap 1", "names no seat here: try R7"),
        ({"seven_zero": True}, [], "R7 swap 0", "needs another seat to name (1, 2): try R7 swap 1"),
        ({"wild_draw_four": "strict"}, [], "P+ Gz", "while you hold a red card"),
        ({"voluntary_draw": False}, [], "draw", "only when you cannot play"),
        ({"draw": ""}, [], "draw", "nothing left to draw"),
        ({}, [], "pass", "to play or draw: play a red card, a 5 or a wild, or draw"),
        ({}, [], "challenge", "no wild that you may challenge"),
        ({}, [], "catch", "nobody whom you may catch"),
        ({}, [], "uno", "no call to make now"),
        ({}, [], "Gz", "together with a wild"),
        ({}, [], "2: Rp", "it is seat 0's turn: wait for your turn"),
        ({"jump_in": True}, ["Rp"], "0: G7", "it is seat 2's turn"),
        ({"draw": "R1"}, ["draw"], "R7", "alone may be played: play the card you drew or pass"),
        ({"draw": "R1", "drawn_card": "must_play"}, ["draw"], "pass", "must be played"),
        ({"stacking": True}, ["Rp"], "Y3", "penalty of +2: answer with Yp or draw"),
        ({"stacking": True}, ["Rp"], "challenge", "cannot be challenged"),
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
        ({}, ["R1", "2: catch", "0: uno"], "false_call"),
        ({}, ["R1", "0: uno", "draw", "2: catch"], "false_call"),
        ({"uno_penalty": 0}, ["R1 uno", "2: catch"], "false_call"),
        ({"uno_penalty": 0}, ["uno", "R1", "2: catch"], "false_call"),
        ({"uno_penalty": 0}, ["R1", "draw", "2: catch"], "false_call"),
    ],
)
def test_an_honest_call_that_does_nothing_is_needless_and_not_false(options, moves, reason):
    game = make_moves(position(["R1 R2", "B2 B3", "G2 G3"], **options), *moves[:-1])
    with pytest.raises(IllegalMoveError) as error:
        make_moves(game, moves[-1])
    assert error.value.reason == reason


def test_the_next_play_ends_the_time_for_a_needless_catch():
    game = make_moves(position(["R1 R2", "R3 B3 B4", "G2 G3"], uno_penalty=0), "R1", "R3")
    with pytest.raises(IllegalMoveError) as error:
        game.apply("catch")
    assert error.value.reason == "false_call"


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
