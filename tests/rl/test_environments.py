from tests.support import require, run_python

require("numpy", "gymnasium", "pettingzoo")

import copy
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from tests.engine.helpers import HOUSE_RULES, OWN_DECK, snapshot
from unoadventure import UnoException, rl
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Rules

RULE_SETS = {
    "classic": Rules(),
    "house": Rules(deck=OWN_DECK, **HOUSE_RULES),
    "adventure": Rules.preset("adventure"),
    "no_mercy": Rules.preset("no_mercy"),
    "new wilds": Rules(deck=[*Rules().deck, *["Sw", "Sh"] * 5]),
    "table": Rules(teams=2, play_on=True, hand_limit=12, last_card="number"),
    "runs": Rules(multi_play="number", deflect=True, stacking=True),
}
# Seat 0 can go out at once.
SUDDEN_DEATH = Rules(deck="R1 " * 9, hand_size=1)
BLOCKED = Rules(deck="R1 R1", hand_size=1, opening="yellow_zero")


def endings(table, *moves):
    """Make the moves, then return each agent's last (reward, terminated, truncated)."""
    table.reset(seed=1)
    for move in moves:
        table.step(table.move_to_action(move))
    found = {}
    for agent in table.agent_iter():
        found[agent] = table.last()[1:4]
        table.step(None)
    return [found[agent] for agent in table.possible_agents]


# PettingZoo excuses its own card games, by name, from these warnings about masked observations.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize(("players", "encoding"), [(2, 0), (4, 1), (14, 0)])
@pytest.mark.slow
def test_pettingzoos_own_checks(players, encoding, rules):
    api_test(rl.env(players, rules, encoding=encoding), num_cycles=100)
    seed_test(lambda: rl.env(players, rules, encoding=encoding), num_cycles=30)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize(("opponents", "encoding"), [(1, 1), (9, 0)])
def test_gymnasiums_own_checks(opponents, encoding, rules):
    check_env(rl.single_agent_env([random_bot] * opponents, rules, encoding=encoding))


def test_the_winner_gets_one_and_the_others_share_minus_one():
    assert endings(rl.env(3, SUDDEN_DEATH), "R1") == [(1, True, False), *[(-0.5, True, False)] * 2]


def test_each_partner_gets_one_and_the_others_share_as_much_as_a_loss():
    table = rl.env(6, replace(SUDDEN_DEATH, teams=3))
    assert [reward for reward, *_ in endings(table, "R1")] == [1, -0.5, -0.5] * 2


def test_an_agent_that_is_out_is_not_asked_and_has_its_reward_at_the_end():
    table = rl.env(3, Rules(deck="R1 " * 9, hand_size=1, play_on=True))
    table.reset()
    table.step(table.move_to_action("R1"))
    assert (table.agent_selection, table.terminations["player_0"]) == ("player_1", False)
    assert [reward for reward, *_ in endings(table, "R1", "R1")] == [1, -0.5, -0.5]


def test_a_game_that_the_opening_card_ends_is_dealt_again_but_not_for_ever():
    table = rl.env(2, Rules(deck="Rp R1 " * 5, hand_size=1, hand_limit=2))
    for seed in range(20):
        table.reset(seed=seed)
        assert table.last()[0]["action_mask"].any()
    with pytest.raises(UnoException, match="100 games in a row were ended by the opening card"):
        rl.env(2, Rules(deck="Rp " * 9, hand_size=1, hand_limit=2)).reset()


def test_without_a_winner_all_get_nothing():
    assert endings(rl.env(2, BLOCKED), "pass", "pass") == [(0, True, False)] * 2


def test_the_limit_truncates_but_a_win_on_the_last_move_counts():
    assert endings(rl.env(2, SUDDEN_DEATH, max_moves=1), "draw") == [(0, False, True)] * 2
    assert endings(rl.env(2, SUDDEN_DEATH, max_moves=1), "R1")[0] == (1, True, False)


def test_a_masked_action_ends_the_episode_and_leaves_the_game_alone():
    table = rl.env(3, SUDDEN_DEATH)
    assert endings(table, "challenge") == [(-1, True, False), *[(0, True, False)] * 2]
    assert len(list(table.game.replay())) == 1


@pytest.mark.parametrize("make", [rl.env, lambda: rl.single_agent_env([random_bot])])
@pytest.mark.parametrize("action", [-1, 129, None, 0.0, "draw"])
def test_what_is_no_action_raises_and_changes_nothing(make, action):
    table = make()
    with pytest.raises(UnoException, match="call reset"):
        table.step(0)
    table.reset(seed=1)
    before = snapshot(table.game)
    with pytest.raises(UnoException, match="an action must be"):
        table.step(action)
    assert snapshot(table.game) == before


def test_an_agent_is_selected_off_turn_and_it_alone_has_a_mask():
    table = rl.env(3, Rules(deck="R1 " * 9, hand_size=2))
    table.reset()
    table.step(table.move_to_action("R1"))
    assert (table.agent_selection, table.game.turn) == ("player_2", 1)
    masks = [table.observe(agent)["action_mask"] for agent in table.agents]
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [[], [], [1, 3]]


def test_a_seed_starts_a_repeatable_series_of_different_games():
    def series(table):
        table.reset(seed=np.int64(5))
        first = table.game.hands
        table.reset()
        return first, table.game.hands

    for make in (rl.env, lambda: rl.single_agent_env([random_bot])):
        assert series(make()) == series(make())
        assert len(set(series(make()))) == 2


def test_a_deep_copy_goes_on_the_same_way():
    table = rl.env()
    table.reset(seed=1)
    twin = copy.deepcopy(table)
    for each in (table, twin):
        for _ in range(5):
            each.step(np.flatnonzero(each.last()[0]["action_mask"])[-1])
    assert snapshot(twin.game) == snapshot(table.game)
    assert np.array_equal(twin.last()[0]["observation"], table.last()[0]["observation"])


