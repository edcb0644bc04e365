"""How a round ended."""

from dataclasses import dataclass, field

from unoadventure import UnoException


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The `winner`'s seat, the points left in each hand, and the `score` that the winner gains.

    In a draw, `winner` is `None` and `score` is 0. `places` has every seat, best first, and
    `winners` the winner's team. Two outcomes are equal whatever those two hold. Left out, they
    are those of a round in which each seat played for itself and stayed to the end.
    """

    winner: int | None
    hand_points: tuple[int, ...]
    score: int
    places: tuple[int, ...] = field(default=(), compare=False, repr=False)
    winners: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if not (self.places and self.winners and type(self.hand_points) is tuple):
            self._fill_in()

    def _fill_in(self) -> None:
        try:
            points, winner = tuple(self.hand_points), self.winner
            seats = range(len(points))
            places = tuple(self.places or sorted(seats, key=lambda s: (s != winner, points[s])))
            winners = tuple(self.winners or ([] if winner is None else [winner]))
        except TypeError:
            raise UnoException("hand_points, places and winners are lists of numbers") from None
        vars(self).update(hand_points=points, places=places, winners=winners)
