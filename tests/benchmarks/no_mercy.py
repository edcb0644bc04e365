"""No Mercy's statistics, beside those that an independent simulator gives."""

import random
import statistics
from math import sqrt

from unoadventure.engine import Game, Rules

ROUNDS = 40_000
RULES = Rules.preset("no_mercy")
# By seats, from two million rounds each: plays in a round, and the share won by going out.
INDEPENDENT = {2: (24.62, 0.084), 4: (73.56, 0.261)}


def choose(moves, rng):
    """As that simulator's players do: evenly by card, with `draw` as one more, and then by way."""
    by_card = {}
    for move in moves:
        by_card.setdefault(move.card, []).append(move)
    ways = rng.choice(list(by_card.values()))
    return rng.choice([move for move in ways if move.uno] or ways)


def played_round(seats, seed, rng):
    game = Game(seats, RULES, seed=seed)
    while game.outcome is None:
        game.apply(choose(game.legal_moves(), rng))
    kinds = [event.kind for event in game.history]
    return kinds.count("play"), int("out" in kinds)


def mean_and_margin(values):
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / sqrt(len(values))


def no_mercy():
    for seats, (their_plays, their_share) in INDEPENDENT.items():
        rng = random.Random(seats)
        rounds = [played_round(seats, seed, rng) for seed in range(ROUNDS)]
        plays, went_out = map(mean_and_margin, zip(*rounds, strict=True))
        yield f"{seats} seats, plays", "{:.2f} +/- {:.2f}, against {}".format(*plays, their_plays)
        yield (
            f"{seats} seats, won by going out",
            "{:.1%} +/- {:.1%}, against {:.1%}".format(*went_out, their_share),
        )
