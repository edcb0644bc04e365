"""Letting bots play a game, and blaming the right one when it goes wrong."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.bots import checked_bots, located, name_of, rng_from
from unoadventure._common.limits import MAX_MOVES
from unoadventure.engine import Game, IllegalMoveError, Move, NotationError, Outcome, View

Bot = Callable[[View, Random], Move]


def play(
    game: Game,
    bots: Iterable[Bot] | Mapping[str, Bot],
    *,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
) -> Outcome | None:
    """Let the bots play the game to its end, and return its outcome.

    `bots` has one for each seat, in order: a list, or a dict from name to bot. Return `None` if the
    game is still going after `max_moves`. `seed` is for the bots' randomness. If a bot fails, the
    error has the game up to then as `game`.
    """
    checked = checked_bots(bots)
    seated = bots if isinstance(bots, Mapping) else checked
    advance(game, seated, rng_from(seed), max_moves=max_moves)
    return game.outcome


def advance(
    game: Game,
    bots: Sequence[Bot | None] | Mapping[str, Bot | None],
    rng: Random,
    *,
    max_moves: int = MAX_MOVES,
) -> int:
    """Like `play`, but stop too when a seat whose bot is `None` is next to be asked.

    Return the number of moves made.
    """
    by_seat = _one_for_each_seat(game, bots)
    checks.rng(rng)
    max_moves = checks.integer("max_moves", max_moves, 0)

    def failure(kind: type[UnoException], deed: str) -> UnoException:
        name = list(bots)[seat] if isinstance(bots, Mapping) else name_of(bot)
        error = kind(f"{name} in seat {seat} {deed}. It was given {view!r}")
        vars(error)["game"] = game  # An exception is pickled with its attributes.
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
            raise failure(IllegalMoveError, f"made an illegal move: {error}") from None
    return max_moves


def _one_for_each_seat(
    game: Game, bots: Sequence[Bot | None] | Mapping[str, Bot | None]
) -> Sequence[Bot | None]:
    if not isinstance(game, Game):
        raise UnoException(f"bots need a Game to play, not {checks.quoted(game)}")
    if isinstance(bots, dict):  # The usual cases come first, as the last one's checks are slow.
        bots = list(bots.values())
    elif not isinstance(bots, (list, tuple)):
        if isinstance(bots, str) or not isinstance(bots, Iterable):
            raise UnoException(f"bots must be a list of bots, not {checks.quoted(bots)}")
        bots = list(bots.values() if isinstance(bots, Mapping) else bots)
    seats = len(game.view(game.turn).hand_sizes)  # Those that are out of play keep their place.
    if len(bots) != seats:
        raise UnoException(f"the game has {seats} seats, so it needs {seats} bots, not {len(bots)}")
    return bots
