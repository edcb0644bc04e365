"""The type of a dataclass field that is given in one form and kept in another."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

Given = TypeVar("Given")
Kept = TypeVar("Kept")

NONE: Any = None  # The default of such a field: a type checker would refuse a plain None.


class Converted(Generic[Given, Kept]):
    """For type checkers alone: `__init__` takes a `Given`, and the attribute is a `Kept`."""

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: object) -> Kept: ...
        def __set__(self, instance: object, value: Given) -> None: ...
