"""The result of a simulation."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass

from unoadventure._common.text import aligned
from unoadventure.simulation.batches import Tally
from unoadventure.simulation.estimates import wilson_interval


@dataclass(frozen=True, kw_only=True)
class Report:
    """How the bots did. Each tuple is in the order of the bots.

    `intervals` are 95% Wilson intervals, and `mean_scores` the points won in an average game.
    `unfinished` counts the games that nobody won, and `seed` repeats the simulation. Printed, a
    report is a small table.
    """

    games: int
    seed: int
    wins: tuple[int, ...]
    win_rates: tuple[float, ...]
    intervals: tuple[tuple[float, float], ...]
    mean_moves: float
    unfinished: int
    mean_scores: tuple[float, ...]
    # Labels for the table, and no part of the result.
    _labels: InitVar[Sequence[str]] = ()

    def __post_init__(self, _labels: Sequence[str]) -> None:
        object.__setattr__(self, "_labels", tuple(_labels))

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        """Return the heading, a line for each bot, and the summary."""
        names = vars(self)["_labels"] or [f"bot {number}" for number in range(len(self.wins))]
        # Enough digits to show each interval's width: "100.0% to 100.0%" would claim to be sure.
        digits, narrowest = 1, min(high - low for low, high in self.intervals)
        while 0 < 100 * narrowest < 10**-digits:
            digits += 1
        intervals = [f"{low:.{digits}%} to {high:.{digits}%}" for low, high in self.intervals]
        columns = [
            ["bot", *names],
            ["wins", *(f"{wins:9,}" for wins in self.wins)],
            ["win rate", *(f"{rate:.{digits}%}" for rate in self.win_rates)],
            ["95% interval", *(text.rjust(16) for text in intervals)],
        ]
        summary = (
            f"games: {self.games:,}, unfinished: {self.unfinished:,},"
            f" moves a game: {self.mean_moves:.1f}, seed: {self.seed}"
        )
        return [*aligned(columns), summary]


def report_of(total: Tally, seed: int) -> Report:
    wins = tuple(total.wins[name] for name in total.names)
    return Report(
        games=total.games,
        seed=seed,
        wins=wins,
        win_rates=tuple(won / total.games for won in wins),
        intervals=tuple(wilson_interval(won, total.games) for won in wins),
        mean_moves=total.moves / total.games,
        unfinished=total.unfinished,
        mean_scores=tuple(total.scores[name] / total.games for name in total.names),
        _labels=total.names,
    )
