"""How a round ended."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The `winner`'s seat, the points left in each hand, and the `score` that the winner gains.

    `places` has every seat, best first, and `winners` the winner's team. In a draw, `winner` is
    `None`, `winners` is empty and `score` is 0.
    """

    winner: int | None
    hand_points: tuple[int, ...]
    score: int
    places: tuple[int, ...]
    winners: tuple[int, ...]
