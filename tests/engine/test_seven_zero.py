import pytest

from tests.engine.helpers import hands, legal, make_moves, position


def test_a_seven_swaps_with_the_seat_named():
    game = position(["Y1", "R7 G1 G2", "B1"], turn=1, seven_zero=True)
    assert legal(game) == "R7 swap 0, R7 swap 2, draw"
    assert hands(make_moves(game, "R7 swap 0")) == ["G1 G2", "Y1", "B1"]


def test_with_two_seats_a_seven_still_names_the_other():
    game = position(["R7 G1 G2", "Y1"], seven_zero=True)
    assert legal(game) == "R7 swap 1, draw"
    assert hands(make_moves(game, "R7")) == ["Y1", "G1 G2"]


@pytest.mark.parametrize(
    ("direction", "after"), [(1, ["B1", "G1 G2", "Y1"]), (-1, ["Y1", "B1", "G1 G2"])]
)
def test_a_zero_passes_every_hand_on(direction, after):
    game = position(["R0 G1 G2", "Y1", "B1"], direction=direction, seven_zero=True)
    assert hands(make_moves(game, "R0")) == after


def test_without_the_rule_they_are_plain_numbers():
    assert hands(make_moves(position(["R7 G1 G2", "R0 Y1 Y2"]), "R7", "R0")) == ["G1 G2", "Y1 Y2"]
