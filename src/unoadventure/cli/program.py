"""Choose the command, run it, and turn whatever stops it into an exit status."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import NoReturn

from unoadventure import UnoException
from unoadventure.cli.commands import demo, play, poker, replay, simulate
from unoadventure.cli.terminal.text import printable

COMMANDS = {"demo": demo, "play": play, "simulate": simulate, "replay": replay, "poker": poker}

REFUSED = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors take the same one-line path as all others."""

    def error(self, message: str) -> NoReturn:
        raise UnoException(f"{message} (see '{self.prog} --help')")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    _prepare_streams()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith(("--seed", "--deck")):
        words.insert(0, "demo")
    try:
        try:
            arguments = _parser().parse_args(words)
            COMMANDS[arguments.command].run(arguments)
        finally:
            sys.stdout.flush()
    except UnoException as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more on exit, so give that a sink.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # Then the reader just has all it wants.
            return _refuse(str(error))
    return 0


def _refuse(cause: str) -> int:
    with contextlib.suppress(OSError):
        print(f"unoadventure: error: {printable(cause)}", file=sys.stderr)
    return REFUSED


def _parser() -> Parser:
    parser = Parser(
        prog="unoadventure",
        description="UNO in pure Python. With no command, this runs the demo.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"unoadventure {_version()}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        command.add_arguments(
            subparsers.add_parser(
                name, help=command.SUMMARY, description=command.SUMMARY, allow_abbrev=False
            )
        )
    return parser


def _version() -> str:
    try:
        return metadata.version("unoadventure")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _prepare_streams() -> None:
    """Let an accented name through an ASCII terminal, and a stray byte in from any."""
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Reconfiguring fails once a stream has been read from.
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="backslashreplace")
