"""Each of our bots plays any rules, while seats come and go."""

from random import Random

import pytest

from tests.engine.helpers import DRAW_FIVE, HOUSE_RULES, OWN_DECK, RED
from unoadventure.bots import advance, first_bot, play, random_bot, strong_bot
from unoadventure.engine import Game, Rules

RULES = {
    **{name: Rules.preset(name) for name in Rules.preset_names()},
    "house": Rules(**HOUSE_RULES),
    "own cards": Rules(deck=OWN_DECK, stacking=True, jump_in=True),
    "an own card with a No Mercy code": Rules(deck=(*Rules().deck, DRAW_FIVE.card(RED))),
    "places": Rules(play_on=True, last_card="number", stacking=True, stack_rule="any"),
    "runs": Rules(multi_play="number", deflect=True, **HOUSE_RULES),
    "limit": Rules(
        hand_limit=10, multi_play="twins", deflect=True, last_card="no_wild", opening="number"
    ),
    "no_mercy for places": Rules.preset(
        "no_mercy", play_on=True, jump_in=True, voluntary_draw=True, wild_draw_four="challenge"
    ),
}
EVERY_BOT = pytest.mark.parametrize("bot", [random_bot, first_bot, strong_bot])


@EVERY_BOT
@pytest.mark.parametrize("seats", [2, 3, 15])
@pytest.mark.parametrize("name", RULES)
@pytest.mark.slow
def test_copies_of_a_bot_finish_their_games(bot, name, seats):
    for seed in range(1 if seats == 15 else 2):
        assert play(Game(seats, RULES[name], seed=seed), [bot] * seats, seed=seed) is not None


@EVERY_BOT
@pytest.mark.parametrize("name", ["classic", "no_mercy"])
def test_teams_finish_their_games(bot, name):
    rules = Rules.preset(name, teams=2, play_on=True)
    for seed in range(2):
        assert len(play(Game(4, rules, seed=seed), [bot] * 4, seed=seed).winners) == 2


@EVERY_BOT
@pytest.mark.parametrize("name", ["classic", "no_mercy", "runs"])
@pytest.mark.slow
def test_a_bot_plays_on_after_seats_have_joined_and_left(bot, name):
    for seed in (0, 3, 9):
        game, rng = Game(3, RULES[name], seed=seed), Random(seed)
        advance(game, [bot] * 3, rng, max_moves=seed)
        game.join()
        game.leave(rng.choice(game.seats))
        assert play(game, [bot] * 4, seed=seed) is not None
