"""What counts of wins say about the bots, and how surely."""

import math
from collections.abc import Sequence
from itertools import permutations, product
from statistics import NormalDist

Matrix = Sequence[Sequence[float]]

_Z = NormalDist().inv_cdf(0.975)
_ELO = 400 / math.log(10)  # 400 points are odds of ten to one.
_MAX_STEPS = 200


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    centre = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (centre - spread) / (games + _Z**2), (centre + spread) / (games + _Z**2)
    # Exact at the two ends, which rounding might otherwise leave outside the interval.
    return 0.0 if wins == 0 else low, 1.0 if wins == games else high


def bradley_terry(wins: Matrix) -> tuple[list[float], list[tuple[float, float]]]:
    """Return the likeliest ratings on the Elo scale, with a mean of 0, and their 95% intervals."""
    bots = range(len(wins))
    if not _have_finite_ratings(wins):
        # Give each bot one more game, half won and half lost, spread over its opponents.
        wins = [[won + 0.5 / (len(bots) - 1) for won in row] for row in wins]

    strengths = [0.0 for _ in bots]
    for _ in range(_MAX_STEPS):  # Newton's method
        surplus, covariance = _fit_of(strengths, wins)
        steps = [sum(row[b] * surplus[b] for b in bots) for row in covariance]
        longest = max(map(abs, steps))
        if longest < 1e-10:
            break
        # A long step could overshoot, so it is shortened.
        strengths = [strengths[a] + steps[a] / max(1, longest) for a in bots]

    ratings = [_ELO * (strength - sum(strengths) / len(bots)) for strength in strengths]
    margins = [_ELO * _Z * math.sqrt(covariance[a][a]) for a in bots]
    return ratings, [(ratings[a] - margins[a], ratings[a] + margins[a]) for a in bots]


def _have_finite_ratings(wins: Matrix) -> bool:
    """Tell whether a chain of wins leads from each bot to each other: a beat b, who beat c."""
    bots = range(len(wins))
    leads_to = [{b for b in bots if wins[a][b]} for a in bots]
    for between, a in product(bots, bots):  # Warshall's algorithm
        if between in leads_to[a]:
            leads_to[a] |= leads_to[between]
    return all(len(reached) == len(bots) for reached in leads_to)


def _fit_of(strengths: Sequence[float], wins: Matrix) -> tuple[list[float], Matrix]:
    """Return each bot's wins beyond those that the strengths predict, and the covariance."""
    bots = range(len(wins))
    # Only the differences can be known. Adding this to every entry makes the information
    # invertible, and taking it off again leaves the covariance of strengths with a mean of 0.
    anchor = 1 / len(bots)
    surplus, information = [0.0 for _ in bots], [[anchor for _ in bots] for _ in bots]
    for a, b in permutations(bots, 2):
        games, chance = wins[a][b] + wins[b][a], 1 / (1 + math.exp(strengths[b] - strengths[a]))
        surplus[a] += wins[a][b] - games * chance
        variance = games * chance * (1 - chance)
        information[a][a] += variance
        information[a][b] -= variance
    return surplus, [[entry - anchor for entry in row] for row in _inverse(information)]


def _inverse(matrix: Matrix) -> Matrix:
    """Invert by Gauss-Jordan elimination, which for this kind of matrix needs no row swaps."""
    size = len(matrix)
    rows = [[*row, *(float(a == b) for b in range(size))] for a, row in enumerate(matrix)]
    for n in range(size):
        pivot = [entry / rows[n][n] for entry in rows[n]]
        rows = [[x - row[n] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[size:] for row in rows]
