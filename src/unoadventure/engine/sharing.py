"""Two tools for what is worked out once, and then shared by every game."""

from collections.abc import Callable
from typing import Self, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Shared:
    """Something that never changes, and that games tell apart by identity: its copy is itself."""

    __slots__ = ()

    def __deepcopy__(self, _memo: object) -> Self:
        return self


class Memo(dict[Key, Value]):
    """A dict that works out a value the first time that its key is asked for."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        return self.setdefault(key, self._work_out(key))
