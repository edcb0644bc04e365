"""The standard streams, in whatever state they were handed to us."""

import contextlib
import errno
import io
import os
import shutil
import sys

from unoadventure._common.limits import MAX_LINE_LENGTH

_MIN_COLUMNS, _MAX_COLUMNS = 20, 80
_NOT_UTF_8 = "the piped input is not UTF-8 text: save it as UTF-8"


def prepare() -> None:
    """Replace a closed stream, let any character through an ASCII one, and read pipes as UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, errors="backslashreplace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Reconfiguring fails once a stream has been read from.
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="backslashreplace")
                if name == "stdin" and not stream.isatty():
                    stream.reconfigure(encoding="utf-8", errors="strict", newline=None)


def piped_line() -> str:
    """Like `input`, but refuse a line that is too long or is not UTF-8.

    That is an `OSError`, a fault of the stream, so that nobody takes it for a wrong answer.
    """
    try:
        line = sys.stdin.readline(MAX_LINE_LENGTH + 1)
    except UnicodeDecodeError:
        raise OSError(_NOT_UTF_8) from None
    if not line:
        raise EOFError
    if len(line.removesuffix("\n")) > MAX_LINE_LENGTH:
        raise OSError(f"a line of input can have at most {MAX_LINE_LENGTH:,} characters")
    if "\0" in line[:2]:  # UTF-16 without its mark passes for UTF-8, but starts so.
        raise OSError(_NOT_UTF_8)
    return line


def columns() -> int:
    """Return how wide a line may be. The last column stays free, as some terminals wrap there."""
    return max(_MIN_COLUMNS, min(shutil.get_terminal_size().columns, _MAX_COLUMNS)) - 1


def rows() -> int:
    return shutil.get_terminal_size().lines


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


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
