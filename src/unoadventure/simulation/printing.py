"""Results as plain text."""

from collections.abc import Sequence

from unoadventure._common.text import padded, printable, width_of


def aligned(columns: Sequence[Sequence[str]]) -> str:
    """Return a table's lines, with the column of names set to the left and the rest right."""
    names, *figures = columns
    width = max(map(width_of, names))
    cells = [[padded(printable(name), width) for name in names]]
    cells += ([cell.rjust(max(map(len, column))) for cell in column] for column in figures)
    return "\n".join(map("  ".join, zip(*cells, strict=True)))


def seed_text(seed: int) -> str:
    try:
        return str(seed)
    except ValueError:  # Python writes only so many decimal digits.
        return hex(seed)
