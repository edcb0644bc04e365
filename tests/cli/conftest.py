import io
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from unoadventure.cli import main
from unoadventure.engine import Match, load_record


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


class Keyboard(io.StringIO):
    """Input that passes for a terminal's, and is echoed as one would."""

    def isatty(self):
        return True

    def readline(self):
        line = super().readline()
        print(line, end="")
        return line


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty directory, with `typed` as its input.

    It runs between pipes or, given `columns`, at a terminal of 24 lines without colour.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("unoadventure.cli.playing.narrator.sleep", lambda seconds: None)

    def run(*arguments, typed=(), columns=None):
        text = "".join(f"{line}\n" for line in typed)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Keyboard(text) if columns else io.StringIO(text))
            patch.setenv("COLUMNS", str(columns or 80))
            if columns:
                patch.setattr(sys.stdout, "isatty", lambda: True)
                for name, value in {"LINES": "24", "TERM": "xterm", "NO_COLOR": "1"}.items():
                    patch.setenv(name, value)
            status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def resume(run):
    """Play on against first_bots; return the output, and the record as it was left."""

    def resume(record, *typed, options=(), columns=None):
        game = record.game if isinstance(record, Match) else record
        record.meta.setdefault("opponents", ["first"] * (len(game.hands) - 1))
        end = Path("end.json")
        end.unlink(missing_ok=True)
        Path("start.json").write_text(record.to_json())
        typed = [*typed, "save end.json"]
        result = run("play", "--resume", "start.json", *options, typed=typed, columns=columns)
        assert (result.status, result.err) == (0, "")
        return result.out, load_record(end.read_bytes()) if end.exists() else None

    return resume
