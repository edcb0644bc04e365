"""Writing to the user and reading from them."""

import contextlib
import os
import sys
from collections.abc import Iterable
from typing import NamedTuple

from unoadventure.cli.terminal.color import rich_console
from unoadventure.cli.terminal.streams import columns
from unoadventure.cli.terminal.text import printable, width_of


class Quit(Exception):
    """The user has typed `quit`."""


class Span(NamedTuple):
    """Text with a Rich style. A line is never broken inside a span."""

    text: str
    style: str = ""


def words(text: str, style: str = "") -> list[Span]:
    return [Span(word, style) for word in text.split(" ")]


class Console:
    def __init__(self) -> None:
        self._rich = rich_console(sys.stdout)
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self.is_interactive = self._is_typed and sys.stdout.isatty()
        if self.is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Gives `input` line editing and a history.

    def say(self, text: str = "", style: str = "") -> None:
        self.show(words(text, style))

    def show(self, spans: Iterable[Span], indent: int = 0) -> None:
        """Write the spans with spaces between them, wrapped, with later lines indented."""
        width = columns()
        line: list[Span] = []
        used = -1
        for text, style in spans:
            text = printable(text)
            if line and used + 1 + width_of(text) > width:
                self.write(line)
                line, used = [], indent - 1
                if indent:
                    line.append(Span(" " * used))
            line.append(Span(text, style))
            used += 1 + width_of(text)
        self.write(line)

    def write(self, spans: Iterable[Span]) -> None:
        """Write the spans as one line, however long."""
        safe = [Span(printable(text), style) for text, style in spans]
        if self._rich is None:
            print(" ".join(span.text for span in safe).rstrip())
        else:
            from rich.text import Text

            self._rich.print(Text(" ").join(Text(*span) for span in safe), soft_wrap=True)

    def ask(self, prompt: str) -> str:
        """Read one line. Raises `Quit` if it says so, and `EOFError` at the end of input."""
        sys.stdout.flush()  # `input` would hide the error from a closed pipe.
        try:
            if sys.stdin is None:
                raise EOFError
            answer = input(f"{printable(prompt)} > ").removeprefix("\ufeff").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not self._is_typed:
            print(printable(answer))  # No terminal has echoed it.
        if answer.lower() in ("quit", "exit"):
            raise Quit
        return answer

    def clear(self) -> None:
        if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            if self._rich is None:
                print("\x1b[2J\x1b[H", end="")
            else:
                self._rich.clear()
