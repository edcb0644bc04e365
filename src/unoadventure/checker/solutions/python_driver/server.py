"""The process in which a Python solution runs. process.py describes the lines that it exchanges."""

import contextlib
import faulthandler
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from unoadventure.checker.parts import Reply
from unoadventure.checker.solutions.python_driver.classes import Classes, survey
from unoadventure.checker.solutions.python_driver.loading import Importer
from unoadventure.checker.solutions.python_driver.trial import perform
from unoadventure.checker.solutions.python_driver.watching import endless_loop

_TICK, _SECONDS_STUCK = 0.05, 10


class Server:
    """Loads a solution, and answers the checker on the streams that the process was given."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._request: dict[str, Any] | None = None  # The one being served.
        self._classes = Classes({})

    def serve(self) -> None:
        # At the usual interval, a loop that prints can shut the timing thread out for seconds.
        sys.setswitchinterval(0.00001)
        threading.Thread(target=self._time_calls, args=[time.sleep], daemon=True).start()
        self._say({"ready": True})
        for number, line in enumerate(self._requests):
            self._request = request = json.loads(line)
            if number == 0:
                answer = self._load(request)
            else:
                answer = perform(self._classes, request, lambda part: self._say({"uses": part}))
            self._request = None
            self._say(answer)
        os._exit(0)

    def _say(self, answer: Reply) -> None:
        try:
            self._answers.write(f"@uno {json.dumps(answer)}\n".encode())
            self._answers.flush()
        except OSError:
            os._exit(1)  # The checker is gone.

    def _time_calls(self, sleep: Callable[[float], None]) -> None:
        """Count ticks rather than read a clock, so that a busy machine does not use up the time."""
        # Windows gives an orphan no new parent, so there the time limit alone ends a loop.
        spent, checker = 0.0, None if sys.platform == "win32" else os.getppid()
        while checker is None or os.getppid() == checker:
            request, before = self._request, time.process_time()
            # If the checker is gone, this ends even a built-in that lets no thread run.
            faulthandler.dump_traceback_later(_SECONDS_STUCK, exit=True, file=2)
            sleep(_TICK)
            # One long call of a built-in can hold the interpreter for many ticks.
            spent += max(_TICK, time.process_time() - before)
            if request is None or request is not self._request:
                spent = 0
            elif spent > request["seconds"]:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                place = endless_loop(self._classes, frame, lambda: sleep(2 * _TICK))
                if request is self._request:  # It may have ended while we looked.
                    self._say({"kind": "late", "place": place})
                    break
        os._exit(1)

    def _load(self, greeting: dict[str, Any]) -> Reply:
        _limit_memory(greeting["memory"])
        _mute_showing_off()
        self._classes = Classes({}, greeting["folder"])
        try:
            importer = Importer(Path(greeting["folder"]), greeting["homes"], greeting["repaired"])
            found = importer.classes()
        except SyntaxError as error:
            place = self._classes.written_place(error.filename or "?", error.lineno)
            return {"problem": f"has a syntax error: {error.msg}{place}"}
        except BaseException as error:
            return self._classes.problem(error)
        self._classes = Classes(found, greeting["folder"])
        answer = survey(self._classes, found)
        answer["has_loose_colors"] = "ColorEnum" in found.keys() - greeting["homes"].keys()
        if importer.errors:
            answer["crash"] = self._classes.problem(importer.errors[0])["problem"]
        return answer


def _limit_memory(size: int) -> None:
    """Allow that much more than the interpreter starts with, where Linux can tell."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError, OSError), open("/proc/self/statm") as pages:
            size += int(pages.read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _mute_showing_off() -> None:
    """A pause costs no time, and clearing or measuring the screen works without one."""
    vars(time).update(sleep=lambda _: None)
    vars(os).update(system=lambda _: 0, get_terminal_size=lambda *_: os.terminal_size((80, 24)))
