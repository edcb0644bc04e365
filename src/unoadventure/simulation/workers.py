"""Playing batches on an executor."""

import pickle
import uuid
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future
from dataclasses import replace

from unoadventure import UnoException
from unoadventure._common.callables import name_of
from unoadventure.simulation.batches import Batch, Tally, play_batch

# Enough to keep a cluster busy, whose size an Executor does not tell; and a bound on memory.
MAX_PENDING = 256

_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)


def play_on(executor: Executor, batches: Iterator[Batch]) -> Generator[Tally, None, None]:
    """Yield each batch's tally. Closing this cancels the batches that have not started."""
    first = next(batches)
    pending: deque[Future[Tally]] = deque()
    try:
        # An empty batch goes ahead alone, so that a bot which cannot travel fails only once.
        _submit(executor, replace(first, numbers=range(0))).result()
        pending.append(_submit(executor, first))
        for batch in batches:
            if len(pending) == MAX_PENDING:
                yield pending.popleft().result()
            pending.append(_submit(executor, batch))
        while pending:
            yield pending.popleft().result()
    except UnoException:
        raise
    except Exception as error:
        raise UnoException(_explain(error, first)) from error
    finally:
        for future in pending:
            future.cancel()


def _submit(executor: Executor, batch: Batch) -> Future[Tally]:
    # Dask takes equal submissions for one task, even a cancelled one, so no two may be equal.
    return executor.submit(_work, batch, uuid.uuid4().hex)


def _work(batch: Batch, _unique: str) -> Tally:
    return play_batch(batch)


def _explain(error: Exception, batch: Batch) -> str:
    """Find what could not be sent. Not checked in advance: threads and Dask accept lambdas."""
    parts: list[tuple[str, object]] = [(f"the bot {name_of(bot)}", bot) for bot in batch.bots]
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
