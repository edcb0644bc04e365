"""For whatever runs bots: listing and naming them, their randomness, and their errors."""

import traceback
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import TypeVar

from unoadventure._common import checks

Bot = TypeVar("Bot")


def located(error: BaseException) -> str:
    """Describe an error with its place, for when no traceback will be shown."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}, in {place.name}"
    return f"{type(error).__name__}: {error} ({where})"


def name_of(bot: object) -> str:
    if isinstance(bot, partial):
        return name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))


def bots_in(bots: Iterable[Bot] | Mapping[str, Bot]) -> tuple[Bot, ...]:
    """Return the bots of a list, or of a dict from name to bot."""
    return tuple(bots.values() if isinstance(bots, Mapping) else bots)


def told_apart(names: Sequence[str]) -> list[str]:
    """Number the names that come more than once: "first #1", "strong", "first #2"."""
    times, distinct = Counter(names), []
    numbers = {name: count(1) for name in times}
    for name in names:
        if times[name] > 1:
            numbered = (f"{name} #{number}" for number in numbers[name])
            name = next(new for new in numbered if new not in times)
        distinct.append(name)
    return distinct


def rng_from(seed: int | None) -> Random:
    if seed is None:
        return Random()
    seed = checks.integer("seed", seed)
    # Random drops the sign, so give the negative seeds the odd numbers.
    return Random(2 * seed if seed >= 0 else -2 * seed - 1)
