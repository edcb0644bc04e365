"""The sheet, the feedback and the JUnit file, over several runs. The reports are made up."""
# ruff: noqa: E501

import csv
import dataclasses
import os
import shutil
import signal
import sys
from concurrent.futures import wait
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.checker.helpers import wait_for, write
from tests.support import require
from unoadventure.checker import PARTS, Report, Result
from unoadventure.cli import gradebook, main
from unoadventure.cli.commands import check as command

PERFECT = Report("", "C#", None, [Result(part, "ok") for part in PARTS], ["A note.", "Another."])
ONE_BUG = Report("", "Python", None, [Result(PARTS[0], "wrong", detail="<&>\nGot"), *(Result(part, "differs", ["R2"], "Here.") for part in PARTS[1:])])  # fmt: skip
BROKEN = Report("", "C#", "the solution does not compile:\n@A.cs(1,1): error CS1002")
NO_DOTNET = Report("", "C#", "checking C# needs dotnet", graded=False)
CLASS = ["a/Zoé", "b/bob.zip", "=1+1"]
FILES = ["--csv", "grades.csv", "--feedback", "feedback", "--junit", "results.xml"]
HEADING = ["path", "language", "score", "error", *PARTS, "notes"]


@pytest.fixture(autouse=True)
def reports(tmp_path, monkeypatch):
    """By the last name in a path: its report, or a function to run in place of its check."""
    monkeypatch.chdir(tmp_path)
    reports = {"Zoé": PERFECT, "bob.zip": ONE_BUG, "=1+1": BROKEN, "*": NO_DOTNET}

    def check(path, progress):
        report = reports.get(Path(path).name, PERFECT)
        return dataclasses.replace(report() if callable(report) else report, path=path)

    monkeypatch.setattr(command, "check", check)
    return reports


def grade(*words):
    return main(["check", *words, *FILES])


