"""The standard streams, in whatever state they were handed to us."""

import contextlib
import errno
import io
import os
import shutil
import sys

_MAX_COLUMNS = 80


def prepare() -> None:
    """Stand in for a closed stream, and let any character through an ASCII one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, errors="backslashreplace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Reconfiguring fails once a stream has been read from.
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="backslashreplace")


def columns() -> int:
    """Return how wide a line may be. The last column stays free, as some terminals wrap there."""
    return min(shutil.get_terminal_size().columns, _MAX_COLUMNS) - 1


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def drop_unwritable_output() -> None:
    """Python flushes once more on exit, and would complain of a stream that has failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
