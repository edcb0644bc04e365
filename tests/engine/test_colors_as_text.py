"""Wherever a `ColorEnum` goes, its name does too."""

import pytest

from tests.engine.helpers import DRAW_FIVE, RED, hand_sizes, make_moves, position
from unoadventure import UnoException
from unoadventure.engine import CardKind, Event, Move, OpenChallenge, fits


def drawn_until(color):
    hunt = CardKind(
        name="Hunt", code="Hu", points=1, wild=True, effect=lambda table: table.draw_until(1, color)
    )
    game = position(["Hu G1 G2", "B1"], draw="B2 R3 Y4", deck=[hunt.card()])
    return hand_sizes(make_moves(game, "Hu Gz"))


USES = [
    lambda color: Move(kind="play", card="Cx", color=color),
    lambda color: Event(kind="color", seat=0, color=color),
    lambda color: OpenChallenge(accused=0, color_before=color, cards_held=1, cost=6),
    lambda color: [fits(card, "Cx", color) for card in ("R1", "G1")],
    lambda color: position(["R1", "G1"], top="Cx", color=color).view(0),
    DRAW_FIVE.card,
    drawn_until,
]


@pytest.mark.parametrize("use", USES)
def test_a_colours_name_does_as_well_as_the_colour(use):
    assert use("red") == use(RED) != use("yellow")


@pytest.mark.parametrize("use", USES)
def test_other_text_is_refused(use):
    with pytest.raises(UnoException, match="one of green, red, blue, yellow, not 'pink'"):
        use("pink")
