"""Letting bots play a game, and blaming the right one when it goes wrong."""

import inspect
import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from types import FunctionType

from unoadventure import UnoException
from unoadventure.engine import Game, IllegalMoveError, Move, NotationError, Outcome, View, checks

Bot = Callable[[View, Random], Move]

MAX_MOVES = 10_000


def play(
    game: Game, bots: Iterable[Bot], *, seed: int | None = None, max_moves: int = MAX_MOVES
) -> Outcome | None:
    """Let the bots, one for each seat, play the game to its end, and return its outcome.

    Return `None` if it is still going after `max_moves`. `seed` is for the bots' randomness.
    """
    if not isinstance(game, Game):
        raise UnoException(f"play needs a Game, not {checks.quoted(game)}")
    bots, seats = checked_bots(bots), len(game.view(0).hand_sizes)
    if len(bots) != seats:
        raise UnoException(f"the game has {seats} seats, so it needs {seats} bots, not {len(bots)}")
    play_out(game, bots, rng_from(seed), checks.integer("max_moves", max_moves, 0))
    return game.outcome


def play_out(game: Game, bots: Sequence[Bot | None], rng: Random, max_moves: int) -> int:
    """Play until the end, the limit, or a seat without a bot. Return how many moves that took."""
    for moves in range(max_moves):
        seat = game.next_to_ask
        bot = bots[seat]
        if bot is None or game.outcome is not None:
            return moves
        view = game.view(seat)
        try:
            move = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise UnoException(_blame(bot, view, f"raised {located(error)}")) from error
        try:
            game.apply(move, seat=seat)
        except (IllegalMoveError, NotationError) as error:
            raise IllegalMoveError(_blame(bot, view, f"made an illegal move: {error}")) from None
    return max_moves


def located(error: BaseException) -> str:
    """Describe an error with its place, for when no traceback will be shown."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}, in {place.name}"
    return f"{type(error).__name__}: {error} ({where})"


def _blame(bot: Bot, view: View, deed: str) -> str:
    return f"{name_of(bot)} in seat {view.seat} {deed}. It was given {view!r}"


def rng_from(seed: int | None) -> Random:
    if seed is None:
        return Random()
    seed = checks.integer("seed", seed)
    # Random drops the sign, so give the negative seeds the odd numbers.
    return Random(2 * seed if seed >= 0 else -2 * seed - 1)


def name_of(bot: object) -> str:
    if isinstance(bot, partial):
        return name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))


def checked_bots(bots: Iterable[Bot]) -> tuple[Bot, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise UnoException(f"bots must be a list of bots, not {checks.quoted(bots)}")
    checked = tuple(bots)
    for bot in checked:
        if not takes_two_arguments(bot):
            raise UnoException(
                f"{checks.quoted(bot)} is not a bot: a bot is a callable (view, rng) -> Move"
            )
    return checked


def takes_two_arguments(function: object) -> bool:
    if isinstance(function, FunctionType) and function.__code__.co_argcount == 2:
        return True  # The usual case, spared the slow look at its signature.
    if not callable(function) or isinstance(function, type):
        return False
    try:
        inspect.signature(function).bind("view", "rng")
    except TypeError:
        return False
    except ValueError:  # Compiled code may have no signature to look at.
        pass
    return True
