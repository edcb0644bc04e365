"""Looking up the numbers of cards and moves quickly."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

Thing = TypeVar("Thing")


class Numbering(Generic[Thing]):
    """Numbers things by their place in a list.

    Hashing a card or a move is slow, but the engine hands out the same few objects again and
    again. So each object is looked up once, and known by its identity from then on.
    """

    def __init__(self, things: Sequence[Thing]) -> None:
        self.things = things
        self._by_value = {thing: number for number, thing in enumerate(things)}
        self.by_id: dict[int, int] = {}  # Of the objects that `meet` was given.
        self._kept_alive: dict[int, Thing] = {}  # Or a new object could get the same id.

    def meet(self, thing: Thing) -> int:
        """Return the thing's number, and add it to `by_id`."""
        if id(thing) not in self.by_id:
            number = self.number_of(thing)
            self._kept_alive[id(thing)], self.by_id[id(thing)] = thing, number
        return self.by_id[id(thing)]

    def number_of(self, thing: Thing) -> int:
        """Raise `KeyError` for a thing that is not in the list."""
        return self._by_value[thing]

    def __reduce__(self) -> tuple[Any, ...]:
        return Numbering, (self.things,)  # The identities would be wrong in a copy.
