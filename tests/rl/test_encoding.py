"""The encodings, pinned to the manual's tables. Stored weights depend on them."""

from tests.support import require

require("numpy", "gymnasium", "pettingzoo")

import pickle
import random
from functools import partial
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.helpers import OWN_DECK, make_moves, play_at_random, position
from tests.engine.test_state_machine import any_rules
from unoadventure import ColorEnum, UnoException, rl
from unoadventure.bots import play, random_bot
from unoadventure.engine import Game, Rules, kind_of, sorted_cards
from unoadventure.simulation import simulate

CARDS = [color + value for color in "GRBY" for value in "0123456789brp"] + ["Cx", "P+"]
DECISIONS = ("turn", "drawn_card", "penalty", "color", "interrupt")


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
    assert rl.observe(game.view(1))[0].tolist() == [value for part in parts for value in part]
    assert rl.observe(game.view(0))[0][166:171].tolist() == [0, 0, 1, 0, 0]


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
    make_moves(game, "R1 uno", "draw")
    observation = rl.observe(game.view(2))[0].tolist()
    assert observation[54:162] == counts("G2", "G2", "B9", "R5", "R1") + counts("R1")
    assert observation[171:174] == [1, 1, 0]


def extras(game, seat=None):
    """Return what version 1 adds: colour before (4), cards held, last penalty, another."""
    view = game.view(game.turn if seat is None else seat)
    (old, old_mask), (new, new_mask) = rl.observe(view), rl.observe(view, encoding=1)
    assert (new[:-7].tolist(), new_mask.tolist()) == (old.tolist(), old_mask.tolist())
    return new[-7:].tolist()


def test_version_1_shows_the_colour_that_a_challenge_turns_on():
    on_red, on_blue = (
        make_moves(position(["P+ G1 G2", "Y1"], top=pile), "P+ Gz") for pile in ("B5 R5", "R5 B5")
    )
    assert np.array_equal(rl.observe(on_red.view(1))[0], rl.observe(on_blue.view(1))[0])
    assert extras(on_red) == extras(on_red, seat=0) == [0, 1, 0, 0, 2, 4, 0]
    assert extras(on_blue) == [0, 0, 1, 0, 2, 4, 0]
    assert extras(make_moves(on_red, "draw")) == [0] * 7


def test_version_1_shows_how_many_cards_a_wild_left_though_its_player_was_caught():
    game = make_moves(position(["P+ G1", "Y1"]), "P+ Gz", "catch")
    assert len(game.hands[0]) == 3
    assert extras(game) == [0, 1, 0, 0, 1, 4, 0]


def test_version_1_shows_a_challenge_of_a_wild_that_was_played_on_no_colour():
    game = make_moves(position(["P+ G1 G2", "Y1"], top="Cx"), "P+ Gz")
    assert extras(game) == [0, 0, 0, 0, 2, 4, 0]


def test_version_1_shows_the_penalty_under_a_deflection_even_after_a_reshuffle():
    hands = ["P+ Y1 Y2", "Gp Y3 Y4", "Gb Y5", "Y6"]
    game = position(hands, draw="", deflect=True, stacking=True, stack_rule="any")
    make_moves(game, "P+ Gz", "Gp", "Gb", "catch")
    assert (len(game.discard_pile), game.pending_draw) == (1, 6)
    assert extras(game) == [0, 0, 0, 0, 0, 2, 0]


def test_another_is_a_drawn_card_to_version_0_and_version_1_tells_them_apart():
    laying = make_moves(position(["R1 G1 Y2 Y3", "Y4"], multi_play="number"), "R1")
    drawing = make_moves(position(["Y2", "Y4"], draw="R9"), "draw")
    for game in (laying, drawing):
        assert rl.observe(game.view(0))[0][166:171].tolist() == [0, 1, 0, 0, 0]
    assert (extras(laying), extras(drawing)) == ([0, 0, 0, 0, 0, 0, 1], [0] * 7)
    assert np.flatnonzero(rl.observe(laying.view(0))[1]).tolist() == [1, 11]  # pass, and G1


def by_the_manual(game, seat):
    """Work out an observation of version 1 from the whole game, a row of the tables at a time."""

    def one_hot(value, choices):
        return [value == choice for choice in choices]

    def copies(held):
        return [held.count(card) for card in cards]

    deck = sorted_cards([*game.draw_pile, *game.discard_pile, *chain(*game.hands)])
    cards, players = list(dict.fromkeys(deck)), len(game.hands)
    seats = [(seat + place) % players for place in range(players)]
    color, drawn_on, last_penalty = None, {}, 0
    for event in game.history:
        color = color if event.color is None else event.color
        if event.kind == "draw":
            drawn_on[event.seat] = color
        if event.kind == "play":
            last_penalty = kind_of(event.card).draws or last_penalty
    decision, challenge = game.view(seat).decision, game.open_challenge
    return [
        *copies(game.hands[seat]),
        *copies(game.discard_pile),
        *copies([game.top]),
        *one_hot(game.color, ColorEnum),
        *one_hot("drawn_card" if decision == "another" else decision, DECISIONS),
        *(len(game.hands[other]) for other in seats),
        *one_hot(game.turn, seats),
        *chain(*(one_hot(drawn_on.get(other), ColorEnum) for other in seats)),
        game.direction == 1,
        min(game.pending_draw, len(deck)),
        len(game.draw_pile),
        *one_hot(challenge and challenge.color_before, ColorEnum),
        challenge.cards_held if challenge else 0,
        last_penalty if game.pending_draw else 0,
        decision == "another",
    ]


