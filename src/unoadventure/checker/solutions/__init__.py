"""Finding a solution in a folder, and running it in a process of its own."""

from unoadventure import UnoException


class MachineFault(UnoException):
    """The check cannot be made on this machine, through no fault of the solution."""
