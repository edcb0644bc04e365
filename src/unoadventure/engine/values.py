"""What the engine's unchanging values have in common."""

from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar


class Shared:
    """Something that never changes, and that games tell apart by identity: its copy is itself."""

    __slots__ = ()

    def __deepcopy__(self, _memo: object) -> Self:
        return self


Given = TypeVar("Given")
Kept = TypeVar("Kept")

NONE: Any = None  # The default of such a field: a type checker would refuse a plain None.


class Converted(Generic[Given, Kept]):
    """For type checkers alone: `__init__` takes a `Given`, and the attribute is a `Kept`."""

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: object) -> Kept: ...
        def __set__(self, instance: object, value: Given) -> None: ...
