"""`simulate`: split the games into batches, have them played, and add up the results."""

import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.callables import checked_bots, name_of
from unoadventure._common.limits import MAX_PLAYERS, MIN_PLAYERS
from unoadventure.bots import Bot
from unoadventure.engine import Game, Rules
from unoadventure.engine.rules import CLASSIC
from unoadventure.simulation.batches import Batch, Tally, play_batch
from unoadventure.simulation.report import Report, wilson_interval
from unoadventure.simulation.workers import play_on

# Batches large enough to be worth sending, but in a short run still enough of them to share out.
_MAX_BATCH_SIZE = 500
_MIN_BATCHES = 32


def simulate(
    bots: Iterable[Bot],
    games: int,
    *,
    rules: Rules = CLASSIC,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play that many games between 2 to 10 bots, with the seats rotating, and report on them.

    The same `seed` gives the same report with any `executor` or none. `progress` is called from
    time to time with the number of games done.
    """
    bots = checked_bots(bots)
    checks.integer("the number of bots", len(bots), MIN_PLAYERS, MAX_PLAYERS)
    games = checks.integer("the number of games", games, 1)
    seed = secrets.randbits(32) if seed is None else checks.integer("seed", seed)
    if executor is not None and not isinstance(executor, Executor):
        raise UnoException(
            f"{checks.quoted(executor)} is not a concurrent.futures.Executor"
            " (for Dask, pass client.get_executor())"
        )
    if progress is not None and not callable(progress):
        raise UnoException(f"progress must be a function, not {checks.quoted(progress)}")
    Game(len(bots), rules)  # Refuse rules that cannot be dealt here, not in a worker.

    size = max(1, min(_MAX_BATCH_SIZE, games // _MIN_BATCHES))
    batches = (
        Batch(bots, rules, seed, range(start, min(start + size, games)))
        for start in range(0, games, size)
    )
    tallies = (play_batch(b) for b in batches) if executor is None else play_on(executor, batches)
    total = Tally(wins=[0] * len(bots))
    with closing(tallies):
        for tally in tallies:
            total.add(tally)
            if progress is not None:
                progress(total.games)

    return Report(
        games=games,
        seed=seed,
        wins=tuple(total.wins),
        win_rates=tuple(wins / games for wins in total.wins),
        intervals=tuple(wilson_interval(wins, games) for wins in total.wins),
        mean_moves=total.moves / games,
        unfinished=games - sum(total.wins),
        _labels=[name_of(bot) for bot in bots],
    )
