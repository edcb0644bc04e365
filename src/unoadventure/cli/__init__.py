"""The `unoadventure` command. All of the package's printing and prompting is here."""

from unoadventure.cli.program import main

__all__ = ["main"]