def rows(delimiter=","):
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def save(table, delimiter=","):
    with open("grades.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(table)


def files():
    found = (it for it in Path().rglob("*") if it.is_file() and it.name != "results.xml")
    return {file.as_posix(): file.read_bytes() for file in found}


def test_a_class_gets_a_sheet_and_feedback():
    assert grade(*CLASS) == 1
    heading, perfect, one_bug, broken = rows()
    assert heading == HEADING
    assert perfect == ["a/Zoé", "C#", "28", "", *["ok"] * 28, "A note. Another."]
    assert one_bug == ["b/bob.zip", "Python", "27", "", "wrong", *["differs"] * 27, ""]
    assert broken[:3] == ["'=1+1", "C#", "0"]
    assert broken[3].splitlines()[1] == "'@A.cs(1,1): error CS1002"
    assert sorted(os.listdir("feedback")) == ["=1+1.txt", "a-Zoé.txt", "b-bob.zip.txt"]
    feedback = Path("feedback/a-Zoé.txt").read_text(encoding="utf-8")
    assert feedback == f"{dataclasses.replace(PERFECT, path='a/Zoé')}\n"


@pytest.mark.parametrize(
    "words",
    [[*CLASS, "--jobs", "4"], ["a/Zoé/"], ["./b//bob.zip"], ["./=1+1"], ["clas/*"], ["b/bob.zip", "--delimiter", ";"]],
)  # fmt: skip
def test_a_second_run_with_the_same_results_changes_nothing(words, capsys):
    grade(*CLASS)
    before = files()
    grade(*words)
    assert files() == before
    assert "kept" not in capsys.readouterr().err


def test_a_full_path_finds_the_same_row_and_feedback_file(reports):
    grade(*CLASS)
    reports["bob.zip"] = PERFECT
    grade(os.path.abspath("b/bob.zip"))
    assert [row[:3] for row in rows()[2:]] == [["b/bob.zip", "C#", "28"], ["'=1+1", "C#", "0"]]
    assert len(list(Path("feedback").glob("*.txt"))) == 3


def test_a_late_student_is_added_and_the_teachers_rows_and_columns_stay():
    grade(*CLASS)
    added = [["name", "notes"], ["Zoé", 'a "b"\r\nc'], ["Bob", "=B2*2"], ["Eve", "007"]]
    table = [[*own, *row, "no title" * (own[0] == "Bob")] for own, row in zip(added, rows(), strict=True)]  # fmt: skip
    table = [["Term 1"], [], *table, ["Average", *[""] * 35]]
    save(table, ";")
    grade("c/late", "a/Zoé")
    assert rows(";") == [*table, ["", "", "c/late", *table[3][3:]]]
    assert not list(Path().rglob("*.bak"))


def test_what_the_teacher_typed_is_kept_before_it_is_overwritten(capsys):
    grade(*CLASS)
    graded = files()
    for number, score in enumerate(("27.5", "26"), 1):
        save([[cell.replace("27", score) for cell in row] for row in rows()])
        Path("feedback/a-Zoé.txt").write_text(f"Well done: {score}")
        edited = files()
        grade("c/late", *CLASS)
        said = capsys.readouterr().err.replace(os.sep, "/")
        for name in ("grades.csv", "feedback/a-Zoé.txt"):
            assert files()[f"{name}.{number}.bak"] == edited[name]
            assert f"The old {name} is kept as {name}.{number}.bak\n" in said
        assert rows()[2][2] == "27"
        assert files()["feedback/a-Zoé.txt"] == graded["feedback/a-Zoé.txt"]
    assert len(list(Path().rglob("*.bak"))) == 4


def test_what_the_teacher_saves_during_a_run_stays(reports):
    def edit():
        wait_for(Path("grades.csv"))
        save([[*row, text] for row, text in zip(rows(), ("mark", "A+"), strict=True)])
        return ONE_BUG

    reports["bob.zip"] = edit
    grade("a/Zoé", "b/bob.zip")
    assert [(row[2], row[-1]) for row in rows()] == [("score", "mark"), ("28", "A+"), ("27", "")]


def test_the_machines_fault_or_ours_leaves_a_row_and_its_feedback_alone(reports, capsys):
    grade(*CLASS)
    before = files()
    reports.update({"Zoé": NO_DOTNET, "bob.zip": lambda: 1 / 0, "late": NO_DOTNET})
    assert grade(*CLASS, "c/late") == 2
    assert files() == before
    assert "the checker itself failed, with ZeroDivisionError" in capsys.readouterr().err


def test_a_released_sheet_opens_whole_and_gains_the_notes():
    shutil.copyfile(Path(__file__).parent / "data" / "grades-9f4418b.csv", "grades.csv")
    expected = [[*row, ""] for row in rows()]
    expected[0] = HEADING
    expected[2] = ["class/bob", "C#", "28", "", *["ok"] * 28, "A note. Another."]
    grade("class/bob")
    assert rows() == expected
    assert len(expected) == 6


def test_a_new_sheet_takes_the_delimiter():
    grade(*CLASS, "--delimiter", ";")
    assert [len(row) for row in rows(";")] == [33] * 4


def test_no_two_paths_share_a_feedback_file_and_each_keeps_its_name():
    paths = ["a/b-c", "a-b/c", "a/b/c", "../a/b/c", "bob", "bob.py", "a?", "a:b/", ".", *(f"{it}/{'x' * 70}" for it in "ab")]  # fmt: skip
    grade(*paths)
    names = set(os.listdir("feedback"))
    assert len(names) == len(paths)
    assert not any(name.startswith((".", "-")) for name in names)
    for path in paths:
        grade(path)
    assert set(os.listdir("feedback")) == names


def test_a_wildcard_that_finds_our_own_files_gives_them_no_row():
    write(Path(), {"alice/uno.py": "", "grades.csv.1.bak": ""})
    grade("*")
    grade("*")
    assert [row[0] for row in rows()] == ["path", "alice"]


def test_the_sheet_is_not_written_again_for_each_report(monkeypatch):
    sheets = []
    content = gradebook.Sheet.content
    monkeypatch.setattr(gradebook, "monotonic", lambda: 0)
    monkeypatch.setattr(gradebook.Sheet, "content", lambda it: sheets.append(it) or content(it))
    main(["check", *map(str, range(50)), "--csv", "grades.csv", "--jobs", "4"])
    assert [row[0] for row in rows()[1:]] == list(map(str, range(50)))
    assert len(sheets) == 2


def test_a_junit_reader_sees_a_suite_for_each_path_and_a_case_for_each_part():
    require("junitparser")
    from junitparser import JUnitXml

    grade("earlier")
    grade(*CLASS)
    suites = list(JUnitXml.fromfile("results.xml"))
    counts = [(it.name, it.tests, it.failures, it.errors) for it in suites]
    assert counts == [("a/Zoé", 28, 0, 0), ("b/bob.zip", 28, 1, 0), ("=1+1", 28, 0, 28)]
    assert [sum(case.is_passed for case in suite) for suite in suites] == [28, 27, 0]
    assert [case.name for case in suites[1]] == list(PARTS)
    assert next(iter(suites[1])).result[0].text == "<&>\nGot"


def test_the_junit_file_suits_jenkins():
    grade("b/bob.zip")
    root = ElementTree.parse("results.xml").getroot()
    assert root.attrib.keys() <= {"name", "time", "tests", "failures", "errors"}
    assert {case.get("classname") for case in root.iter("testcase")} == {"b/bob_zip"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("grades.csv", b"name,email\nAlice,a@example.org\n", "holds something else"),
        ("grades.csv", b"path,size\nuno.py,3\n", "holds something else"),
        ("grades.csv", "path;score\nZoé;3\n".encode("cp1252"), 'save it as "CSV UTF-8"'),
        ("grades.csv", "path\tscore\n".encode("utf-16"), 'save it as "CSV UTF-8"'),
        ("grades.csv", b'path,score\nalice,"3\nbob,4\n', "check its quotes"),
        ("results.xml", b'<?xml version="1.0"?>\n<testsuites name="pytest" />', "holds something else"),
    ],
    ids=["a list of names", "a list of files", "Windows text", "UTF-16", "an open quote", "other tests"],
)  # fmt: skip
def test_another_file_is_refused_before_the_run(name, content, cause, tmp_path, capsys):
    write(tmp_path, {name: content})
    assert grade(*CLASS) == 2
    assert cause in capsys.readouterr().err
    assert {it.name: it.read_bytes() for it in tmp_path.iterdir()} == {name: content}


