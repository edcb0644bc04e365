"""Stopping in good order on Ctrl-C, a closed terminal or a `kill`."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

INTERRUPTED = 130

_STOPS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGQUIT", "SIGHUP", "SIGTERM")]
_SECONDS_TO_STOP = 2

_stopped_at: float | None = None
_raises_at_once = True


@contextmanager
def stopping_once(last_act: Callable[[], None] = lambda: None) -> Iterator[Callable[[], None]]:
    """Turn the first of these signals into `KeyboardInterrupt`, and ignore those close behind it.

    A closing terminal sends several, and a later one must not cut the tidying up short. But a
    user's bot may catch every exception, so a signal seconds after the first calls `last_act` and
    ends the process. Yields a function that ignores all signals from then on.
    """
    global _stopped_at
    is_armed = True

    def disarm() -> None:
        nonlocal is_armed
        is_armed = False

    def stop(*_: object) -> None:
        global _stopped_at
        if is_armed and _stopped_at is None:
            _stopped_at = monotonic()
            if _raises_at_once:
                raise KeyboardInterrupt
        elif is_armed and _stopped_at is not None and monotonic() - _stopped_at >= _SECONDS_TO_STOP:
            disarm()
            try:
                last_act()
                sys.stdout.flush()
            finally:
                os._exit(INTERRUPTED)

    can_handle = threading.current_thread() is threading.main_thread()
    # What the caller has chosen to ignore, as `nohup` does, stays ignored.
    wanted = [each for each in _STOPS if can_handle and signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, stop) for each in wanted}
    try:
        yield disarm
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
        _stopped_at = None


def raise_if_stopped() -> None:
    """Raise the `KeyboardInterrupt` of `stopping_once` that was held back, or that a bot caught."""
    if _stopped_at is not None:
        raise KeyboardInterrupt


@contextmanager
def stopping_only_when_asked() -> Iterator[None]:
    """Hold back the `KeyboardInterrupt` of `stopping_once` until `raise_if_stopped`, or the end.

    This is for work with threads. Raised at any moment, it could leave a lock held for ever.
    """
    global _raises_at_once
    _raises_at_once = False
    try:
        yield
    finally:
        _raises_at_once = True
        raise_if_stopped()


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """Keep Ctrl-C waiting until the block ends. A process that starts inside it never gets one."""
    if sys.platform == "win32":  # There it can only be ignored, and a new process inherits that.
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
