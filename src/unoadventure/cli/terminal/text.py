"""Small helpers for wording."""


def printable(text: str) -> str:
    """Spell out whatever a terminal might act on, so that users' text stays text."""
    return "".join(
        char if char.isprintable() else char.encode("unicode_escape").decode() for char in text
    )


def counted(count: int, noun: str) -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
