import json

import pytest

from tests.checker.helpers import Change, planted
from tests.support import COMMAND, ROOT, run_process, run_python
from unoadventure.checker import PARTS
from unoadventure.cli import main

TWO_JOKERS_ONLY = Change("CreateDeck", "(0, 4, 8)", "(0, 4)")
LAST_DRAWN = Change("DrawCard", "deck.pop(0)", "deck.pop()")
ROW_TOO_MANY = Change("ShuffleDeck", "(len(self.deck) + 4) // 5", "len(self.deck) // 5 + 1")
OTHER_ORDER = Change("CreateDeck", "(0, 4, 8)", "(8, 4, 0)")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_readmes_example(tmp_path, capsys):
    planted("python", tmp_path / "my-uno", ROW_TOO_MANY)
    assert main(["check", "my-uno"]) == 1
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shown = readme.split("$ unoadventure check my-uno\n...\n")[1].split("```")[0]
    assert capsys.readouterr().out.endswith(shown)


def test_json_has_an_object_for_each_path_and_differing_passes(tmp_path, capsys):
    planted("python", tmp_path / "alice", OTHER_ORDER)
    assert main(["check", "alice", "--json"]) == 0
    (report,) = json.loads(capsys.readouterr().out)
    results = report.pop("results")
    assert report == {"path": "alice", "language": "Python", "error": None}
    assert [result["part"] for result in results] == list(PARTS)
    assert results[0] == {"part": "ColorEnum", "verdict": "ok", "rulings": [], "detail": ""}
    assert results[PARTS.index("CreateDeck")]["rulings"] == ["R10"]


def test_several_paths_get_a_line_each_and_a_bad_one_costs_only_its_own(tmp_path, capsys):
    planted("python", tmp_path / "alice", TWO_JOKERS_ONLY)
    planted("python", tmp_path / "charlie", LAST_DRAWN)
    assert main(["check", "alice", "bob\x1b", "charlie"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "alice    Python  27 ok, 1 wrong",
        r"bob\x1b          not checked: there is no such folder",
        "charlie  Python  21 ok, 1 wrong, 6 waiting",
    ]


def test_with_nothing_to_check_the_status_is_2_and_the_cause_is_on_stderr():
    result = run_process([*COMMAND, "check", "nowhere"])
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "unoadventure: error: nowhere: there is no such folder\n"


@pytest.mark.parametrize("words", [["demo"], ["check", "nowhere"]])
def test_the_ports_commands_load_neither_the_engine_nor_the_bots(words):
    code = f"import sys; from unoadventure.cli import main; main({words}); print(*sys.modules)"
    loaded = run_python(code).stdout.splitlines()[-1].split()
    assert f"unoadventure.cli.commands.{words[0]}" in loaded
    assert {"unoadventure.engine", "unoadventure.bots"}.isdisjoint(loaded)
