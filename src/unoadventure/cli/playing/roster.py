"""Who sits where. The people have the first seats, and the bots the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize


class Roster(NamedTuple):
    """What a save keeps in its `meta`: each seat's name, and the bots of `--opponents`."""

    names: list[str]
    opponents: list[str]

    @property
    def people(self) -> range:
        return range(len(self.names) - len(self.opponents))

    def cut_to(self, seats: int) -> "Roster":
        """Return the roster without those who joined after the first so many seats."""
        return Roster(self.names[:seats], self.opponents[: max(0, seats - len(self.people))])

    def whose(self, seat: int, alone: str) -> str:
        """Return "Ann's", or `alone` if there is only one person."""
        return alone if len(self.people) == 1 else f"{self.names[seat]}'s"

    def bot_at(self, seat: int) -> str:
        """Return the seat's bot as `--opponents` names it, or "" for a person."""
        return "" if seat in self.people else self.opponents[seat - len(self.people)]


def bot_names(opponents: Sequence[str], first_seat: int) -> list[str]:
    """Several opponents are named by bot and seat, so that `swap 2` means the one numbered 2."""
    if len(opponents) == 1:
        return ["Computer"]
    bots = [name.rpartition(":")[2].capitalize() for name in opponents]
    return [f"{bot} {seat}" for seat, bot in enumerate(bots, start=first_seat)]


def names_in(meta: dict[str, Any], seats: int) -> list[str]:
    """Return the best names that a record offers: its players', its bots', or seat numbers."""
    for names in (strings_in(meta, "names"), strings_in(meta, "bots")):
        if names is not None and len(names) == seats:
            uses = Counter(names)
            return [f"{n} {seat}" if uses[n] > 1 else n for seat, n in enumerate(names)]
    return [f"Seat {seat}" for seat in range(seats)]


def strings_in(meta: dict[str, Any], key: str) -> list[str] | None:
    """Return the entry if it is a list of strings. Any host may have written it."""
    entry = meta.get(key)
    return entry if isinstance(entry, list) and all(type(e) is str for e in entry) else None


def is_a_name_of(seats: Iterable[int], names: Sequence[str]) -> Callable[[str], bool]:
    keys = {name_key(names[seat]) for seat in seats}
    return lambda text: name_key(text) in keys


def name_key(name: str) -> str:
    """Return what is left of a name when case and spaces do not count."""
    return "".join(normalize("NFC", name).casefold().split())
