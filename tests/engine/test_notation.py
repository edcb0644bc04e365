import pickle

import pytest

from tests.engine.helpers import BLUE, GREEN, RED, YELLOW, position, text
from unoadventure import BasicCard, Card, JokerCard, SpecialCard, UnoException
from unoadventure.engine import (
    Move,
    NotationError,
    color_of,
    fits,
    format_card,
    is_wild,
    kind_of,
    parse_card,
    parse_move,
    points_of,
    sorted_cards,
)

CARDS = [
    ("R5", BasicCard("5", RED), RED, 5),
    ("Gb", SpecialCard("Skip", GREEN), GREEN, 20),
    ("Br", SpecialCard("Reverse", BLUE), BLUE, 20),
    ("Yp", SpecialCard("PickTwo", YELLOW), YELLOW, 20),
    ("Cx", JokerCard(0), None, 50),
    ("P+", JokerCard(4), None, 50),
    *[(f"P{penalty}", JokerCard(penalty), None, 50) for penalty in (2, 6, 8)],
]


@pytest.mark.parametrize(("written", "card", "color", "points"), CARDS)
def test_cards(written, card, color, points):
    assert format_card(card) == written
    assert parse_card(written) == parse_card(str(card)) == card
    assert (color_of(card), is_wild(card), points_of(card)) == (color, color is None, points)
    assert kind_of(card).card(color) == card
    assert (color_of(written), kind_of(written)) == (color, kind_of(card))


@pytest.mark.parametrize("ask", [color_of, kind_of, format_card])
@pytest.mark.parametrize("thing", [Card("7"), None])
def test_what_is_no_card_of_the_engine_is_refused(ask, thing):
    with pytest.raises(UnoException, match="not a card that the engine can play"):
        ask(thing)


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("R5", ["r5", "red 5", "5 red", " R 5\t", "Red Five"]),
        ("Gb", ["green skip", "GSkip", "skip green", "b green"]),
        ("Br", ["blue reverse", "b r", "r blue"]),
        ("Rb", ["r b", "RSkip", "b red"]),
        ("Yp", ["y+2", "yellow draw two", "+2 yellow", "YPickTwo"]),
        ("Cx", ["wild", "Joker0"]),
        ("Cx Gz", ["wild green", "cx g", "green wild", "CXGZ"]),
        ("P+ Bz", ["+4 blue", "p4 b", "wild draw four blue", "Joker4 blue"]),
        ("P2 Rz", ["p2 r"]),
        ("R5 uno", ["R5 UNO!", "red 5 uno"]),
        ("R7 swap 2", ["r7swap2"]),
        ("R7 swap 0 uno", ["7 red SWAP 0 Uno!"]),
        ("Gz", ["green", "g"]),
        *[
            (word, [word.upper(), f"{word}!"])
            for word in ("draw", "pass", "challenge", "catch", "uno")
        ],
    ],
)
def test_moves_are_written_one_way_and_read_in_many(written, typed):
    assert {str(parse_move(spelling)) for spelling in [written, *typed]} == {written}


@pytest.mark.parametrize(
    "typed",
    [
        "",
        " ",
        "5",
        "skip",
        "+2",
        "R10",
        "R5 G2",
        "R5 Gz",
        "R7 swap",
        "R7 swap -1",
        "R²",
    ],
)
def test_unreadable_text_is_refused(typed):
    for read in (parse_card, parse_move):
        with pytest.raises(NotationError, match="cannot read"):
            read(typed)


def test_a_wild_with_a_colour_is_a_move_and_no_card():
    with pytest.raises(NotationError):
        parse_card("Cx Gz")


def test_a_moves_fields():
    assert parse_move("R7 swap 2 uno") == Move(
        kind="play", card=BasicCard("7", RED), color=RED, target=2, uno=True
    )
    assert parse_move("Gz") == Move(kind="color", color=GREEN)
    assert parse_move("Cx").color is parse_move("draw").card is None


def test_a_move_made_by_hand_is_the_listed_one():
    listed = position(["R1", "Y1"]).legal_moves()[0]
    assert {Move(kind="play", card="R1"), pickle.loads(pickle.dumps(listed))} == {listed}


@pytest.mark.parametrize("hand", ["R5 Gb", "r5,\ngskip", "red 5, green skip", ["red 5", "Gb"]])
def test_text_does_for_cards(hand):
    assert text(position([hand, "Y1"]).hands[0]) == "R5 Gb"


def test_sorted_cards_go_by_colour_and_value_with_wilds_last():
    assert text(sorted_cards("P+ Y1 Rb Cx R9 G3 Rp R0")) == "G3 R0 R9 Rb Rp Y1 Cx P+"


@pytest.mark.parametrize(
    ("card", "color", "expected"),
    [
        ("R1", RED, True),
        ("G5", RED, True),
        ("P+", RED, True),
        ("G1", RED, False),
        ("G1", None, True),
    ],
)
def test_what_fits_on_a_red_5(card, color, expected):
    assert fits(card, "R5", color) is expected
