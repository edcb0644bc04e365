"""No field of the state can be forgotten by `copy` or `from_view`."""

import random
from dataclasses import fields
from functools import cache

import pytest

from tests.engine.helpers import make_moves, play_at_random, position
from unoadventure.engine import Game, Rules
from unoadventure.engine.round.state import Journal, State

pytestmark = pytest.mark.slow

FIELDS = [field.name for field in fields(State)]
# What a view cannot know. `events_since_copy` is only the newest part of `history`.
HIDDEN = {"draw_pile", "shuffle_key", "declined", "early_callers", "events_since_copy"}


@cache
def varied_games():
    rng, games = random.Random(1), []
    for seed in range(30):
        options = {"jump_in": True, "play_on": True, "wild_draw_four": "challenge", "hand_size": 3}
        game = Game(4, Rules.preset(["classic", "no_mercy"][seed % 2], **options), seed=seed)
        games += play_at_random(game, rng, 150).replay()
    games.append(make_moves(position(["R1 G1", "B1", "B2", "B3"]), "uno"))
    return games


def value_of(game, name):
    state = game._state
    if name == "wild_was_lawful" and state.challenge is None:
        return True  # It means nothing then.
    value = state.history if name == "events_since_copy" else getattr(state, name)
    return value.since(0) if isinstance(value, Journal) else value


@pytest.mark.parametrize("name", FIELDS)
def test_the_games_vary_in_every_field(name):
    first, *others = (value_of(game, name) for game in varied_games())
    assert any(value != first for value in others)


def test_a_copy_has_every_field_and_shares_no_list():
    for game in varied_games()[::5]:
        twin = game.copy()
        for name in FIELDS:
            assert value_of(twin, name) == value_of(game, name), name
            value = getattr(game._state, name)
            assert not isinstance(value, list | set) or value is not getattr(twin._state, name)


def test_a_guess_with_the_true_hands_has_every_field_that_is_not_hidden():
    rng = random.Random(1)
    for game in varied_games():
        if game.outcome is None:
            guess = Game.from_view(game.view(rng.randrange(4)), rng, hands=game.hands)
            for name in set(FIELDS) - HIDDEN:
                assert value_of(guess, name) == value_of(game, name), name
