"""Options that are numbers. Unlike the others in options.py, these need no engine."""

import argparse
import re
from collections.abc import Callable

from unoadventure._common.checks import quoted


def integer_in(text: str) -> int | None:
    """Return the number that the text holds, as in "1000" or "1,000"."""
    try:
        return int(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    except ValueError:
        return None


def any_integer(text: str) -> int:
    number = integer_in(text)
    if number is None:
        raise argparse.ArgumentTypeError(f"needs a whole number, not {quoted(text)}")
    return number


def whole_number(low: int, high: int = 10**18) -> Callable[[str], int]:
    """Return an argument type for a number within bounds."""

    def read(text: str) -> int:
        number = any_integer(text)
        if not low <= number <= high:
            bound = f"at least {low:,}" if number < low else f"at most {high:,}"
            raise argparse.ArgumentTypeError(f"must be {bound}, not {quoted(number)}")
        return number

    return read
