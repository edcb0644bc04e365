"""The result of a simulation."""

import math
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, kw_only=True)
class Report:
    """How the bots did. `wins`, `win_rates` and `intervals` are in the order of the bots.

    `intervals` are 95% Wilson intervals. `unfinished` counts the games that nobody won, and
    `seed` repeats the simulation. Printed, a report is a small table.
    """

    games: int
    seed: int
    wins: tuple[int, ...]
    win_rates: tuple[float, ...]
    intervals: tuple[tuple[float, float], ...]
    mean_moves: float
    unfinished: int
    # Labels for the table, and no part of the result.
    _labels: InitVar[Sequence[str]] = ()

    def __post_init__(self, _labels: Sequence[str]) -> None:
        object.__setattr__(self, "_labels", tuple(_labels))

    def __str__(self) -> str:
        numbered = [f"bot {number}" for number in range(len(self.wins))]
        return "\n".join([*table_of(self, vars(self)["_labels"] or numbered), summary_of(self)])


def table_of(report: Report, names: Sequence[str]) -> list[str]:
    """Return a heading and a row for each bot, all of one width."""
    names = [name if name.isprintable() else ascii(name) for name in names]
    width = max(map(len, ["bot", *names]))
    rows = [f"{'bot':<{width}}  {'wins':>9}  {'win rate':>8}  {'95% interval':>16}"]
    for name, wins, rate, (low, high) in zip(
        names, report.wins, report.win_rates, report.intervals, strict=True
    ):
        rows.append(f"{name:<{width}}  {wins:>9,}  {rate:>8.1%}  {f'{low:.1%} to {high:.1%}':>16}")
    return rows


def summary_of(report: Report) -> str:
    return (
        f"games: {report.games:,}, unfinished: {report.unfinished:,},"
        f" moves a game: {report.mean_moves:.1f}, seed: {report.seed}"
    )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    centre = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (centre - spread) / (games + _Z**2), (centre + spread) / (games + _Z**2)
    # Exact at the two ends, which rounding might otherwise leave outside the interval.
    return 0.0 if wins == 0 else low, 1.0 if wins == games else high
