"""A user's program, which must pass strict mypy, and run. See test_types.py."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

from unoadventure import rl
from unoadventure.bots import first_bot, random_bot
from unoadventure.engine import Game, Move, Rules
from unoadventure.simulation import Report, Standings, played_games, simulate, tournament

RULES = Rules(deck="R1 R2 G1 G2 " * 5, hand_size=2)


def last_legal(observation: NDArray[np.float32], mask: NDArray[np.int8]) -> np.int64:
    return np.int64(np.flatnonzero(mask)[-1])


def play_every_seat(table: rl.UnoEnv) -> Game:
    table.reset(seed=1)
    for agent in table.agent_iter():
        assert_type(agent, str)
        seen = table.observe(agent)
        if table.game.outcome is not None:
            table.step(None)
            continue
        action = last_legal(seen["observation"], seen["action_mask"])
        assert action < table.action_space(agent).n
        assert_type(table.action_to_move(action), Move)
        table.step(action)
    return table.game


def play_one_seat(table: rl.SingleAgentEnv) -> float:
    observation, _ = table.reset(seed=1)
    assert observation.shape == table.observation_space.high.shape
    moves = [table.action_to_move(action) for action in np.arange(table.action_space.n)]
    assert len(moves) == table.action_space.n
    while True:
        action = table.action_space.sample(table.action_masks())
        observation, reward, terminated, truncated, _ = table.step(action)
        if terminated or truncated:
            return reward


def rank() -> tuple[Report, Standings, list[Game]]:
    bots = {"mine": rl.as_bot(last_legal, rules=RULES), "first": first_bot}
    return (
        simulate(bots, 2, rules=RULES),
        tournament([first_bot, random_bot], 2, rules=RULES),
        list(played_games(bots, range(1, 2), rules=RULES)),
    )


print(last_legal(*rl.observe(Game(2, RULES, seed=1).view(0), encoding=1)))
print(play_every_seat(rl.env(3, RULES, encoding=1)))
print(play_one_seat(rl.single_agent_env([random_bot], RULES)))
print(*rank())
