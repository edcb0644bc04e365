"""Setting up, copying and replaying a game."""

import copy
import pickle
import random
from collections import Counter

import pytest

from tests.engine.helpers import (
    BLUE,
    HOUSE_RULES,
    OWN_DECK,
    hands,
    make_moves,
    play_at_random,
    position,
    snapshot,
)
from unoadventure import UnoException
from unoadventure.engine import Game, Rules, format_card


def test_each_seed_has_its_own_deal():
    deals = [Game(2, seed=seed).draw_pile for seed in (7, 7, -7, 0, 2**200, None, None)]
    assert deals[0] == deals[1]
    assert len(set(deals)) == 6


def test_any_integer_type_is_a_seed():
    class Seven:
        def __index__(self):
            return 7

    assert Game(2, seed=Seven()).hands == Game(2, seed=7).hands


@pytest.mark.slow
def test_every_order_of_the_cards_is_about_as_likely():
    rules = Rules(deck="R1 R2 R3 R4", hand_size=1)
    games = [Game(2, rules, seed=seed) for seed in range(4800)]
    orders = Counter((*hands(game), format_card(game.top)) for game in games)
    chi_squared = sum((count - 200) ** 2 / 200 for count in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # The 99.9th percentile with 23 degrees of freedom.


def test_the_global_random_is_left_alone():
    before = random.getstate()
    play_at_random(Game(10), random.Random(1), 300)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Game(1), "from 2 to 15, not 1"),
        (lambda: Game(16), "from 2 to 15, not 16"),
        (lambda: Game("4"), "whole number"),
        (lambda: Game(2, seed=1.5), "seed must be a whole number"),
        (lambda: Game(2, first=2), "first must be from 0 to 1"),
        (lambda: Game(2, order="R1 " * 14), "need 15 cards, and it has 14"),
        (lambda: Game(2, order="R1 " * 2001), "at most 2,000"),
        (lambda: Game(2).view(-1), "seat must be from 0 to 1"),
        (lambda: Game(2).legal_moves(2), "seat must be from 0 to 1"),
        (lambda: position(["R1"]), "from 2 to 15, not 1"),
        (lambda: position("R1 R2"), "one for each seat"),
        (lambda: position(["R1", ""]), "seat 1 has no cards"),
        (lambda: position(["R1", "R2"], top=""), "needs a top card"),
        (lambda: position(["R1", "R2"], color=BLUE), "while R5 is on top"),
        (lambda: position(["R1", "R2"], top="Cx", color=2), "must be a ColorEnum"),
        (lambda: position(["R1", "R2"], turn=2), "turn must be from 0 to 1"),
        (lambda: position(["R1", "R2"], direction=0), "1 or -1"),
    ],
)
def test_a_bad_set_up_is_refused(make, cause):
    with pytest.raises(UnoException, match=cause):
        make()


def test_a_positions_top_card_has_spent_its_effect():
    game = position(["R1", "R2"], top="Rp", stacking=True)
    assert (game.turn, game.pending_draw, game.view(0).decision) == (0, 0, "turn")


@pytest.mark.parametrize(
    "duplicate",
    [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_is_independent_and_goes_on_the_same_way(duplicate):
    game = play_at_random(Game(4, Rules(deck=OWN_DECK, **HOUSE_RULES), seed=3), random.Random(1), 9)
    game.meta["names"] = ["Alice"]
    before, twin = snapshot(game), duplicate(game)
    twin.meta["names"].append("Bob")
    play_at_random(twin, random.Random(2), 200)
    assert (snapshot(game), game.meta) == (before, {"names": ["Alice"]})
    assert snapshot(play_at_random(game, random.Random(2), 200)) == snapshot(twin)


def test_replay_yields_the_start_and_each_move_as_games_of_their_own():
    game = position(["R1 G1", "Y1", "Y2"])
    seen = [snapshot(game)]
    for move in ("R1", "2: catch", "Y1"):
        seen.append(snapshot(make_moves(game, move)))
    assert [snapshot(step) for step in list(game.replay())] == seen


def test_a_pickled_game_takes_its_own_listed_moves():
    game = pickle.loads(pickle.dumps(position(["R1 G1 G2", "B1"])))
    game.apply(game.legal_moves()[0])
    assert (game.moves, game.history[-1].seat) == (("R1",), 0)
