"""Playing games in batches, here or on an executor's workers, and tallying them."""

import pickle
import uuid
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from dataclasses import dataclass, field, replace
from random import Random

from unoadventure import UnoException
from unoadventure._common.bots import located, rng_from
from unoadventure.bots import Bot, advance
from unoadventure.engine import Game, IllegalMoveError, Rules

# Batches large enough to be worth sending, but in a short run still enough of them to share out.
_MIN_BATCHES = 32
_MAX_SIZE = 500
_MAX_SIZE_WITH_GAMES = 8  # Whole games take memory while they wait to be read.

# Enough to keep a cluster busy, whose size an Executor does not tell; and a bound on memory.
_MAX_PENDING = 256
_MAX_PENDING_WITH_GAMES = 32

_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)

# The attribute under which an error carries the games of its batch that came before it.
_TALLY_SO_FAR = "tally_so_far"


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
                vars(error)[_TALLY_SO_FAR] = tally
            raise
        return tally

    def games(self) -> Iterator[tuple[Game, int]]:
        """Play the games one at a time, and yield each with the number of its moves."""
        for number in self.numbers:
            seed, seated = (self.seed << 64) + number, self._seating(number)
            game = Game(len(seated), self.rules, seed=seed)
            game.meta = {"number": number, "bots": list(seated)}
            try:
                moves = advance(game, seated, rng_from(seed))
            except Exception as error:
                raise self._failure(error, game) from error
            yield game, moves

    def _seating(self, number: int) -> dict[str, Bot]:
        """All move round by one seat a game. Once each has started, a new order is drawn.

        It matters who sits next to whom, so a fixed order would favour a place in the list.
        """
        bots = list(self.bots.items())
        rotation, shift = divmod(number, len(bots))
        if len(bots) > 2:
            rng, count = Random(f"seats {self.seed} {rotation}"), self.rules.teams or 1
            teams = [bots[team::count] for team in range(count)]
            for team in teams:
                rng.shuffle(team)
            rng.shuffle(teams)
            bots = [bot for one_of_each in zip(*teams, strict=True) for bot in one_of_each]
        return dict(bots[shift:] + bots[:shift])

    def _failure(self, error: Exception, game: Game) -> UnoException:
        """Return one of our own errors: a user's class might not survive the way back."""
        where = f"in game {game.meta['number']} of seed {self.seed}"
        failure: UnoException
        if type(error) is IllegalMoveError:
            failure = IllegalMoveError(f"{where}, {error}")
            failure.reason = error.reason
        elif type(error) is UnoException:
            failure = UnoException(f"{where}, {error}")
        else:
            failure = UnoException(f"{where}, a card's effect raised {located(error)}")
        vars(failure)["game"] = game
        return failure


def tallies_of(work: Sequence[Batch], executor: Executor | None) -> Generator[Tally, None, None]:
    """Split the work and yield each part's tally, in order. Closing this cancels the rest."""
    try:
        if executor is None:
            yield from (part.play() for batch in work for part in batch.split())
        else:
            yield from _play_on(executor, work)
    except UnoException as error:
        if _TALLY_SO_FAR in vars(error):
            yield vars(error).pop(_TALLY_SO_FAR)
        raise


def _play_on(executor: Executor, work: Sequence[Batch]) -> Generator[Tally, None, None]:
    every_bot = {name: bot for batch in work for name, bot in batch.bots.items()}
    trial = replace(work[0], bots=every_bot, numbers=range(0))
    most_pending = _MAX_PENDING_WITH_GAMES if trial.keeps_games else _MAX_PENDING
    pending: deque[Future[Tally]] = deque()
    try:
        # An empty batch goes ahead alone, so that a bot which cannot travel fails only once.
        _result_of(_submit(executor, trial))
        for part in (part for batch in work for part in batch.split()):
            if len(pending) == most_pending:
                yield _result_of(pending.popleft())
            pending.append(_submit(executor, part))
        while pending:
            yield _result_of(pending.popleft())
    except UnoException:
        raise
    except Exception as error:
        raise UnoException(_explain(error, trial)) from error
    finally:
        for future in pending:
            future.cancel()


def _submit(executor: Executor, batch: Batch) -> Future[Tally]:
    # Dask takes equal submissions for one task, even a cancelled one, so no two may be equal.
    return executor.submit(_work, batch, uuid.uuid4().hex)


def _work(batch: Batch, _unique: str) -> Tally:
    return batch.play()


def _result_of(future: Future[Tally]) -> Tally:
    while not future.done():
        wait([future], timeout=0.1)  # On Windows, Ctrl-C cannot interrupt a wait without an end.
    return future.result()


def _explain(error: Exception, batch: Batch) -> str:
    """Find what could not be sent. Not checked in advance: threads and Dask accept lambdas."""
    parts: list[tuple[str, object]] = [(f"the bot {name}", bot) for name, bot in batch.bots.items()]
    parts.append(("a card's effect in the rules", batch.rules))
    for name, part in parts if isinstance(error, _PICKLING_ERRORS) else []:
        try:
            pickle.dumps(part)
        except Exception as cause:
            return (
                f"{name} cannot be sent to a worker, as it does not pickle ({cause}):"
                " write it with def, at the top level of a module"
            )
    return (
        f"the games could not be sent to a worker, or the worker failed ({error!r}):"
        " check that the executor is running and that its workers can import every bot"
    )
