"""Rich, where it is installed. It only adds colour, so the words are the same without it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, TextIO

from unoadventure.cli.terminal.streams import columns

if TYPE_CHECKING:
    import rich.console


def rich_console(stream: TextIO) -> rich.console.Console | None:
    """Return a Rich console if Rich is installed and colour is wanted."""
    if os.environ.get("NO_COLOR") or not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        return None
    try:
        import rich.console
    except ImportError:
        return None

    class Console(rich.console.Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich's own would exit, with status 1.

    # The size is given because Rich believes COLUMNS=0, and then prints nothing.
    console = Console(file=stream, width=columns(), height=25)
    return console if console.color_system else None
