"""Each game's error, and the checks that both share. A check raises the error that it is given."""

import operator
from random import Random
from typing import Any


class PokerError(ValueError):
    """A call was refused, and has changed nothing."""


class TicketToRideError(ValueError):
    """A call was refused, and has changed nothing."""


def check_type(value: object, kind: type, error: type[ValueError]) -> None:
    if not isinstance(value, kind):
        raise error(f"{value!r} is not a {kind.__name__}")


def whole_number(name: str, value: Any, error: type[ValueError]) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise error(f"{name} must be a whole number, not {value!r}")
    return operator.index(value)


def rng_from(seed: int | None, error: type[ValueError]) -> Random:
    # As text, since Random takes -7 for 7.
    return Random(None if seed is None else str(whole_number("seed", seed, error)))
