"""Letting bots play a game, and blaming the right one when it goes wrong."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.callables import checked_bots, located, name_of
from unoadventure._common.limits import MAX_MOVES
from unoadventure._common.seeds import rng_from
from unoadventure.engine import Game, IllegalMoveError, Move, NotationError, Outcome, View

Bot = Callable[[View, Random], Move]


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
    advance(game, bots, rng_from(seed), max_moves=checks.integer("max_moves", max_moves, 0))
    return game.outcome


def advance(
    game: Game, bots: Sequence[Bot | None], rng: Random, *, max_moves: int = MAX_MOVES
) -> int:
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


def _blame(bot: Bot, view: View, deed: str) -> str:
    return f"{name_of(bot)} in seat {view.seat} {deed}. It was given {view!r}"
