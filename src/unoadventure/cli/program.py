"""Choose the command, run it, and turn whatever stops it into an exit status."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.cli import commands
from unoadventure.cli.terminal import streams
from unoadventure.cli.terminal.signals import INTERRUPTED

REFUSED = 2


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors take the same one-line path as all others."""

    def error(self, message: str) -> NoReturn:
        raise UnoException(f"{message} (see '{self.prog} --help')")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    streams.prepare()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith(("--seed", "--deck")):
        words.insert(0, "demo")
    try:
        try:
            arguments = _parser(words[0]).parse_args(words)
            return commands.load(arguments.command).run(arguments) or 0
        finally:
            sys.stdout.flush()
    except UnoException as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # A reader that closes the pipe just has all it wants.
        return 0 if streams.is_closed_pipe(error) else _refuse(str(error))
    finally:
        streams.drop_unwritable_output()


def _refuse(cause: str) -> int:
    with contextlib.suppress(OSError):
        print(f"unoadventure: error: {printable(cause)}", file=sys.stderr)
    return REFUSED


def _parser(first_word: str) -> Parser:
    """Return a parser for the command of that name or, if there is none, for them all."""
    parser = Parser(
        prog="unoadventure",
        description="UNO in pure Python. With no command, this runs the demo.",
        allow_abbrev=False,
    )
    names = commands.names()
    if first_word in names:
        names = [first_word]
    else:
        parser.add_argument("--version", action="version", version=f"unoadventure {_version()}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in names:
        command = commands.load(name)
        command.add_arguments(
            subparsers.add_parser(
                name, help=command.SUMMARY, description=command.SUMMARY, allow_abbrev=False
            )
        )
    return parser


def _version() -> str:
    from importlib import metadata  # Slow to import, and seldom needed.

    try:
        return metadata.version("unoadventure")
    except metadata.PackageNotFoundError:
        return "(not installed)"
