"""A list that only grows, and that costs the same to copy however long it is."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

Entry = TypeVar("Entry")


class Journal(Generic[Entry]):
    """A copy borrows the entries made so far, and keeps only its later ones in `own`."""

    __slots__ = ("_borrowed", "_lender", "own")

    def __init__(self, own: list[Entry], lender: Journal[Entry] | None = None, borrowed: int = 0):
        self.own = own  # Append to this.
        self._lender = lender
        self._borrowed = borrowed

    def copy(self, own_count: int | None = None) -> Journal[Entry]:
        """Copy the journal as it is, or as it was when `own` had that many entries."""
        count = len(self.own) if own_count is None else own_count
        return Journal([], self if count else self._lender, self._borrowed + count)

    def since(self, start: int, own_count: int | None = None) -> list[Entry]:
        """Return the entries from that index on. Only those cost any time."""
        if start >= self._borrowed:
            return self.own[start - self._borrowed : own_count]
        end = self._borrowed + (len(self.own) if own_count is None else own_count)
        start = max(0, end + start) if start < 0 else start
        parts: list[list[Entry]] = []
        journal: Journal[Entry] | None = self
        while journal is not None and start < end:
            first = journal._borrowed
            parts.append(journal.own[max(0, start - first) : end - first])
            journal, end = journal._lender, first
        return [entry for part in reversed(parts) for entry in part]

    def __reduce__(self) -> tuple[Any, ...]:
        # A long line of lenders would overflow the stack, so they are pickled as one.
        earlier = Journal(self.since(0, own_count=0)) if self._borrowed else None
        return Journal, (self.own, earlier, self._borrowed)
