"""Options that are numbers. Unlike the others in options.py, these need no engine."""

import argparse
import re
import sys
from collections.abc import Callable
from decimal import Decimal

from unoadventure._common.checks import quoted

# Far beyond any use, and small enough to divide and to print.
_LARGEST = 10**18

_INTEGER = re.compile(r"[-+]?(\d+(_\d+)*|\d{1,3}(,\d{3})+)")


def integer_in(text: str) -> int | None:
    """Return the number that the text holds, as in "1000" or "1,000", however long it is."""
    if not _INTEGER.fullmatch(text.strip()):
        return None
    return int(Decimal(text.replace(",", "")))  # `int` alone refuses a very long text.


def any_integer(text: str) -> int:
    """Read a seed. It has no limit but Python's own on printing it, as a report does."""
    number = _read(text)
    try:
        str(number)
    except ValueError:
        most = sys.get_int_max_str_digits()
        raise argparse.ArgumentTypeError(f"must have at most {most:,} digits") from None
    return number


def whole_number(low: int, high: int = _LARGEST) -> Callable[[str], int]:
    """Return an argument type for a number within bounds."""

    def read(text: str) -> int:
        number = _read(text)
        if not low <= number <= high:
            bound = f"at least {low:,}" if number < low else f"at most {high:,}"
            raise argparse.ArgumentTypeError(f"must be {bound}, not {quoted(number)}")
        return number

    return read


def _read(text: str) -> int:
    number = integer_in(text)
    if number is None:
        raise argparse.ArgumentTypeError(f"needs a whole number, not {quoted(text)}")
    return number
