"""The processes behind `--jobs`, none of which outlives the command."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

_MAX_WORKERS_ON_WINDOWS = 61


class _Pool(ProcessPoolExecutor):
    """A pool that is stopped by ending its workers, and not by cancelling its tasks.

    Python 3.11 prints a traceback if a worker ends while the pool holds a cancelled task.
    """

    def submit(self, *arguments: Any, **options: Any) -> Future[Any]:
        future = super().submit(*arguments, **options)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def kill(self) -> None:
        for worker in list(self._processes.values()):
            worker.kill()
        # A worker may die halfway through sending a result. The pool would wait for the rest
        # until the pipe's last writer is closed, and it has no public way to close its own.
        self._result_queue._writer.close()  # type: ignore[attr-defined]


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Yield a pool of that many processes, or `None` if this one is enough."""
    if jobs == 1:
        yield None
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MAX_WORKERS_ON_WINDOWS)
    with _Pool(jobs, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:
            # Do not wait for the batches under way, which a slow bot could make long.
            pool.kill()
            raise


def _start_worker() -> None:
    # Ctrl-C and a closed terminal are for the parent, which stops us.
    for each in signal.Signals:
        if each.name in ("SIGINT", "SIGHUP"):
            signal.signal(each, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A parent that is killed outright has no chance to stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
