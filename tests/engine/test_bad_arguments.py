"""Wherever a number or a text comes in, a bad one gets a clear error."""

from functools import reduce
from itertools import repeat

import pytest

from tests.engine.helpers import position
from unoadventure import UnoException
from unoadventure.engine import CardKind, Event, Game, Match, Move, Rules, fits

HUGE = 10**5000
DEEP = reduce(lambda inner, _: [inner], range(100_000), [])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Rules(deck="R5 " * 10**6), "at most 2,000 cards"),
        (lambda: Rules(deck=repeat("R5")), "at most 2,000 cards"),
        (lambda: Game.from_position(repeat("R5"), "R1"), "too many hands"),
        (lambda: Rules(hand_size=HUGE), "hand_size is too large"),
        (lambda: Rules(hand_size=0), "hand_size must be at least 1, not 0"),
        (lambda: Rules(hand_size=[HUGE]), "whole number, not a list"),
        (lambda: Rules(hand_size=DEEP), "whole number, not a list"),
        (lambda: Game(HUGE), "from 2 to 15, not a huge number"),
        (lambda: Match(2, target=HUGE), "target is too large"),
        (lambda: CardKind(name="Mine", code="m", points=HUGE), "points is too large"),
        (lambda: Move(kind="play", card="R1", target=[1]), "target must be a whole number"),
        (lambda: Move(kind="play", card="Cx", color="pink"), "must be a ColorEnum"),
        (lambda: Move(kind=[]), "kind must be a string"),
        (lambda: Event(kind="play", seat="0"), "seat must be a whole number"),
        (lambda: Event(kind="color", color="pink"), "must be a ColorEnum"),
        (lambda: fits("R1", "R5", "pink"), "must be a ColorEnum"),
        (lambda: position(["R1", "R1"]).apply(Move(kind="draw", target=HUGE)), "not allowed"),
        (lambda: position(["R1", "R1"]).penalize(0, HUGE), "count is too large"),
    ],
)
def test_it_names_the_cause(call, cause):
    with pytest.raises(UnoException, match=cause):
        call()
