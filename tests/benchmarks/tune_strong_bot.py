"""Tune strong_bot's weights: `python -m tests.benchmarks.tune_strong_bot`. Needs NumPy.

It rewrites bots/strong/tuned.py, in about 11 minutes on two cores, after 270,000 games
for two seats and as many for three to five.

The method is natural policy gradient, from weights of zero, under the `simple` rules. In each
round a learner plays a batch of games, choosing from strong_bot's shortlist at random, the more
often the higher a move's score. A regression estimates the chance of winning at each decision, and
so how much better or worse than expected each choice turned out. A second regression explains that
by the features of the moves chosen, and its coefficients are added to the weights. The result is
the mean of the last rounds' weights.

Game number n is dealt from the seed `FIRST_SEED + n`, so every run plays the same games, and none
is a game of the `strength` benchmark, whose seeds start at 2026 * 2**64.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, fields
from pathlib import Path
from random import Random

import numpy as np

from unoadventure.bots import first_bot, play, random_bot, strong_bot
from unoadventure.bots.strong import tuned
from unoadventure.bots.strong.scoring import Scorer
from unoadventure.bots.strong.shortlist import shortlist
from unoadventure.bots.strong.weights import Urge, Weights
from unoadventure.engine import Game, Rules, color_of

RULES = Rules.preset("simple")
FIRST_SEED = 1_000_000
ROUNDS = 54
GAMES_PER_ROUND = 5000
SEATS = {"TWO_SEATS": [2], "MORE_SEATS": [4, 4, 4, 3, 4, 4, 4, 5]}
# first_bot names the colour that it holds, as people do, so it punishes what only beats chance.
OPPONENTS = [random_bot, random_bot, random_bot, random_bot, first_bot]

STEP = 20.0
DAMPING = 3e-4  # Holds back the weights of features that few decisions turn on.
FORESIGHT = 0.7  # How much of the luck of later decisions a choice is credited with.
PRICE_OF_HOLDING_BACK = 0.005  # In wins. Hoarding cards wins a little more, in far longer games.

URGE_SIZE = len(fields(Urge))
SIZE = sum(URGE_SIZE if field.type is Urge else 1 for field in fields(Weights))


def as_weights(numbers):
    numbers = iter(numbers)
    return Weights(
        *(
            Urge(*(next(numbers) for _ in range(URGE_SIZE)))
            if field.type is Urge
            else next(numbers)
            for field in fields(Weights)
        )
    )


# A score is linear in the weights, so with unit vectors for weights it is the move's features.
UNIT_VECTORS = np.eye(SIZE)
UNIT_VECTORS.flags.writeable = False
FEATURES = as_weights(UNIT_VECTORS)


class Learner:
    """A bot for one game, which explores strong_bot's choices and notes what it chose."""

    def __init__(self, game, weights):
        self.game, self.weights = game, weights
        self.positions, self.leanings, self.prices = [], [], []

    def __call__(self, view, rng):
        if view.legal_moves[0].card is None:
            return strong_bot(view, rng)
        moves = shortlist(view)
        if len(moves) == 1:
            return moves[0]
        features = np.array(Scorer(view, FEATURES).scores(moves))
        scores = features @ self.weights
        odds = np.exp(scores - scores.max())
        [choice] = rng.choices(range(len(moves)), odds.tolist())
        self.positions.append(self.describe(view))
        self.leanings.append(features[choice] - odds @ features / odds.sum())
        self.prices.append(PRICE_OF_HOLDING_BACK * (moves[choice].card is None))
        return moves[choice]

    def describe(self, view):
        """What the chance of winning is estimated from. It may peek, as it chooses no move."""
        hands = self.game.hands
        facts = [1.0, 2 / len(hands)]
        for step in (0, 1, -1, 2)[: min(len(hands), 4)]:
            colors = list(map(color_of, hands[(view.seat + step * view.direction) % len(hands)]))
            size = len(colors)
            facts += [size**-0.5, min(size, 12) / 8, min(colors.count(None), 3)]
            facts += [view.color in colors, len(set(colors) - {None}) / 4]
        actions = sum(not card.get_card_value().isdigit() for card in hands[view.seat])
        facts.append(actions / len(hands[view.seat]))
        return facts + [0.0] * (23 - len(facts))


def play_game(number, seat_counts, weights):
    """Return the learner, and whether it won."""
    seats = seat_counts[number % len(seat_counts)]
    seed = FIRST_SEED + number
    game, seat = Game(seats, RULES, seed=seed), Random(seed).randrange(seats)
    bots = [OPPONENTS[number % len(OPPONENTS)]] * seats
    bots[seat] = learner = Learner(game, weights)
    outcome = play(game, bots, seed=seed, max_moves=1000)
    return learner, outcome is not None and outcome.winner == seat


def regress(inputs, targets, damping):
    moments = inputs.T @ inputs / len(inputs) + damping * np.eye(inputs.shape[1])
    return np.linalg.solve(moments, inputs.T @ targets / len(inputs))


def chances_of_winning(games):
    """Estimate them for every decision, from the products of pairs of facts."""
    facts = np.array([position for learner, _ in games for position in learner.positions])
    left, right = np.triu_indices(facts.shape[1])
    inputs = facts[:, left] * facts[:, right]
    wins = np.array([float(won) for learner, won in games for _ in learner.positions])
    return np.clip(inputs @ regress(inputs, wins, 1e-4), 0, 1).tolist()


def advantages(games):
    """Return how much better than expected each decision turned out."""
    chances, found = chances_of_winning(games), []
    for learner, won in reversed(games):
        later_chance, advantage = float(won), 0.0
        for price in reversed(learner.prices):
            chance = chances.pop()
            advantage = later_chance - chance - price + FORESIGHT * advantage
            later_chance = chance
            found.append(advantage)
    return np.array(found[::-1])


def tune(name, rounds, games_per_round):
    weights, trail = np.zeros(SIZE), []
    for done in range(rounds):
        numbers = range(done * games_per_round, (done + 1) * games_per_round)
        games = [play_game(number, SEATS[name], weights) for number in numbers]
        leanings = np.array([leaning for learner, _ in games for leaning in learner.leanings])
        weights = weights + STEP * regress(leanings, advantages(games), DAMPING)
        trail.append(weights)
        print(f"{name}, round {done + 1}: won {np.mean([won for _, won in games]):.1%}", flush=True)
    return np.mean(trail[rounds * 2 // 3 :], axis=0)


def source_of(weights_by_name):
    lines = [
        '"""The weights, as written by `python -m tests.benchmarks.tune_strong_bot`."""',
        "",
        "from unoadventure.bots.strong.weights import Urge, Weights",
    ]
    for name, numbers in weights_by_name.items():
        weights = as_weights(round(float(number), 2) + 0.0 for number in numbers)
        lines += ["", f"{name} = Weights("]
        lines.append(f"    # {', '.join(field.name for field in fields(Urge))}")
        for field, value in zip(fields(Weights), astuple(weights), strict=True):
            lines.append(f"    {field.name}={'Urge' if field.type is Urge else ''}{value},")
        lines.append(")")
    return "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser(description="Tune the weights of strong_bot.")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--games", type=int, default=GAMES_PER_ROUND, help="in each round")
    parser.add_argument("--output", type=Path, default=Path(tuned.__file__))
    options = parser.parse_args()
    with ProcessPoolExecutor(len(SEATS)) as pool:
        runs = {name: pool.submit(tune, name, options.rounds, options.games) for name in SEATS}
        source = source_of({name: run.result() for name, run in runs.items()})
    options.output.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
