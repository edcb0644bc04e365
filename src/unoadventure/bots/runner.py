"""Letting bots play a game, and blaming the right one when it goes wrong."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.bots import bots_in, located, name_of, rng_from
from unoadventure._common.limits import MAX_MOVES
from unoadventure.engine import Game, IllegalMoveError, Match, Move, NotationError, Outcome, View

Bot = Callable[[View, Random], Move]


def play(
    game: Game | Match,
    bots: Iterable[Bot] | Mapping[str, Bot],
    *,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
) -> Outcome | None:
    """Let the bots play the game, or a match's current round, to its end. Return the outcome.

    `bots` has one for each seat, in order: a list, or a dict from name to bot. Return `None` if the
    game is still going after `max_moves`. `seed` is for the bots' randomness. If a bot fails, the
    error has the game up to then as `game`.
    """
    advance(game, bots, rng_from(seed), max_moves=max_moves)
    return _round_of(game).outcome


def advance(
    game: Game | Match,
    bots: Iterable[Bot | None] | Mapping[str, Bot | None],
    rng: Random,
    *,
    max_moves: int = MAX_MOVES,
) -> int:
    """Like `play`, but stop too when a seat whose bot is `None` is next to be asked.

    Return the number of moves made.
    """
    # Seats that are out of play keep their place.
    seats = len(game.scores if isinstance(game, Match) else game.view(None).hand_sizes)
    by_seat, game = bots_in(bots), _round_of(game)
    if len(by_seat) != seats:
        raise UnoException(f"a game with {seats} seats needs {seats} bots, not {len(by_seat)}")
    max_moves = checks.integer("max_moves", max_moves, 0)

    def failure(kind: type[UnoException], deed: str, **details: str) -> UnoException:
        name = list(bots)[seat] if isinstance(bots, Mapping) else name_of(bot)
        error = kind(f"{name} in seat {seat} {deed}. It was given {view!r}")
        vars(error).update(details, game=game)  # An exception is pickled with its attributes.
        return error

    for moves in range(max_moves):
        seat = game.next_to_ask
        bot = by_seat[seat]
        if bot is None or game.outcome is not None:
            return moves
        view = game.view(seat)
        try:
            move = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise failure(UnoException, f"raised {located(error)}") from error
        try:
            game.apply(move, seat=seat)
        except (IllegalMoveError, NotationError) as error:
            deed = f"made an illegal move: {error}"
            raise failure(IllegalMoveError, deed, reason=error.reason) from None
    return max_moves


def _round_of(game: Game | Match) -> Game:
    return game.game if isinstance(game, Match) else game
