import io
from dataclasses import dataclass

import pytest

from unoadventure.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    def is_refusal(self, cause):
        """Bad input gets status 2 and one line on stderr, which names the cause."""
        return self.status == 2 and len(self.err.splitlines()) == 1 and cause in self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty directory, with `typed` as its input."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run
