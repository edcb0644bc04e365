"""A driver in a process of its own, which takes a case a line and answers in JSON.

It says that it is `ready`, and answers the greeting with a `problem` or a `Survey`. A reply is the
position after the call, or a `problem` whose `kind` is "refused" (a `UnoException`), "unwritten",
"crashed" or "stopped"; a driver that runs out of time says "late", and ends. It tells which parts
a call runs: before the reply, in lines of `uses`, or once for all, in the survey.

A reply may also have what was `returned`, the `counts` of players whose NbCards is stale, the name
of an `absent` member, or that of one whose list is `shared` by two players or two games.
"""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.parts import Case, Reply
from unoadventure.checker.solutions import MachineFault

MEMORY = 1 << 30
_SECONDS_FOR_A_CALL = 1.25
_SECONDS_FOR_A_SECOND_TRY = 3
_SECONDS_AFTER_MANY_HANGS, _MANY_HANGS = 0.6, 4
_SECONDS_TO_START, _SECONDS_TO_LOAD = 60, 20
_SECONDS_OF_GRACE = 3  # A driver times itself. This is for one that is too stuck to say so.
_MARK = b"@uno "
_LONGEST_LINE = 1 << 20


@dataclass(frozen=True)
class Survey:
    """What a driver sees in a solution without running a case."""

    unwritten: dict[str, str]  # The parts that are "absent" or "empty".
    bases: dict[str, list[str]]  # What each class inherits from.
    members: dict[str, dict[str, list[str]]]  # By class and name, the C# declarations.
    reaches: dict[str, list[str]] = field(default_factory=dict)  # The parts that each may call.
    is_csharp: bool = False
    has_loose_colors: bool = False  # They are globals, with no `ColorEnum` around them.
    crash: str = ""  # What went wrong in a statement outside the methods, as it was loaded.


class Solution:
    """A running solution. It is started again after a call that ends it."""

    survey: Survey

    def __init__(
        self,
        command: Sequence[str],
        scratch: Path,
        greeting: Mapping[str, object],
        environment: Mapping[str, str],
    ) -> None:
        self._command, self._scratch, self._environment = command, scratch, environment
        self._repaired: list[str] = []
        self._greeting = {**greeting, "repaired": self._repaired}
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        self._hangs = 0

    def __enter__(self) -> Self:
        try:
            self._start()
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def perform(self, case: Case) -> tuple[Reply, set[str]]:
        """Return what came of the case, and the parts that may have run."""
        seconds = _SECONDS_FOR_A_CALL if self._hangs < _MANY_HANGS else _SECONDS_AFTER_MANY_HANGS
        reply, used = self._ask(case, seconds)
        if "is_late" in reply and not self._hangs:
            # On a busy machine, a sound solution can be late once.
            reply, used = self._ask(case, _SECONDS_FOR_A_SECOND_TRY)
        self._hangs += "is_late" in reply
        return reply, used.union(self.survey.reaches.get(case["part"], ()))

    def repair(self, card_class: str) -> None:
        """From now on, give each new card of this class the fields that the spec demands."""
        self._repaired.append(card_class)
        self._stop()

    def _start(self) -> None:
        (self._scratch / "work").mkdir(exist_ok=True)
        with open(self._scratch / "stderr", "wb") as errors:
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=self._scratch / "work",
                env=self._environment,
                # Out of Ctrl-C's reach, which would pass for a crash of the solution.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        self._answers = queue.SimpleQueue()
        arguments = (self._process.stdout, self._answers)
        threading.Thread(target=_listen, args=arguments, daemon=True).start()
        if "problem" in (answer := self._wait(_SECONDS_TO_START)[0]):
            program = Path(self._command[0]).name
            raise MachineFault(f"{program} does not start on this machine: it {answer['problem']}")
        if "problem" in (answer := self._ask(self._greeting, _SECONDS_TO_LOAD)[0]):
            raise UnoException(f"the solution cannot be loaded: it {printable(answer['problem'])}")
        self.survey = Survey(**answer)

    def _ask(self, request: Mapping[str, Any], seconds: float) -> tuple[Reply, set[str]]:
        if self._process is None:
            self._start()
        assert self._process is not None
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # If it has ended, the listener says so.
            self._process.stdin.write(json.dumps({**request, "seconds": seconds}).encode() + b"\n")
            self._process.stdin.flush()
        return self._wait(seconds + _SECONDS_OF_GRACE)

    def _wait(self, seconds: float) -> tuple[Reply, set[str]]:
        used = set()
        try:
            while (answer := self._answers.get(timeout=seconds)) and "uses" in answer:
                used.add(answer["uses"])
        except queue.Empty:
            answer = {"kind": "late"}
        if answer is None:
            answer = {"kind": "stopped", "problem": self._cause_of_death()}
        if answer.get("kind") == "late":
            problem = f"never ends, or not within the time limit{answer.get('place', '')}"
            answer = {"kind": "stopped", "problem": problem, "is_late": True}
        if answer.get("kind") == "stopped":
            self._stop()
        for key in answer.keys() & {"problem", "crash"}:
            answer[key] = without_scratch(answer[key], self._scratch)
        return answer, used

    def _cause_of_death(self) -> str:
        assert self._process is not None
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_OF_GRACE)
        if sys.platform != "win32" and self._process.returncode == -signal.SIGKILL:
            raise MachineFault("the system killed the check, perhaps for lack of memory")
        with open(self._scratch / "stderr", errors="replace") as errors:
            last_words = errors.read(2000).strip()
        if "Stack overflow" in last_words:
            method = re.search(r"at (?!System\.)([^\s(]+)", last_words)
            return "overflows the stack" + (f", in {method[1]}" if method else "")
        cause = f"ends the program, with status {self._process.returncode}"
        return cause + (f": {last_words.splitlines()[0]}" if last_words else "")

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # With any process that it started.
        process.kill()
        process.wait()
        assert process.stdin is not None
        with contextlib.suppress(OSError):
            process.stdin.close()


def without_scratch(message: str, scratch: Path) -> str:
    """Leave out what changes from run to run: the place of our copy, and addresses in memory."""
    place = r"[\\/]+".join(map(re.escape, re.split(r"[\\/]", str(scratch))))
    return re.sub(rf"{place}[\\/]*(source[\\/]+\w+|source|work)?[\\/]*| at 0x\w+", "", message)


def _listen(output: IO[bytes], answers: queue.SimpleQueue[Reply | None]) -> None:
    """Pass on the driver's lines, and drop whatever the solution managed to print among them."""
    with output:
        while line := output.readline(_LONGEST_LINE):
            if line.startswith(_MARK):
                with contextlib.suppress(ValueError):
                    answers.put(json.loads(line.removeprefix(_MARK)))
    answers.put(None)
