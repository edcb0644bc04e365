"""Having batches played, here or on an executor."""

import pickle
import uuid
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace

from unoadventure import UnoException
from unoadventure.simulation.batches import TALLY_SO_FAR, Batch, Tally

# Enough to keep a cluster busy, whose size an Executor does not tell; and a bound on memory.
_MAX_PENDING = 256
_MAX_PENDING_WITH_GAMES = 32

_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)


def tallies_of(work: Sequence[Batch], executor: Executor | None) -> Generator[Tally, None, None]:
    """Split the work and yield each part's tally, in order. Closing this cancels the rest."""
    try:
        if executor is None:
            yield from (part.play() for batch in work for part in batch.split())
        else:
            yield from _play_on(executor, work)
    except UnoException as error:
        if TALLY_SO_FAR in vars(error):
            yield vars(error).pop(TALLY_SO_FAR)
        raise


def _play_on(executor: Executor, work: Sequence[Batch]) -> Generator[Tally, None, None]:
    every_bot = {name: bot for batch in work for name, bot in batch.bots.items()}
    trial = replace(work[0], bots=every_bot, numbers=range(0))
    most_pending = _MAX_PENDING_WITH_GAMES if trial.keeps_games else _MAX_PENDING
    pending: deque[Future[Tally]] = deque()
    try:
        # An empty batch goes ahead alone, so that a bot which cannot travel fails only once.
        _submit(executor, trial).result()
        for part in (part for batch in work for part in batch.split()):
            if len(pending) == most_pending:
                yield pending.popleft().result()
            pending.append(_submit(executor, part))
        while pending:
            yield pending.popleft().result()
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
