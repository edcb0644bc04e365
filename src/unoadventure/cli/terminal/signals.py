"""Stopping in good order on Ctrl-C, a closed terminal or a `kill`."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP", "SIGTERM")]


@contextmanager
def stopping_once() -> Iterator[Callable[[], None]]:
    """Turn the first of these signals into `KeyboardInterrupt`, and ignore the rest.

    A closing terminal sends several, and a later one must not cut the tidying up short.
    Yields a function that ignores them all from then on.
    """
    is_armed = True

    def disarm() -> None:
        nonlocal is_armed
        is_armed = False

    def stop(*_: object) -> None:
        if is_armed:
            disarm()
            raise KeyboardInterrupt

    can_handle = threading.current_thread() is threading.main_thread()
    # What the caller has chosen to ignore, as `nohup` does, stays ignored.
    wanted = [each for each in _STOPS if can_handle and signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, stop) for each in wanted}
    try:
        yield disarm
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
