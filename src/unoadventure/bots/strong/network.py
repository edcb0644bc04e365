"""A small neural network, which turns a move's features into its score."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from math import dist, hypot

Features = tuple[float, ...]


class Network:
    """One layer of units. Each adds `worth * max(0, bias + weights · features)` to the score."""

    def __init__(self, rows: Iterable[Sequence[float]]) -> None:
        """Each row is a unit: its worth, its bias, and a weight for each feature."""
        self._units = [
            (tuple(weights), 2 * bias + hypot(*weights) ** 2, worth / 2)
            for worth, bias, *weights in rows
        ]

    def score(self, features: Features) -> float:
        # Python 3.11 has no quick dot product, but it has a quick distance, which gives one:
        # 2 (w · f) = |w|² + |f|² - dist(w, f)². That is four times as fast as sum(map(mul, ...)).
        score, square = 0.0, hypot(*features) ** 2
        for weights, offset, half_worth in self._units:
            distance = dist(weights, features)
            twice_the_input = offset + square - distance * distance
            if twice_the_input > 0.0:
                score += half_worth * twice_the_input
        return score


@cache
def tuned(name: str) -> Network:
    """Return a network that tests/benchmarks/tune_strong_bot.py has written."""
    text = (resources.files(__package__) / "tuned" / f"{name}.csv").read_text(encoding="utf-8")
    return Network([*map(float, line.split(","))] for line in text.splitlines())
