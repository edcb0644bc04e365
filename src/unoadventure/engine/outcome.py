"""How a round ended."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True, slots=True)
class Outcome:
    """The `winner`'s seat, the points left in each hand, and the winner's `score`: their sum.

    If nobody could move any more, `winner` is `None` and `score` is 0.
    """

    winner: int | None
    hand_points: tuple[int, ...]
    score: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "hand_points", tuple(self.hand_points))
