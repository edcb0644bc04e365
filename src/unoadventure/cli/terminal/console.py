"""Writing to the user and reading from them. This is the only module that imports Rich.

Rich is used for colour and progress bars alone, so the words are the same without it.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TextIO

from unoadventure.cli.terminal.text import printable

if TYPE_CHECKING:
    import rich.console

_MAX_WIDTH = 80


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
        self._rich = _rich_console(sys.stdout)
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self.is_interactive = self._is_typed and sys.stdout.isatty()
        if self.is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Gives `input` line editing and a history.

    def say(self, text: str = "", style: str = "") -> None:
        self.show(words(text, style))

    def show(self, spans: Iterable[Span], indent: int = 0) -> None:
        """Write the spans with spaces between them, wrapped, with later lines indented."""
        width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) - 1
        line: list[Span] = []
        used = -1
        for text, style in spans:
            text = printable(text)
            if line and used + 1 + len(text) > width:
                self.write(line)
                line, used = [], indent - 1
                if indent:
                    line.append(Span(" " * used))
            line.append(Span(text, style))
            used += 1 + len(text)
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


@contextlib.contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None] | None]:
    """Yield a function that shows how much is done, if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield None
    elif (console := _rich_console(sys.stderr)) is None:
        try:
            yield lambda done: _redraw(f"[{bar(done / total, 40)}] {done:,}/{total:,}")
        finally:
            _redraw("")
    else:
        from rich.progress import Progress

        # No refresh thread, which a forked worker could inherit in the middle of a write.
        with Progress(console=console, transient=True, auto_refresh=False) as progress:
            task = progress.add_task("Playing", total=total)
            yield lambda done: progress.update(task, completed=done, refresh=True)


def bar(share: float, width: int) -> str:
    return ("#" * round(share * width)).ljust(width, ".")


def _redraw(line: str) -> None:
    print(f"\r{line:<{_MAX_WIDTH - 1}}\r", end="", file=sys.stderr, flush=True)


def _rich_console(stream: TextIO) -> rich.console.Console | None:
    """Return a Rich console if Rich is installed and colour is wanted."""
    if os.environ.get("NO_COLOR") or not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        return None
    try:
        import rich.console
    except ImportError:
        return None
    console = rich.console.Console(file=stream)
    return console if console.color_system else None
