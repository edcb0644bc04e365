"""From a seed to the randomness that bots are given."""

from random import Random

from unoadventure._common import checks


def rng_from(seed: int | None) -> Random:
    if seed is None:
        return Random()
    seed = checks.integer("seed", seed)
    # Random drops the sign, so give the negative seeds the odd numbers.
    return Random(2 * seed if seed >= 0 else -2 * seed - 1)
