"""Giving each bot a name of its own."""

from collections import Counter
from collections.abc import Sequence
from itertools import count


def told_apart(names: Sequence[str]) -> list[str]:
    """Number the names that come more than once: "first #1", "strong", "first #2"."""
    times, distinct = Counter(names), []
    for name in names:
        if times[name] > 1:
            numbered = (f"{name} #{number}" for number in count(1))
            name = next(new for new in numbered if new not in times and new not in distinct)
        distinct.append(name)
    return distinct
