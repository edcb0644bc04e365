"""Not in the spec: what lets a card be compared, hashed, pickled and printed (R18)."""

from abc import abstractmethod

from unoadventure.enums import ColorEnum


class Value:
    """An object that is nothing more than its class and its constructor's arguments."""

    __slots__ = ()

    @abstractmethod
    def _arguments(self) -> tuple[object, ...]:
        """Return what the constructor was given."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value):
            return NotImplemented
        return type(self) is type(other) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __getstate__(self) -> object:
        # The oldest pickle protocols refuse a class with slots unless it defines this.
        return super().__getstate__()

    def __repr__(self) -> str:
        arguments = (
            f"ColorEnum.{argument}" if isinstance(argument, ColorEnum) else repr(argument)
            for argument in self._arguments()
        )
        return f"{type(self).__name__}({', '.join(arguments)})"


def initial_of(color: ColorEnum) -> str:
    return color.name.removeprefix("Color")[0]
