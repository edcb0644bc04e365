import json
import os
import subprocess
import time

import pytest

from tests.checker.helpers import Change, planted, sampling, wait_for, write
from tests.support import COMMAND, ROOT, run_python
from unoadventure.checker import PARTS, Report, Result
from unoadventure.cli import main
from unoadventure.cli.commands import check as command

TWO_JOKERS_ONLY = Change("CreateDeck", "(0, 4, 8)", "(0, 4)")
LAST_DRAWN = Change("DrawCard", "deck.pop(0)", "deck.pop()")
ROW_TOO_MANY = Change("ShuffleDeck", "(len(self.deck) + 4) // 5", "len(self.deck) // 5 + 1")
OTHER_ORDER = Change("CreateDeck", "(0, 4, 8)", "(8, 4, 0)")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with sampling():
        yield


@pytest.mark.slow
def test_the_readmes_example(tmp_path, capsys):
    planted(
        "python",
        tmp_path / "my-uno",
        ROW_TOO_MANY,
        Change("", "self.hand.append(deck.pop(0))", "deck and self.hand.append(deck.pop(0))"),
    )
    with sampling("ShuffleDeck", "PlayGame"):
        assert main(["check", "my-uno"]) == 1
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shown = readme.split("$ unoadventure check my-uno\n...\n")[1].split("```")[0]
    assert capsys.readouterr().out.endswith(shown)


def test_a_reports_text_is_what_the_command_prints(capsys, monkeypatch):
    results = [
        Result("Play", "wrong", detail="Call\nGot"),
        Result("PlayGame", "waiting", [], "Fix it."),
    ]
    report = Report("Zoé", "C#", None, results, ["A note."])
    monkeypatch.setattr(command, "check", lambda *_, **__: report)
    assert main(["check", "Zoé"]) == 1
    printed = capsys.readouterr().out
    assert printed == f"{report}\n"
    assert printed.splitlines() == [
        "wrong    Play",
        "           Call",
        "           Got",
        "waiting  PlayGame: Fix it.",
        "",
        "Note: A note.",
        "",
        '"waiting" does not pass: it uses a broken part, so we cannot tell yet.',
        "",
        "Zoé  C#  1 wrong, 1 waiting",
        "0 of 28 parts pass",
    ]


@pytest.mark.slow
def test_json_has_an_object_for_each_path_and_differing_passes(tmp_path, capsys):
    planted("python", tmp_path / "alice", OTHER_ORDER)
    assert main(["check", "alice", "--json"]) == 0
    (report,) = json.loads(capsys.readouterr().out)
    results = report.pop("results")
    assert report.pop("notes")[0].startswith("On an empty deck, DrawCard raises IndexError")
    assert report == {
        "path": "alice",
        "language": "Python",
        "error": None,
        "graded": True,
        "score": 28,
        "passed": True,
    }
    assert [result["part"] for result in results] == list(PARTS)
    assert results[0] == {"part": "ColorEnum", "verdict": "ok", "rulings": [], "detail": ""}
    assert results[PARTS.index("CreateDeck")]["rulings"] == ["R10"]


@pytest.mark.slow
def test_several_paths_get_a_line_each_and_a_bad_one_costs_only_its_own(tmp_path, capsys):
    planted("python", tmp_path / "alice", TWO_JOKERS_ONLY)
    planted("python", tmp_path / "charlie", LAST_DRAWN)
    assert main(["check", "alice", "bob\x1b", "ch*", "--jobs", "3"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "alice    Python  27 ok, 1 wrong",
        r"bob\x1b          not checked: there is no such folder",
        "charlie  Python  27 ok, 1 wrong",
    ]


def test_with_nothing_to_check_the_status_is_2_and_the_cause_is_on_stderr(capsys):
    assert main(["check", "nowhere"]) == 2
    assert capsys.readouterr() == ("", "unoadventure: error: nowhere: there is no such folder\n")


@pytest.mark.slow
def test_an_endless_loop_ends_when_the_check_is_killed(tmp_path):
    """The loop cannot outlast the time limit, so this waits for its marks to stop."""
    marks = tmp_path / "marks"
    loop = f"while True: threading.Event().wait(0.05); open({str(marks)!r}, 'a').write('.')"
    write(tmp_path, {"uno.py": f"import threading\nclass Card:\n  def __init__(*_):\n    {loop}"})
    environment = os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(tmp_path))
    with subprocess.Popen([*COMMAND, "check", "uno.py"], env=environment) as checking:
        try:
            wait_for(marks)
        finally:
            checking.kill()
    sizes = [-1]
    while sizes[-1] != (size := marks.stat().st_size):
        assert len(sizes) < 20
        sizes.append(size)
        time.sleep(0.5)


@pytest.mark.parametrize("words", [["demo"], ["check", "nowhere"]])
@pytest.mark.slow
def test_the_ports_commands_load_neither_the_engine_nor_the_bots(words):
    code = f"import sys; from unoadventure.cli import main; main({words}); print(*sys.modules)"
    loaded = run_python(code).stdout.splitlines()[-1].split()
    assert f"unoadventure.cli.commands.{words[0]}" in loaded
    assert {"unoadventure.engine", "unoadventure.bots"}.isdisjoint(loaded)
