"""Version 0 of the encoding, pinned to the manual's tables. Stored weights depend on it."""

from tests.support import require

require("numpy", "gymnasium", "pettingzoo")

import pickle
import random
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.helpers import OWN_DECK, make_moves, play_at_random, position
from tests.engine.test_state_machine import any_rules
from unoadventure import UnoException, rl
from unoadventure.bots import play, random_bot
from unoadventure.engine import Game, Rules
from unoadventure.rl.encoding import Observer, encoding_for
from unoadventure.simulation import simulate

CARDS = [color + value for color in "GRBY" for value in "0123456789brp"] + ["Cx", "P+"]


def counts(*cards):
    return [cards.count(card) for card in CARDS]


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


def test_the_observation_entry_by_entry():
    game = position(["R1 Y2 Y3", "G2 G2", "Y4 Y5 P+"], draw="B9 B9 B9")
    make_moves(game, "R1", "draw", "P+ Bz")
    parts = [
        counts("G2", "G2", "B9"),
        counts("R5", "R1", "P+"),
        counts("P+"),
        [0, 0, 1, 0],
        [0, 0, 0, 0, 0],
        [3, 2, 2],
        [0, 0, 1],
        [0, 1, 0, 0] + [0] * 8,
        [1, 4, 2],
    ]
    observer = Observer(encoding_for(3, Rules()))
    assert observer.observe(game.view(1)).tolist() == [value for part in parts for value in part]
    assert observer.observe(game.view(0))[166:171].tolist() == [0, 0, 1, 0, 0]


def test_the_actions_in_order():
    rules = Rules(deck="P+ R7 G1 " * 3, hand_size=1, seven_zero=True)
    table = rl.env(3, rules)
    plays = ["G1", "R7", "R7 swap 0", "R7 swap 1", "P+ Gz", "P+ Rz", "P+ Bz", "P+ Yz"]
    expected = ["draw", "pass", "challenge", "catch", "uno", "Gz", "Rz", "Bz", "Yz"]
    expected += [play + call for play in plays for call in ("", " uno")]
    actions = range(table.action_space("player_2").n)
    assert [str(table.action_to_move(action, "player_2")) for action in actions] == expected
    assert [table.move_to_action(move, "player_2") for move in expected] == list(actions)


def test_own_cards_end_their_colour_or_the_wilds():
    table = rl.env(2, Rules(deck=OWN_DECK, uno_penalty=0))
    assert table.move_to_action("Gf") == 9 + 13
    assert table.move_to_action("Sh Gz") == 9 + 4 * 14 + 2 * 4


def test_no_mercys_cards_are_numbered_as_a_users_own():
    table = rl.env(2, Rules.preset("no_mercy", seven_zero=False, uno_penalty=0))
    colored = [color + value for color in "GRBY" for value in "0123456789brpaef"]
    p6, p10, pr = ([f"{wild} {color}z" for color in "GRBY"] for wild in ("P6", "P10", "Pr"))
    actions = range(9, table.action_space("player_0").n)
    assert [str(table.action_to_move(a)) for a in actions] == [*colored, *p6, "Cr", *p10, *pr]


def test_a_seat_that_is_out_holds_no_cards_and_its_hand_is_among_the_discards():
    game = position(["R1 G3", "G2 G2", "Y4"], draw="B9 B8", hand_size=2, hand_limit=3)
    observer = Observer(encoding_for(3, game.rules))
    observer.observe(game.view(2))
    make_moves(game, "R1 uno", "draw")
    observation = observer.observe(game.view(2)).tolist()
    assert observation[54:162] == counts("G2", "G2", "B9", "R5", "R1") + counts("R1")
    assert observation[171:174] == [1, 1, 0]


@settings(max_examples=40)
@given(any_rules, st.integers(2, 15), st.integers())
def test_the_mask_is_exactly_the_legal_moves_under_any_rules(rules, players, seed):
    players = max(rules.teams, players - players % (rules.teams or 1))
    game, rng = Game(players, rules, seed=seed), random.Random(seed)
    encoding = encoding_for(players, rules)
    space, observer = encoding.observation_space(), Observer(encoding)
    for _ in range(30):
        view = play_at_random(game, rng, 1).view(game.next_to_ask)
        legal = encoding.actions.of_seat[view.seat].numbered(view.legal_moves)
        actions = np.flatnonzero(encoding.actions.mask(legal))
        assert {encoding.actions.to_move(a, view.seat) for a in actions} == set(view.legal_moves)
        assert observer.observe(view) in space


