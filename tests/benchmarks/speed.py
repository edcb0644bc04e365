"""Our speed as a ratio to RLCard's or OpenSpiel's, or to our own in another setting."""

import copy
import random
import runpy
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pyspiel
import rlcard
from rlcard.games.uno.game import UnoGame

from tests.benchmarks.timing import compare
from unoadventure import rl
from unoadventure.bots import random_bot, strong_bot
from unoadventure.engine import Game, Rules
from unoadventure.simulation import simulate

# The nearest rule set to RLCard's game.
RULES = Rules.preset("simple", voluntary_draw=False, drawn_card="must_play")


def engine():
    def ours(games, seed):
        rng = random.Random(seed)
        for number in range(games):
            game = Game(2, RULES, seed=seed * games + number)
            while game.outcome is None:
                game.apply(rng.choice(game.legal_moves()))

    def theirs(games, seed):
        rng = random.Random(seed)
        for _ in range(games):
            game = UnoGame()
            game.init_game()
            while not game.is_over():
                game.step(rng.choice(game.get_legal_actions()))

    yield "engine loop, against a bare UnoGame", compare(ours, theirs, (800, 200))


def open_spiel():
    options = {"players": 2, "use_special_cards": True, "reshuffle": True}
    crazy_eights = pyspiel.load_game("crazy_eights", options)

    def ours(decisions, seed):
        rng, game = random.Random(seed), Game(2, RULES, seed=seed)
        for number in range(decisions):
            if game.outcome is not None:
                game = Game(2, RULES, seed=seed * decisions + number)
            game.apply(rng.choice(game.legal_moves()))

    def theirs(decisions, seed):
        rng, state = random.Random(seed), crazy_eights.new_initial_state()
        while decisions:
            if state.is_terminal():
                state = crazy_eights.new_initial_state()
            # Its chance steps are even, so they too are a plain choice among the legal actions.
            decisions -= not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))

    yield "a decision, against OpenSpiel's Crazy Eights", compare(ours, theirs, (40_000, 40_000))


def copying():
    game, peer = Game(2, RULES, seed=1), UnoGame()
    peer.np_random.seed(1)
    peer.init_game()
    for _ in range(12):
        game.apply(game.legal_moves()[0])
        peer.step(peer.get_legal_actions()[0])
    assert game.outcome is None
    assert not peer.is_over()

    def ours(copies, _seed):
        for _ in range(copies):
            game.copy()

    def theirs(copies, _seed):
        for _ in range(copies):
            copy.deepcopy(peer)

    yield "copy(), against deepcopy of an UnoGame", compare(ours, theirs, (10_000, 30))


def simulating(bots, rules=RULES, executor=None):
    return lambda games, seed: simulate(bots, games, rules=rules, seed=seed, executor=executor)


def simulation():
    # Importing rlcard.agents runs pip, and fails on Python 3.13.
    agents = runpy.run_path(str(Path(rlcard.__file__).parent / "agents" / "random_agent.py"))
    peer = rlcard.make("uno")
    peer.set_agents([agents["RandomAgent"](peer.num_actions)] * 2)

    def theirs(games, seed):
        peer.seed(seed)
        np.random.seed(seed)
        for _ in range(games):
            peer.run(is_training=True)

    yield "simulate, against env.run", compare(simulating([random_bot] * 2), theirs, (600, 60))


def processes():
    bots = [random_bot] * 2
    with ProcessPoolExecutor(2) as pool:
        two, one = simulating(bots, executor=pool), simulating(bots)
        comparison = compare(two, one, (8000, 4000), rounds=9, clock=time.perf_counter)
    yield "simulate on two processes, against one (wall clock)", comparison


def environment():
    table, peer = rl.env(2, RULES), rlcard.make("uno")

    def ours(games, seed):
        rng = random.Random(seed)
        for _ in range(games):
            table.reset()
            for _agent in table.agent_iter():
                observation, _, terminated, truncated, _ = table.last()
                legal = np.flatnonzero(observation["action_mask"])
                table.step(None if terminated or truncated else rng.choice(legal))

    def theirs(games, seed):
        rng = random.Random(seed)
        for _ in range(games):
            state, _ = peer.reset()
            while not peer.is_over():
                state, _ = peer.step(rng.choice(list(state["legal_actions"])))

    yield "PettingZoo env, against env.step", compare(ours, theirs, (150, 100))


def cost():
    simple = Rules.preset("simple")
    for strong, seats in [(1, 2), (2, 2), (1, 4), (4, 4)]:
        plain = simulating([random_bot] * seats, simple)
        mixed = simulating([strong_bot] * strong + [random_bot] * (seats - strong), simple)
        yield (
            f"random_bots alone, against strong_bot in {strong} of {seats} seats",
            compare(plain, mixed, (400, 200), rounds=15),
        )