@settings(max_examples=40)
@given(any_rules, st.integers(2, 15), st.integers())
def test_observe_and_the_environment_follow_the_manual_under_any_rules(rules, players, seed):
    players = max(rules.teams, players - players % (rules.teams or 1))
    table, rng = rl.env(players, rules, encoding=1), random.Random(seed)
    table.reset(seed=seed)
    for agent in table.agent_iter(30):
        view = table.game.view(table.possible_agents.index(agent))
        observation, mask = rl.observe(view, encoding=1)
        assert observation.tolist() == by_the_manual(table.game, view.seat)
        assert set(map(table.action_to_move, np.flatnonzero(mask))) == set(view.legal_moves)
        if rng.random() < 0.7:  # Otherwise the environment has several moves to catch up on.
            shown = table.observe(agent)
            assert shown in table.observation_space(agent)
            assert np.array_equal(shown["observation"], observation)
            assert np.array_equal(shown["action_mask"], mask)
        table.step(rng.choice(np.flatnonzero(mask)) if mask.any() else None)


@pytest.mark.parametrize("encoding", [0, 1])
@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("no_mercy", deflect=True),
        Rules(deck="R1 G1 G2 Cx Rp Rb " * 5, multi_play="number", deflect=True),
    ],
)
def test_the_single_agent_is_shown_what_observe_gives(rules, encoding):
    # Between them these reshuffle, discard whole colours and knock seats out.
    single, rng = rl.single_agent_env([random_bot] * 2, rules, encoding=encoding), random.Random(1)
    for seed in range(3):
        (shown, info), is_over = single.reset(seed=seed), False
        while not is_over:
            action = rng.choice(np.flatnonzero(info["action_mask"]))
            shown, _, is_over, _, info = single.step(action)
            observation, mask = rl.observe(single.game.view(single.seat), encoding=encoding)
            assert (shown.dtype, info["action_mask"].dtype) == (observation.dtype, mask.dtype)
            assert np.array_equal(shown, observation)
            assert np.array_equal(info["action_mask"], mask)


@pytest.mark.parametrize(
    ("given", "encoding", "cause"),
    [
        (Game(2).view(None), 0, "a spectator has no observation"),
        (Game(2).view(0), 2, "encoding must be from 0 to 1, not 2"),
        (Game(2).view(0), "v1", "encoding must be a whole number"),
        (Game(2).view(0), True, "encoding must be a whole number"),
        (position(["P8 R1", "Y1"]).view(0), 1, "the rules' deck lacks"),
        (position(["R1", "Y1"], draw="B9 " * 300).view(0), 0, "the rules' deck lacks"),
    ],
)
def test_observe_refuses(given, encoding, cause):
    with pytest.raises(UnoException, match=cause):
        rl.observe(given, encoding=encoding)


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


@pytest.mark.parametrize("encoding", [0, 1])
def test_as_bot_sees_what_the_environment_shows(encoding):
    table, seen = rl.env(3, encoding=encoding), []
    table.reset(seed=1)
    bot = rl.as_bot(lambda *given: seen.append(given) or last_legal(*given), 3, encoding=encoding)
    move = bot(table.game.view(table.game.turn), random.Random())
    shown = table.last()[0]
    assert np.array_equal(seen[0][0], shown["observation"])
    assert np.array_equal(seen[0][1], shown["action_mask"])
    assert move == table.action_to_move(last_legal(*seen[0]))


def needs_version_1(observation, mask):
    assert observation.shape == (193,)
    return last_legal(observation, mask)


def test_as_bot_pickles_with_its_encoding_and_can_be_ranked():
    bot = rl.as_bot(needs_version_1, encoding=1)
    report = simulate([bot, random_bot], 20, seed=1)
    assert simulate([pickle.loads(pickle.dumps(bot)), random_bot], 20, seed=1) == report
    assert "needs_version_1" in str(report)


def test_as_bot_refuses_a_spectators_view():
    with pytest.raises(UnoException, match="a spectator has no observation"):
        rl.as_bot(last_legal)(Game(2).view(None), random.Random())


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
        (last_legal, Game(3), "for 2 seats, and the table has 3"),
        (last_legal, Game(2, Rules(stacking=True)), "for other rules"),
        (last_legal, position(["P8 R1", "Y1"]), "the rules' deck lacks"),
        (lambda *_: 2, position(["R1", "Y1"]), r"action 2 \(challenge\), which is masked"),
        (lambda *_: 0.5, position(["R1", "Y1"]), "an action must be a whole number"),
    ],
)
def test_as_bot_refuses(policy, game, cause):
    with pytest.raises(UnoException, match=cause):
        play(game, [rl.as_bot(policy)] * len(game.hands))


def test_too_many_visitors_are_named_as_the_cause():
    game = Game(3, seed=1)
    for _ in range(13):
        game.leave(game.join())
    with pytest.raises(UnoException, match="has used 16, since a seat that has left keeps"):
        rl.observe(game.view(0))
