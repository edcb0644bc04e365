"""Bars: for a long job's progress, and for a share of a whole."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from unoadventure.cli.terminal.color import rich_console
from unoadventure.cli.terminal.streams import columns


@contextlib.contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None] | None]:
    """Yield a function that shows how much is done, if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield None
    elif (console := rich_console(sys.stderr)) is None:
        try:
            yield lambda done: _redraw(f"[{bar(done / total, columns() // 2)}] {done:,}/{total:,}")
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
    print(f"\r{line[: columns()]:<{columns()}}\r", end="", file=sys.stderr, flush=True)
