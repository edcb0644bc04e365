"""The result of a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from unoadventure._common.text import aligned
from unoadventure.simulation.batches import Tally
from unoadventure.simulation.estimates import bradley_terry


@dataclass(frozen=True, kw_only=True)
class Standings:
    """How the bots did. Each tuple is in the order of the bots, and `games` is for one pair.

    `wins[a][b]` is how often bot `a` beat bot `b`. The `ratings` are Bradley-Terry's, on the Elo
    scale with a mean of 0, and have 95% `intervals`. `unfinished` counts all the games that nobody
    won. Printed, this is the ranking and the cross table.
    """

    games: int
    seed: int
    names: tuple[str, ...]
    wins: tuple[tuple[int, ...], ...]
    ratings: tuple[float, ...]
    intervals: tuple[tuple[float, float], ...]
    unfinished: int

    def __str__(self) -> str:
        return "\n\n".join(map("\n".join, self.sections()))

    def sections(self) -> list[list[str]]:
        """Return the lines of the ranking, of the cross table, and of the summary."""
        # Rounded, so that bots with equal results keep their order.
        ranked = sorted(range(len(self.names)), key=lambda bot: -round(self.ratings[bot], 6))
        names = [f"{place}. {self.names[bot]}" for place, bot in enumerate(ranked, start=1)]
        intervals = [self.intervals[bot] for bot in ranked]
        ranking = [
            ["bot", *names],
            ["rating", *(f"{self.ratings[bot]:+z.0f}" for bot in ranked)],
            ["95% interval", *(f"{low:+z.0f} to {high:+z.0f}" for low, high in intervals)],
        ]
        cross_table = [["wins against", *names]] + [
            [f"{place}.", *("-" if a == b else f"{self.wins[a][b]:,}" for a in ranked)]
            for place, b in enumerate(ranked, start=1)
        ]
        summary = (
            f"games for each pair: {self.games:,}, unfinished: {self.unfinished:,},"
            f" seed: {self.seed}"
        )
        return [aligned(ranking), aligned(cross_table), [summary]]


def standings_of(names: tuple[str, ...], pairs: Sequence[Tally], seed: int) -> Standings:
    won = {(a, b): pair.wins[a] for pair in pairs for a, b in permutations(pair.names)}
    wins = tuple(tuple(won.get((a, b), 0) for b in names) for a in names)
    ratings, intervals = bradley_terry(wins)
    return Standings(
        games=pairs[0].games,
        seed=seed,
        names=names,
        wins=wins,
        ratings=tuple(ratings),
        intervals=tuple(intervals),
        unfinished=sum(pair.unfinished for pair in pairs),
    )