def test_ctrl_c_keeps_old_rows_and_what_is_done_even_behind_one_that_is_not(reports, capsys):
    def press_ctrl_c():
        wait_for(Path("started"))  # The other job has finished Zoé's, and gone on to the next.
        raise KeyboardInterrupt

    grade("b/bob.zip", "stop")
    capsys.readouterr()
    reports["stop"] = press_ctrl_c
    reports["next"] = lambda: Path("started").touch() or NO_DOTNET
    assert grade("stop", "a/Zoé", "next", "--jobs", "2") == 130
    assert capsys.readouterr().out.split()[:4] == ["a/Zoé", "C#", "28", "ok"]
    assert [row[0] for row in rows()] == ["path", "b/bob.zip", "stop", "a/Zoé"]


def test_a_check_that_a_stop_may_have_cut_short_leaves_the_old_row(reports, monkeypatch):
    def stop_and_wait(futures, _timeout):
        signal.raise_signal(signal.SIGTERM)
        Path("stopped").touch()
        return wait(futures)

    grade("a/Zoé")
    before = rows()
    reports["Zoé"] = lambda: wait_for(Path("stopped")) or BROKEN
    monkeypatch.setattr(command, "wait", stop_and_wait)
    assert grade("a/Zoé") == 130
    assert rows() == before


def test_a_closed_pipe_changes_neither_the_status_nor_the_files(monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w", encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert grade(*CLASS) == 1
    assert len(rows()) == 4
