"""Wherever a number or a text comes in, a bad one gets a clear error."""

import pytest

from unoadventure import UnoException
from unoadventure.engine import Event, Game, Move, Rules, fits


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Rules(deck="R5 " * 10**6), "at most 2,000 cards"),
        (lambda: Rules(hand_size=0), "hand_size must be at least 1, not 0"),
        (lambda: Move(kind="play", card="R1", target=[1]), "target must be a whole number"),
        (lambda: Move(kind="play", card="Cx", color="pink"), "must be a ColorEnum"),
        (lambda: Event(kind="color", color="pink"), "must be a ColorEnum"),
        (lambda: fits("R1", "R5", "pink"), "must be a ColorEnum"),
    ],
)
def test_it_names_the_cause(call, cause):
    with pytest.raises(UnoException, match=cause):
        call()


@pytest.mark.parametrize("seat", [False, 0.0])
def test_what_only_equals_the_seat_on_turn_is_no_seat(seat):
    game = Game.from_position(["R1 G2", "Y1"], "R5")
    with pytest.raises(UnoException, match="seat must be a whole number"):
        game.view(seat)
    with pytest.raises(UnoException, match="seat must be a whole number"):
        game.apply("R1", seat=seat)
