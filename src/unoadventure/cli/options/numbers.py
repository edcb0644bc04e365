"""Argument types for numbers."""

import argparse
import re
from collections.abc import Callable

from unoadventure._common.checks import quoted

# Far beyond any use, and small enough to divide and to print.
_LARGEST = 10**18


def any_integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        is_number = re.fullmatch(r"\s*[-+]?\d+\s*", text)
        need = "a shorter number" if is_number else "a whole number"
        raise argparse.ArgumentTypeError(f"needs {need}, not {quoted(text)}") from None


def whole_number(low: int, high: int = _LARGEST) -> Callable[[str], int]:
    """Return an argument type for a number within bounds."""

    def read(text: str) -> int:
        number = any_integer(text)
        if not low <= number <= high:
            bound = f"at least {low:,}" if number < low else f"at most {high:,}"
            raise argparse.ArgumentTypeError(f"must be {bound}, not {quoted(number)}")
        return number

    return read
