import contextlib
import signal

import pytest

from tests.support import run_python
from unoadventure.cli.terminal.signals import raise_if_stopped, stopping_once

SWALLOWED_FOR_EVER = """
import itertools, signal
from unoadventure.cli.terminal import signals

signals.monotonic = itertools.count().__next__  # Each signal comes a second after the last.
with signals.stopping_once(lambda: print("last act")):
    for number in range(1, 6):
        print(number)
        try:
            signal.raise_signal(signal.SIGTERM)
        except BaseException:
            print("swallowed")
"""


def test_a_stop_that_was_swallowed_is_raised_again_but_only_inside_its_block():
    with stopping_once():
        raise_if_stopped()
        with contextlib.suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt):
            raise_if_stopped()
    raise_if_stopped()


def test_a_signal_two_seconds_after_the_first_ends_the_process():
    result = run_python(SWALLOWED_FOR_EVER)
    assert result.stdout.splitlines() == ["1", "swallowed", "2", "3", "last act"]
    assert result.returncode == 130
