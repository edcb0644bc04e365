"""The spec's Enums.cs."""

from enum import IntEnum


class ColorEnum(IntEnum):
    """The four colours. As in C#, each prints as its name and can index a list."""

    ColorGreen = 0
    ColorRed = 1
    ColorBlue = 2
    ColorYellow = 3

    def __str__(self) -> str:
        return self.name

    def __format__(self, format_spec: str) -> str:
        return format(self.name, format_spec)

    def __bool__(self) -> bool:
        # Green is 0, and `if color:` must not mistake it for no colour.
        return True
