"""A batch of games: the unit of work that is played here or sent to a worker."""

from dataclasses import dataclass

from unoadventure import UnoException
from unoadventure._common.callables import located
from unoadventure._common.limits import MAX_MOVES
from unoadventure._common.seeds import rng_from
from unoadventure.bots import Bot, advance
from unoadventure.engine import Game, IllegalMoveError, Rules


@dataclass(frozen=True)
class Batch:
    bots: tuple[Bot, ...]
    rules: Rules
    seed: int
    numbers: range


@dataclass
class Tally:
    wins: list[int]
    games: int = 0
    moves: int = 0

    def add(self, other: "Tally") -> None:
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        self.games += other.games
        self.moves += other.moves


def play_batch(batch: Batch) -> Tally:
    """Play the games. Each depends only on the seed and its number, not on where it is played."""
    players = len(batch.bots)
    tally = Tally(wins=[0] * players, games=len(batch.numbers))
    for number in batch.numbers:
        seed, shift = (batch.seed << 64) + number, number % players
        seated = batch.bots[shift:] + batch.bots[:shift]
        game = Game(players, batch.rules, seed=seed)
        try:
            tally.moves += advance(game, seated, rng_from(seed), max_moves=MAX_MOVES)
        except Exception as error:
            # Always one of our errors: a user's class might not survive the way back.
            where = f"in game {number} of seed {batch.seed}"
            if type(error) in (UnoException, IllegalMoveError):
                raise type(error)(f"{where}, {error}") from error
            raise UnoException(f"{where}, a card's effect raised {located(error)}") from error
        if game.outcome is not None and game.outcome.winner is not None:
            tally.wins[(game.outcome.winner + shift) % players] += 1
    return tally
