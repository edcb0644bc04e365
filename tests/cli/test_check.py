# ruff: noqa: E501
import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.checker.helpers import Change, planted, sampling, write
from tests.support import COMMAND, ROOT, require, run_python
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


@pytest.mark.usefixtures("_a_class")
def test_a_reports_text_is_what_the_command_prints(capsys):
    assert main(["check", "a/Zoé"]) == 0
    printed = capsys.readouterr().out
    assert printed == f"{REPORTS['a/Zoé']}\n"
    assert printed.endswith("ok       PlayGame\n\nNote: A note.\n\na/Zoé  C#  28 ok\n")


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
        "charlie  Python  21 ok, 1 wrong, 6 waiting",
    ]


def test_with_nothing_to_check_the_status_is_2_and_the_cause_is_on_stderr(capsys):
    assert main(["check", "nowhere"]) == 2
    assert capsys.readouterr() == ("", "unoadventure: error: nowhere: there is no such folder\n")


REPORTS = {
    "a/Zoé": Report("a/Zoé", "C#", None, [Result(part, "ok") for part in PARTS], ["A note."]),
    "b/Zoé": Report("b/Zoé", "Python", None, [Result(PARTS[0], "wrong", detail="<&>\nGot"), *(Result(part, "differs", ["R2"], "Here.") for part in PARTS[1:])]),
    "=1+1": Report("=1+1", "C#", "the solution does not compile:\n@A.cs(1,1): error CS1002"),
}  # fmt: skip
FILES = ["--csv", "grades.csv", "--feedback", "feedback", "--junit", "results.xml"]


def wait_for(file):
    deadline = time.monotonic() + 60
    while not file.exists():
        assert time.monotonic() < deadline, f"{file} never came"
        time.sleep(0.01)


@pytest.fixture
def _a_class(monkeypatch):
    """Checks are made up, and the path "stop" is where the teacher presses Ctrl-C."""

    def check(path, progress):
        if path == "stop":
            wait_for(Path("grades.csv"))
            raise KeyboardInterrupt
        return REPORTS[path]

    monkeypatch.setattr(command, "check", check)


def rows_of_the_sheet():
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.usefixtures("_a_class")
def test_a_class_gets_a_sheet_and_feedback_which_a_second_run_replaces():
    for jobs in "14":
        assert main(["check", *REPORTS, *FILES, "--jobs", jobs]) == 1
        heading, *rows = rows_of_the_sheet()
        assert heading == ["path", "language", "score", "error", *PARTS]
        assert rows[0] == ["a/Zoé", "C#", "28", "", *["ok"] * 28]
        assert rows[1] == ["b/Zoé", "Python", "27", "", "wrong", *["differs"] * 27]
        assert rows[2][:3] == ["'=1+1", "C#", "0"]
        assert rows[2][3].splitlines()[1] == "'@A.cs(1,1): error CS1002"
        feedback = {it.name: it.read_text(encoding="utf-8") for it in Path("feedback").iterdir()}
        assert feedback == {f"{it.replace('/', '-')}.txt": f"{REPORTS[it]}\n" for it in REPORTS}


@pytest.mark.usefixtures("_a_class")
def test_a_junit_reader_sees_a_suite_for_each_path_and_a_case_for_each_part():
    require("junitparser")
    from junitparser import JUnitXml

    main(["check", *REPORTS, *FILES])
    suites = list(JUnitXml.fromfile("results.xml"))
    counts = [(it.name, it.tests, it.failures, it.errors) for it in suites]
    assert counts == [("a/Zoé", 28, 0, 0), ("b/Zoé", 28, 1, 0), ("=1+1", 28, 0, 28)]
    assert [sum(case.is_passed for case in suite) for suite in suites] == [28, 27, 0]
    assert [case.name for case in suites[1]] == list(PARTS)
    assert next(iter(suites[1])).result[0].text == "<&>\nGot"


@pytest.mark.usefixtures("_a_class")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("grades.csv", f"path,language,score,error,{','.join(PARTS)},my mark\n"),
        ("results.xml", '<?xml version="1.0"?>\n<testsuites name="pytest" />'),
        ("feedback/a-Zoé.txt", f"{REPORTS['a/Zoé']}\nWell done!\n"),
        ("feedback/a-Zoé.txt", f"{REPORTS['b/Zoé']}\n"),
    ],
    ids=["a column more", "other tests", "a comment", "another student"],
)
def test_no_file_that_holds_something_else_is_replaced(name, text, tmp_path, capsys):
    write(tmp_path, {name: text})
    assert main(["check", *REPORTS, *FILES]) == 2
    assert "holds something else" in capsys.readouterr().err
    files = {it: it.read_bytes() for it in tmp_path.rglob("*") if it.is_file()}
    assert files == {tmp_path / name: text.encode()}


@pytest.mark.usefixtures("_a_class")
def test_ctrl_c_keeps_what_is_done_even_behind_one_that_is_not(capsys):
    assert main(["check", "stop", "a/Zoé", *FILES, "--jobs", "2"]) == 130
    assert capsys.readouterr().out.split() == ["a/Zoé", "C#", "28", "ok"]
    assert [row[0] for row in rows_of_the_sheet()] == ["path", "a/Zoé"]


@pytest.mark.usefixtures("_a_class")
def test_a_closed_pipe_changes_neither_the_status_nor_the_files(monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w", encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["check", *REPORTS, *FILES]) == 1
    assert len(rows_of_the_sheet()) == 4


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