def test_rendering(capsys):
    picture = "top R1, colour ColorRed, direction +1, pending draw 0\n> seat 0: R1\n  seat 1: R1"
    for mode, returned, printed in [("ansi", picture, ""), ("human", None, f"{picture}\n" * 2)]:
        table = rl.env(2, SUDDEN_DEATH, render_mode=mode)
        table.reset()
        assert (table.render(), capsys.readouterr().out) == (returned, printed)


@pytest.mark.parametrize(
    ("moves", "limit", "expected"),
    [
        (["R1"], 9, (1, True, False)),
        (["draw", "pass"], 9, (-0.5, True, False)),
        (["draw", "pass"], 2, (0, False, True)),
        (["catch"], 9, (-1, True, False)),
    ],
)
def test_the_single_agents_endings(moves, limit, expected):
    single = rl.single_agent_env([first_bot] * 2, SUDDEN_DEATH, seat=0, max_moves=limit)
    single.reset()
    assert [single.step(single.move_to_action(move)) for move in moves][-1][1:4] == expected
    with pytest.raises(UnoException, match="the episode is over"):
        single.step(0)


@pytest.mark.parametrize(("teams", "reward"), [(0, -1 / 3), (2, 1)])
def test_the_bots_finish_the_game_of_an_agent_that_is_knocked_out(teams, reward):
    def waits(view, rng):
        return first_bot(view, rng) if view.seat == 2 else view.legal_moves[-1]

    # Seats 0 and 1 draw the card that knocks them out, and seat 2 goes out.
    rules = Rules(deck="R1 " * 12, hand_size=1, hand_limit=2, teams=teams)
    single = rl.single_agent_env([waits] * 3, rules, seat=0)
    single.reset()
    _, *ending, info = single.step(single.move_to_action("draw"))
    assert ending == [reward, True, False]
    assert not info["action_mask"].any()


def test_the_seat_is_random_unless_given():
    def seats(single):
        return {(single.reset(seed=seed), single.seat)[1] for seed in range(30)}

    assert seats(rl.single_agent_env([random_bot] * 2)) == {0, 1, 2}
    assert seats(rl.single_agent_env([random_bot] * 2, seat=2)) == {2}


def test_reset_deals_again_but_not_for_ever():
    single = rl.single_agent_env([first_bot], Rules(hand_size=1), seat=1)
    assert all(single.reset(seed=seed)[1]["action_mask"].any() for seed in range(30))
    with pytest.raises(UnoException, match="100 games in a row ended"):
        rl.single_agent_env([first_bot], SUDDEN_DEATH, seat=1).reset()


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_an_unknown_render_mode_is_a_type_error_as_stable_baselines3_needs():
    with pytest.raises(TypeError, match="render_mode must be") as refusal:
        gymnasium.make("unoadventure/Uno-v1", render_mode="rgb_array")
    assert isinstance(refusal.value, UnoException)


def test_the_classes_take_the_arguments_of_the_functions():
    assert rl.UnoEnv(players=3).possible_agents == rl.env(3).possible_agents
    single = rl.SingleAgentEnv({"Alice": first_bot, "Bob": random_bot})
    assert single.observation_space == rl.single_agent_env([first_bot] * 2).observation_space


def test_version_0_is_the_default_and_an_environment_names_its_version():
    assert (str(rl.env(encoding=1)), str(rl.env())) == ("uno_v1", "uno_v0")
    assert rl.single_agent_env([first_bot]).spec.id == "unoadventure/Uno-v0"
    spec = rl.single_agent_env([first_bot], encoding=1).spec
    assert (spec.id, spec.make().observation_space.shape) == ("unoadventure/Uno-v1", (193,))


@pytest.mark.slow
def test_version_0_is_not_called_out_of_date():
    # In a process of its own, since pytest puts back the filters of warnings.
    program = "import gymnasium, unoadventure.rl; gymnasium.make('unoadventure/Uno-v0')"
    result = run_python(program)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize(("name", "size"), [("Uno-v0", 186), ("Uno-v1", 193)])
def test_it_is_registered_with_its_masks(name, size):
    single = gymnasium.make(f"unoadventure/{name}")
    observation, info = single.reset(seed=1)
    assert observation.shape == (size,)
    assert np.array_equal(single.action_masks(), info["action_mask"])
    assert single.action_space.sample(single.action_masks()) in np.flatnonzero(info["action_mask"])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: rl.env().last(), "call reset"),
        (lambda: rl.env().agent_iter(), "call reset"),
        (lambda: rl.SingleAgentEnv().action_masks(), "call reset"),
        (lambda: rl.env(16), "from 2 to 15"),
        (lambda: rl.env(3, Rules(teams=2)), "teams"),
        (lambda: rl.env(render_mode="rgb_array"), "render_mode"),
        (lambda: rl.env(max_moves=0), "max_moves"),
        (lambda: rl.env().move_to_action("R7 swap 1"), "no move for seat 0"),
        (lambda: rl.env().action_to_move(0, "player_2"), "unknown agent"),
        (lambda: rl.env(encoding=2), "encoding must be from 0 to 1"),
        (lambda: rl.as_bot(max, encoding=None), "encoding must be a whole number"),
        (lambda: rl.single_agent_env([random_bot], encoding=-1), "encoding must be from 0 to 1"),
        (lambda: rl.single_agent_env([]), "opponents must be from 1 to 14"),
        (lambda: rl.single_agent_env([random_bot], seat=2), "seat must be from 0 to 1"),
    ],
)
def test_bad_input_is_refused(make, cause):
    with pytest.raises(UnoException, match=cause):
        make()
