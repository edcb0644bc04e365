"""The standard streams, in whatever state they were handed to us."""

import contextlib
import errno
import io
import json
import os
import shutil
import sys

from unoadventure._common.limits import MAX_LINE_LENGTH

_MIN_COLUMNS, _MAX_COLUMNS = 20, 80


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


def decoded(source: io.BufferedReader) -> io.TextIOWrapper:
    """Read bytes as UTF-8, or as the UTF-16 that PowerShell writes, with any line ends."""
    return io.TextIOWrapper(source, _encoding_of(source), errors="backslashreplace")


def adapt_to_piped_input() -> None:
    """Wait for the first bytes of standard input, and from then on read it as `decoded` would."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            stream.reconfigure(newline=None)  # Fails, before any waiting, once it has been read.
            if isinstance(stream.buffer, io.BufferedReader):
                stream.reconfigure(encoding=_encoding_of(stream.buffer), errors="backslashreplace")


def _encoding_of(source: io.BufferedReader) -> str:
    return json.detect_encoding(source.peek(4)[:4])


def piped_line() -> str:
    """Like `input`, but refuse a line without end.

    That is an `OSError`, a fault of the stream, so that nobody takes it for a wrong answer.
    """
    line = sys.stdin.readline(MAX_LINE_LENGTH + 1)
    if not line:
        raise EOFError
    if len(line.removesuffix("\n")) > MAX_LINE_LENGTH:
        raise OSError(f"a line of input can have at most {MAX_LINE_LENGTH:,} characters")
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