@pytest.mark.parametrize("rules", [Rules.preset("no_mercy"), Rules(deck="R1 G1 G2 Cx Rp " * 5)])
def test_following_a_game_gives_what_a_fresh_look_gives(rules):
    # Between them these reshuffle, discard whole colours and knock seats out.
    encoding, rng = encoding_for(3, rules), random.Random(1)
    for seed in range(3):
        game, observer = Game(3, rules, seed=seed), Observer(encoding)
        for _ in range(100):
            view = play_at_random(game, rng, rng.randint(1, 3)).view(rng.randrange(3))
            assert np.array_equal(observer.observe(view), Observer(encoding).observe(view))


def test_what_a_bot_has_seen_before_makes_no_difference():
    def shown_to(bot, view):
        bot(view, random.Random())
        return seen.pop().tolist()

    def noting(observation, mask):
        seen.append(observation)
        return last_legal(observation, mask)

    seen, views, bot = [], [], rl.as_bot(noting)
    for seed in range(3):
        game, rng = Game(2, seed=seed), random.Random(seed)
        views += [play_at_random(game, rng, 1).view(game.next_to_ask) for _ in range(20)]
    views += [position(["R1", "Y1"], top=top).view(0) for top in ("R5", "R6")]
    for view in views + views[::-3] + views[::21]:
        assert shown_to(bot, view) == shown_to(rl.as_bot(noting), view)


def test_big_counts_do_not_overflow():
    table = rl.env(2, Rules(deck="R1 " * 2000, hand_size=300))
    table.reset()
    assert table.last()[0]["observation"][[0, -1]].tolist() == [300, 1399]


def test_as_bot_sees_what_the_environment_shows():
    table, seen = rl.env(3), []
    table.reset(seed=1)
    bot = rl.as_bot(lambda *given: seen.append(given) or last_legal(*given), players=3)
    move = bot(table.game.view(table.game.turn), random.Random())
    shown = table.last()[0]
    assert np.array_equal(seen[0][0], shown["observation"])
    assert np.array_equal(seen[0][1], shown["action_mask"])
    assert move == table.action_to_move(last_legal(*seen[0]))


def test_as_bot_pickles_and_can_be_ranked():
    bot = rl.as_bot(last_legal)
    report = simulate([bot, random_bot], 20, seed=1)
    assert simulate([pickle.loads(pickle.dumps(bot)), random_bot], 20, seed=1) == report
    assert "last_legal" in str(report)


class Model:
    """Its `predict` has the parameters and the result of sb3-contrib's `MaskablePPO.predict`."""

    def predict(
        self, observation, state=None, episode_start=None, deterministic=False, action_masks=None
    ):
        return np.array(last_legal(observation, action_masks)), state


@pytest.mark.parametrize("predict", [Model().predict, partial(Model().predict, deterministic=True)])
def test_as_bot_refuses_a_models_predict_at_once_with_a_line_that_works(predict):
    with pytest.raises(UnoException, match="would take the mask for its `state`") as refusal:
        rl.as_bot(predict)
    bot = eval(str(refusal.value).partition(" write ")[2], {"as_bot": rl.as_bot, "model": Model()})
    game = position(["R1", "Y1"], draw="")
    assert play(game, [bot, bot]).winner == 0


@pytest.mark.parametrize(
    ("policy", "game", "cause"),
    [
        (last_legal, Game(3), "for 2 seats, not 3"),
        (last_legal, Game(2, Rules(stacking=True)), "for other rules"),
        (last_legal, position(["P8 R1", "Y1"]), "the rules' deck lacks"),
        (lambda *_: 2, position(["R1", "Y1"]), r"action 2 \(challenge\), which is masked"),
        (lambda *_: 0.5, position(["R1", "Y1"]), "an action must be a whole number"),
        (lambda observation: 0, Game(2), "not a function"),
    ],
)
def test_as_bot_refuses(policy, game, cause):
    with pytest.raises(UnoException, match=cause):
        play(game, [rl.as_bot(policy)] * len(game.hands))
