"""Who comes after whom. No other module works that out."""

from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """Play goes round the seat numbers, and passes over the seats that are not in play."""

    seats: tuple[int, ...]  # Those in play, in rising order.
    direction: int
    others: tuple[tuple[int, ...], ...]  # For every seat, those in play that come after it.
    next: tuple[int, ...]  # For every seat, the first of those.

    def reversed(self) -> "TurnOrder":
        return turn_order(self.seats, len(self.next), -self.direction)

    def without(self, seat: int) -> "TurnOrder":
        place = self.seats.index(seat)
        seats = self.seats[:place] + self.seats[place + 1 :]
        return turn_order(seats, len(self.next), self.direction)

    def with_a_new_seat(self) -> "TurnOrder":
        new = len(self.next)
        return turn_order((*self.seats, new), new + 1, self.direction)


@lru_cache(maxsize=1024)
def turn_order(seats: tuple[int, ...], numbers_used: int, direction: int = 1) -> TurnOrder:
    def after(seat: int) -> tuple[int, ...]:
        circle = [(seat + step * direction) % numbers_used for step in range(1, numbers_used)]
        return tuple(other for other in circle if other in seats)

    others = tuple(map(after, range(numbers_used)))
    following = tuple(rest[0] if rest else seat for seat, rest in enumerate(others))
    return TurnOrder(seats, direction, others, following)
