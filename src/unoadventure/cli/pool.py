"""The processes behind `--jobs`, none of which outlives the command.

A `ProcessPoolExecutor` waits for a bot that is stuck, and can hang if its workers are killed, since
they share one pipe. Here each worker has a pipe of its own, and a thread waits for its answer.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any

from unoadventure.cli.terminal.signals import (
    ctrl_c_put_off,
    raise_if_stopped,
    stopping_only_when_asked,
)

_SECONDS_TO_LEAVE = 2


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Yield a pool of that many processes, or `None` if this one is enough.

    An error or a Ctrl-C in the block kills them, whatever they are doing.
    """
    if jobs == 1:
        yield None
        return
    if multiprocessing.get_start_method() != "fork":
        # The first process also starts Python's resource tracker, which lets Ctrl-C through again.
        # A lock starts it too, so make one first.
        multiprocessing.Lock()
    with stopping_only_when_asked(), ExitStack() as stack:
        with ctrl_c_put_off():  # A worker that is still starting would print a traceback.
            started = [stack.enter_context(_Worker()) for _ in range(jobs)]
        pool = _Pool(started)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        yield pool


class _Worker:
    """A process that runs one task at a time."""

    def __init__(self) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=[far_end])
        self._is_ready = False
        with far_end:
            self._process.start()

    def __enter__(self) -> "_Worker":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None and self._is_ready:  # Let it close the files that a bot wrote.
                self._send(b"")
                self._process.join(_SECONDS_TO_LEAVE)
        finally:
            self._process.kill()
            self._process.join()

    def run(self, task: Callable[[], object]) -> object:
        raise_if_stopped()
        # Windows keeps the pipe of a worker open if it dies while starting, so a write could hang.
        self._is_ready = self._is_ready or self._receive()
        self._send(pickle.dumps(task))
        result, error = self._receive()
        if error is not None:
            raise error
        return result

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # If the process has ended, `_receive` says so.
            self._pipe.send_bytes(data)

    def _receive(self) -> Any:
        while not (ready := wait([self._pipe, self._process.sentinel], timeout=0.1)):
            raise_if_stopped()  # It reaches the main thread as the task's result.
        if self._pipe in ready:
            with suppress(EOFError, OSError):
                return self._pipe.recv()
        raise BrokenExecutor("a worker's process has ended")


class _Pool(ThreadPoolExecutor):
    """Threads that hand each task to a worker that is idle."""

    def __init__(self, workers: list[_Worker]) -> None:
        super().__init__(len(workers))
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in workers:
            self._idle.put(worker)

    def submit(self, fn: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        return super().submit(self._hand_over, partial(fn, *arguments, **options))

    def _hand_over(self, task: Callable[[], object]) -> object:
        worker = self._idle.get()
        try:
            return worker.run(task)
        finally:
            self._idle.put(worker)


def _serve(pipe: Connection) -> None:
    """In a worker: say that it is ready, then answer each task until an empty one comes."""
    # Ctrl-C and a closed terminal are for the parent, which stops us.
    for each in signal.Signals:
        if each.name in ("SIGINT", "SIGHUP"):
            signal.signal(each, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has gone.
        pipe.send(True)
        while task := pipe.recv_bytes():
            pipe.send(_answer_to(task))


def _answer_to(task: bytes) -> tuple[object, BaseException | None]:
    try:
        return pickle.loads(task)(), None
    except BaseException as error:
        return None, error


def _end_with_the_parent() -> None:
    """A parent that is killed outright has no chance to stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
