import contextlib
import signal
import sys

import pytest

from tests.support import run_python
from unoadventure.cli.terminal.signals import ctrl_c_put_off, raise_if_stopped, stopping_once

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


@pytest.mark.slow
def test_a_signal_two_seconds_after_the_first_ends_the_process():
    result = run_python(SWALLOWED_FOR_EVER)
    assert result.stdout.splitlines() == ["1", "swallowed", "2", "3", "last act"]
    assert result.returncode == 130


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot put off a signal")
def test_a_ctrl_c_that_is_put_off_comes_at_the_end_of_the_block():
    steps = []
    before = signal.signal(signal.SIGINT, lambda *_: steps.append("Ctrl-C"))
    with ctrl_c_put_off():
        signal.raise_signal(signal.SIGINT)
        steps.append("block")
    signal.signal(signal.SIGINT, before)
    assert steps == ["block", "Ctrl-C"]
