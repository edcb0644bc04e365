"""Checking the arguments that this package's functions share, before any game is played."""

import secrets
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.bots import checked_bots, name_of, told_apart
from unoadventure._common.limits import MAX_PLAYERS, MIN_PLAYERS
from unoadventure.bots import Bot
from unoadventure.engine import Game, Rules

Bots = Iterable[Bot] | Mapping[str, Bot]


def bots_by_name(bots: Bots) -> dict[str, Bot]:
    checked = checked_bots(bots)
    names = list(bots) if isinstance(bots, Mapping) else told_apart([*map(name_of, checked)])
    for name in names:
        if not isinstance(name, str):
            raise UnoException(f"a bot's name must be a string, not {checks.quoted(name)}")
    return dict(zip(names, checked, strict=True))


def check_table(seats: int, rules: Rules) -> None:
    checks.integer("the number of bots", seats, MIN_PLAYERS, MAX_PLAYERS)
    Game(seats, rules)  # Refuse rules that cannot be dealt here, not in a worker.


def game_count(games: int) -> int:
    return checks.integer("the number of games", games, 1)


def game_numbers(games: int | range) -> range:
    if not isinstance(games, range):
        return range(game_count(games))
    if games:
        checks.integer("a game's number", min(games[0], games[-1]), 0)
    return games


def chosen_seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else checks.integer("seed", seed)


def check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        raise UnoException(
            f"{checks.quoted(executor)} is not a concurrent.futures.Executor"
            " (for Dask, pass client.get_executor())"
        )


def check_callbacks(**callbacks: object) -> None:
    for name, callback in callbacks.items():
        if callback is not None and not callable(callback):
            raise UnoException(f"{name} must be a function, not {checks.quoted(callback)}")
