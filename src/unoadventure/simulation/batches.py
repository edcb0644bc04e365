"""A batch of games: the unit of work that is played here or sent to a worker."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from unoadventure import UnoException
from unoadventure._common.bots import located, rng_from
from unoadventure.bots import Bot, advance
from unoadventure.engine import Game, IllegalMoveError, Rules
from unoadventure.simulation.printing import seed_text

# Batches large enough to be worth sending, but in a short run still enough of them to share out.
_MIN_BATCHES = 32
_MAX_SIZE = 500
_MAX_SIZE_WITH_GAMES = 8  # Whole games take memory while they wait to be read.

# The attribute under which an error carries the games of its batch that came before it.
TALLY_SO_FAR = "_tally_so_far"


@dataclass
class Tally:
    """The totals of some games between these bots."""

    names: tuple[str, ...]
    games: int = 0
    moves: int = 0
    unfinished: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    scores: Counter[str] = field(default_factory=Counter)
    kept_games: list[Game] = field(default_factory=list)

    def count(self, game: Game, moves: int) -> None:
        self.games += 1
        self.moves += moves
        if game.outcome is None or not game.outcome.winners:
            self.unfinished += 1
            return
        for seat in game.outcome.winners:
            name = game.meta["bots"][seat]
            self.wins[name] += 1
            self.scores[name] += game.outcome.score

    def add(self, other: "Tally") -> None:
        """Add the other's totals, but not its games."""
        self.games += other.games
        self.moves += other.moves
        self.unfinished += other.unfinished
        self.wins.update(other.wins)
        self.scores.update(other.scores)


@dataclass(frozen=True)
class Batch:
    """Games to play. Each depends only on the seed and its number, not on where it is played."""

    bots: dict[str, Bot]
    rules: Rules
    seed: int
    numbers: range
    keeps_games: bool

    def split(self) -> Iterator["Batch"]:
        largest = _MAX_SIZE_WITH_GAMES if self.keeps_games else _MAX_SIZE
        # Sliced, since the `len` of a huge range overflows.
        size = max(1, len(self.numbers[: largest * _MIN_BATCHES]) // _MIN_BATCHES)
        rest = self.numbers
        while rest:
            yield replace(self, numbers=rest[:size])
            rest = rest[size:]

    def play(self) -> Tally:
        tally = Tally(tuple(self.bots))
        try:
            for game, moves in self.games():
                tally.count(game, moves)
                if self.keeps_games:
                    tally.kept_games.append(game)
        except UnoException as error:
            if tally.kept_games:
                vars(error)[TALLY_SO_FAR] = tally
            raise
        return tally

    def games(self) -> Iterator[tuple[Game, int]]:
        """Play the games one at a time, and yield each with the number of its moves."""
        # All move round by one seat a game, which keeps partners together.
        bots = list(self.bots.items())
        seatings = [dict(bots[shift:] + bots[:shift]) for shift in range(len(bots))]
        for number in self.numbers:
            seed, seated = (self.seed << 64) + number, seatings[number % len(bots)]
            game = Game(len(bots), self.rules, seed=seed)
            game.meta = {"number": number, "bots": list(seated)}
            try:
                moves = advance(game, seated, rng_from(seed))
            except Exception as error:
                raise self._failure(error, game) from error
            yield game, moves

    def _failure(self, error: Exception, game: Game) -> UnoException:
        """Return one of our own errors: a user's class might not survive the way back."""
        where = f"in game {game.meta['number']} of seed {seed_text(self.seed)}"
        if isinstance(error, UnoException) and type(error) in (UnoException, IllegalMoveError):
            failure = type(error)(f"{where}, {error}")
        else:
            failure = UnoException(f"{where}, a card's effect raised {located(error)}")
        vars(failure)["game"] = game
        return failure
