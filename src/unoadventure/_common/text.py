"""Small helpers for wording."""

from unoadventure import ColorEnum


def color_name(color: ColorEnum) -> str:
    """Return "red" for `ColorRed`."""
    return color.name.removeprefix("Color").lower()


def counted(count: int, noun: str) -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
