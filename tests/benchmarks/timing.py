"""Comparing two pieces of work fairly: in turn, many times, by the ratio of their medians."""

import random
import statistics
import time
from dataclasses import dataclass

ROUNDS = 31


@dataclass(frozen=True)
class Comparison:
    ours: float
    theirs: float
    low: float
    high: float

    @property
    def ratio(self):
        return self.theirs / self.ours

    def __str__(self):
        return (
            f"{self.ratio:.2f}x ({self.low:.2f} to {self.high:.2f}):"
            f" {self.ours * 1e6:,.1f} us against {self.theirs * 1e6:,.1f} us"
        )


def compare(ours, theirs, counts, *, rounds=ROUNDS, clock=time.process_time):
    """Time `ours(count, seed)` and `theirs(count, seed)`, for one unit of work each.

    The 95% interval is a bootstrap over the rounds.
    """

    def timed(work, count, seed):
        start = clock()
        work(count, seed)
        return (clock() - start) / count

    def medians(pairs):
        return [statistics.median(times) for times in zip(*pairs, strict=True)]

    _warm_up, *pairs = [
        (timed(ours, counts[0], seed), timed(theirs, counts[1], seed)) for seed in range(rounds + 1)
    ]
    rng = random.Random(0)
    resampled = [medians(rng.choices(pairs, k=rounds)) for _ in range(1000)]
    low, *_, high = statistics.quantiles([theirs / ours for ours, theirs in resampled], n=40)
    return Comparison(*medians(pairs), low, high)
