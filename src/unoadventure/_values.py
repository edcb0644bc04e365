"""Not in the spec: what lets a card be compared, hashed, pickled and printed (R18)."""

from unoadventure.enums import ColorEnum


class CardBase:
    """What makes a `Card` a value: equal to its twins, hashable, picklable and printable."""

    __slots__ = ()
    _value: str
    _color: ColorEnum | None = None
    _penalty: int | None = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardBase):
            return NotImplemented
        same_class = type(self) is type(other)
        return same_class and self._value == other._value and self._color == other._color

    def __hash__(self) -> int:
        return hash((type(self), self._value, self._color))

    def __getstate__(self) -> object:
        # The oldest pickle protocols refuse a class with slots unless it defines this.
        return super().__getstate__()

    def __repr__(self) -> str:
        first = self._value if self._penalty is None else self._penalty
        color = f", ColorEnum.{self._color}" if isinstance(self._color, ColorEnum) else ""
        return f"{type(self).__name__}({first!r}{color})"

    def __str__(self) -> str:
        initial = self._color.name[len("Color")] if isinstance(self._color, ColorEnum) else ""
        return initial + self._value
