"""The three ways to run games: for a report, for a ranking, and for the games themselves."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations

from unoadventure._common import checks
from unoadventure.engine import Game, Rules
from unoadventure.simulation import arguments
from unoadventure.simulation.arguments import Bots
from unoadventure.simulation.batches import Batch, Tally
from unoadventure.simulation.report import Report, report_of
from unoadventure.simulation.standings import Standings, standings_of
from unoadventure.simulation.workers import tallies_of


def simulate(
    bots: Bots,
    games: int,
    *,
    rules: Rules = Rules(),
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> Report:
    """Play that many games between 2 to 15 bots, with the seats rotating, and report on them.

    The same `seed` gives the same report with any `executor` or none. `progress` is called from
    time to time with the number of games done, and `on_game` with each game, in order.
    """
    named = arguments.bots_by_name(bots)
    arguments.check_table(len(named), rules)
    numbers, seed = range(arguments.game_count(games)), arguments.chosen_seed(seed)
    work = [Batch(named, rules, seed, numbers, keeps_games=on_game is not None)]
    (total,) = _totals(work, executor, progress, on_game)
    return report_of(total, seed)


def tournament(
    bots: Bots,
    games: int,
    *,
    rules: Rules = Rules(),
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> Standings:
    """Have every pair of bots play that many two-seat games, and rate the bots.

    The other arguments are those of `simulate`.
    """
    named = arguments.bots_by_name(bots)
    checks.integer("the number of bots", len(named), 2)
    arguments.check_table(2, rules)
    games, seed = arguments.game_count(games), arguments.chosen_seed(seed)
    # Each pair gets deals of its own, as the intervals take the games to be independent.
    work = [
        Batch(dict(pair), rules, seed, range(n * games, (n + 1) * games), on_game is not None)
        for n, pair in enumerate(combinations(named.items(), 2))
    ]
    return standings_of(tuple(named), _totals(work, executor, progress, on_game), seed)


def played_games(
    bots: Bots,
    games: int | range,
    *,
    rules: Rules = Rules(),
    seed: int | None = None,
    executor: Executor | None = None,
) -> Generator[Game, None, None]:
    """Yield the very games that `simulate` counts: that many, or those in a range of numbers.

    A game's `meta` has its "number", and the names of its "bots" by seat.
    """
    named = arguments.bots_by_name(bots)
    arguments.check_table(len(named), rules)
    arguments.check_executor(executor)
    numbers, seed = arguments.game_numbers(games), arguments.chosen_seed(seed)
    batch = Batch(named, rules, seed, numbers, keeps_games=True)
    if executor is None:
        return (game for game, _ in batch.games())
    return (game for tally in tallies_of([batch], executor) for game in tally.kept_games)


def _totals(
    work: Sequence[Batch],
    executor: Executor | None,
    progress: Callable[[int], object] | None,
    on_game: Callable[[Game], object] | None,
) -> list[Tally]:
    """Play the batches, and return the tally of each."""
    arguments.check_executor(executor)
    arguments.check_callbacks(progress=progress, on_game=on_game)
    totals = {tuple(batch.bots): Tally(tuple(batch.bots)) for batch in work}
    done = 0
    with closing(tallies_of(work, executor)) as tallies:
        for tally in tallies:
            totals[tally.names].add(tally)
            done += tally.games
            if on_game is not None:
                for game in tally.kept_games:
                    on_game(game)
            if progress is not None:
                progress(done)
    return list(totals.values())
