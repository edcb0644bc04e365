"""The table of prepared plays gives what the plain rule gives, under every option."""

import random
from dataclasses import fields

import pytest

from tests.engine.helpers import play_at_random
from unoadventure.engine import Game, Rules, fits
from unoadventure.engine.round.legal_moves import ways_to_play

DECK = "R0 R7 G7 R5 G5 Rb Rr Gp Ra Ga Cx P+ " * 4
CHANGES = {
    "hand_size": [2],
    "opening": ["ignore", "yellow_zero", "number"],
    "drawn_card": ["must_play", "keep"],
    "wild_draw_four": ["strict", "free"],
    "uno_penalty": [0],
    "stack_rule": ["higher", "any"],
    "last_card": ["no_wild", "number"],
    "hand_limit": [6],
    "teams": [2],
    "multi_play": ["twins", "number"],
}


def changes_of(field):
    """A new option that is no flag fails here until it has its values above."""
    return [not field.default] if field.type is bool else CHANGES[field.name]


@pytest.mark.parametrize(
    ("option", "value"),
    [(field.name, value) for field in fields(Rules)[1:] for value in changes_of(field)],
)
@pytest.mark.slow
def test_the_plays_of_a_turn_are_those_of_the_plain_rule(option, value):
    rules, rng = Rules(**{"deck": DECK, "hand_size": 3, option: value}), random.Random(1)
    for seed in range(15):
        game = Game(4, rules, seed=seed)
        for _ in range(30):
            state = play_at_random(game, rng, 1)._state
            if state.decision == "turn":
                hand = dict.fromkeys(state.hands[state.turn])
                faces = [face for face in hand if fits(face.card, game.top, game.color)]
                plays = [move for face in faces for move in ways_to_play(state, state.turn, face)]
                assert [move for move in game.legal_moves() if move.kind == "play"] == plays
