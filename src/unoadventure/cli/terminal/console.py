"""Writing to the user and reading from them, with colour and progress bars where Rich is there."""

from __future__ import annotations

import contextlib
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TextIO

from unoadventure._common.text import printable, width_of
from unoadventure.cli.terminal import streams

if TYPE_CHECKING:
    import rich.console

_CLEAR_SCREEN = "\x1b[2J\x1b[H"
_TO_ALTERNATE_SCREEN, _TO_USUAL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"


class Quit(Exception):
    """The user has typed `quit`."""


class Span(NamedTuple):
    """Text with a Rich style, then any punctuation without it. No line breaks inside a span."""

    text: str
    style: str = ""
    tail: str = ""

    @property
    def plain(self) -> str:
        return self.text + self.tail


def words(text: str, style: str = "") -> list[Span]:
    return [Span(word, style) for word in text.split(" ")]


class Console:
    """Standard input and output. `background` is a style that fills every line written.

    `is_typed` tells that the input is a keyboard, and `is_interactive` that the output is a screen
    as well.
    """

    def __init__(self, background: str = "") -> None:
        self._rich = rich_console(sys.stdout)
        self._background = background
        self._is_on_alternate_screen = False
        self._lines_unread = 0
        self.is_typed = sys.stdin.isatty()
        self.is_interactive = self.is_typed and sys.stdout.isatty()
        if self.is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Gives `input` line editing and a history.

    def say(self, text: str = "", style: str = "") -> None:
        self.show(words(text, style))

    def show(self, spans: Iterable[Span], indent: int = 0) -> None:
        """Write the spans with spaces between them, wrapped, with later lines indented."""
        width = streams.columns()
        line: list[Span] = []
        used = -1
        for span in spans:
            if line and used + 1 + width_of(span.plain) > width:
                self.write(line)
                line, used = [], indent - 1
                if indent:
                    line.append(Span(" " * used))
            line.append(span)
            used += 1 + width_of(span.plain)
        self.write(line)

    def write(self, spans: Iterable[Span], separator: str = " ") -> None:
        """Write the spans as one line, however long."""
        if self._is_on_alternate_screen and self._lines_unread >= streams.rows() - 1:
            self.ask("Press Enter for more")  # That screen cannot be scrolled back.
        self._lines_unread += 1
        if self._rich is None:
            print(printable(separator.join(span.plain for span in spans)).rstrip())
            return
        from rich.text import Text

        line = Text(separator).join(
            Text.assemble((printable(text), style), printable(tail)) for text, style, tail in spans
        )
        if self._background:
            line.pad_right(max(0, streams.columns() - width_of(line.plain)))
            line.style = self._background
        self._rich.print(line, soft_wrap=True)

    def ask(self, prompt: str) -> str:
        """Read one line. Raises `Quit` if it says so, and `EOFError` at the end of input."""
        sys.stdout.flush()  # `input` would hide the error from a closed pipe.
        self._lines_unread = 0
        try:
            answer = self._read_line(f"{printable(prompt)} > ").removeprefix("\ufeff").strip()
        except (EOFError, KeyboardInterrupt, OSError):
            print()
            raise
        if not self.is_typed:
            print(printable(answer))  # No terminal has echoed it.
        if answer.lower() in ("quit", "exit"):
            raise Quit
        return answer

    def _read_line(self, prompt: str) -> str:
        if self.is_typed:
            return input(prompt)
        print(prompt, end="", flush=True)  # The writer may be waiting to see it.
        return streams.piped_line()

    def clear(self) -> None:
        """Start on an empty screen, where there is one. What it held moves to the scrollback."""
        if _takes_escape_codes():
            print("\n" * streams.rows() + _CLEAR_SCREEN, end="", flush=True)

    def conceal(self) -> None:
        """Put what was shown or typed out of reach, and go on where there is no scrollback."""
        if _takes_escape_codes():
            switch = "" if self._is_on_alternate_screen else _TO_ALTERNATE_SCREEN
            self._is_on_alternate_screen, self._lines_unread = True, 0
            print(switch + _CLEAR_SCREEN, end="", flush=True)
        else:
            print("\n" * streams.rows())
        with contextlib.suppress(KeyError, AttributeError):
            sys.modules["readline"].clear_history()

    def restore(self) -> None:
        """Bring back the screen as it was before the first `conceal`."""
        if self._is_on_alternate_screen:
            with contextlib.suppress(OSError):  # A closed terminal must not stop a save.
                print(_CLEAR_SCREEN + _TO_USUAL_SCREEN, end="", flush=True)
            self._is_on_alternate_screen = False


def _takes_escape_codes() -> bool:
    is_a_screen = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if is_a_screen and sys.platform == "win32":  # It has to be asked to, and an old one cannot.
        import ctypes

        standard_output, with_escape_codes = ctypes.windll.kernel32.GetStdHandle(-11), 0b111
        return bool(ctypes.windll.kernel32.SetConsoleMode(standard_output, with_escape_codes))
    return is_a_screen


def rich_console(stream: TextIO) -> rich.console.Console | None:
    """Return a Rich console if Rich is installed and colour is wanted."""
    if os.environ.get("NO_COLOR") or not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        return None
    try:
        import rich.console
    except ImportError:
        return None

    class RichConsole(rich.console.Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich's own would exit, with status 1.

    # The size is given because Rich believes COLUMNS=0, and then prints nothing.
    console = RichConsole(file=stream, width=streams.columns(), height=25)
    return console if console.color_system else None


@contextlib.contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that shows how much is done, if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
    elif (console := rich_console(sys.stderr)) is None:
        width = streams.columns() // 2
        try:
            yield lambda done: _redraw(f"[{bar(done / total, width)}] {done:,}/{total:,}")
        finally:
            _redraw("")
    else:
        from rich.progress import Progress

        # No refresh thread, which a forked worker could inherit in the middle of a write.
        with Progress(console=console, transient=True, auto_refresh=False) as progress:
            task = progress.add_task(label, total=total)
            yield lambda done: progress.update(task, completed=done, refresh=True)


def bar(share: float, width: int) -> str:
    return ("#" * round(share * width)).ljust(width, ".")


def _redraw(line: str) -> None:
    width = streams.columns()
    print(f"\r{line[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)


def command_line(*words: str) -> str:
    """Quote the words for the user's shell. Windows' cmd reads no single quotes."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
