"""Running a command in a real pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.support import PACKAGE

needs_a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

COLOR = re.compile(r"\x1b\[[0-9;]*m")
# -S hides every installed package, and so Rich.
PLAIN_INSTALL = [sys.executable, "-S", "-m", "unoadventure"]


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self.keyboard, self.shown = process, keyboard, ""

    def read_until(self, pattern):
        start = len(self.shown)
        while not (found := re.search(pattern, COLOR.sub("", self.shown[start:]))):
            assert select.select([self.keyboard], [], [], 60)[0], self.shown
            self.shown += os.read(self.keyboard, 65536).decode(errors="replace")
        return found

    def type(self, line):
        os.write(self.keyboard, f"{line}\n".encode())

    def wait(self):
        with suppress(OSError):  # Linux reports a closed terminal as an error.
            while select.select([self.keyboard], [], [], 60)[0] and (
                data := os.read(self.keyboard, 65536)
            ):
                self.shown += data.decode(errors="replace")
        return self.process.wait(60)


def heed_all_signals():
    """A test run in the background, or under `nohup`, would pass on the signals that it ignores."""
    for each in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTERM):
        signal.signal(each, signal.SIG_DFL)


@contextmanager
def terminal(command, cwd, **variables):
    keyboard, device = os.openpty()
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    process = subprocess.Popen(
        command,
        stdin=device,
        stdout=device,
        stderr=device,
        cwd=cwd,
        env=inherited | {"TERM": "xterm-256color", "PYTHONPATH": str(PACKAGE.parent)} | variables,
        start_new_session=True,
        preexec_fn=heed_all_signals,
    )
    os.close(device)
    try:
        yield Terminal(process, keyboard)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait(60)
        os.close(keyboard)
