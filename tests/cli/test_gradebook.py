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
HEADING = ["path", "language", "score", "error", *PARTS, "uno_check"]
DATA = Path(__file__).parent / "data"
BOB, BOBS_FILE = "b/bob.zip", Path("feedback/b-bob.zip.txt")


def failing(**verdicts):
    return Report("", "Python", None, [Result(it, verdicts.get(it, "ok")) for it in PARTS])


TWO_BUGS = failing(ShuffleDeck="wrong", PlayGame="waiting")  # As in the releases' samples.
RAR = Report("", None, "we cannot look inside uno.rar", graded=False)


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


def column(title):
    heading, *table = rows()
    return [row[heading.index(title)] for row in table]


def type_in(number, **cells):
    table = rows()
    for title, text in cells.items():
        table[number][table[0].index(title)] = text
    save(table)


def text_of(file):
    return Path(file).read_text(encoding="utf-8")


def files():
    found = (it for it in Path().rglob("*") if it.is_file() and it.name != "results.xml")
    return {file.as_posix(): file.read_bytes() for file in found}


def test_a_class_gets_a_sheet_and_feedback():
    assert grade(*CLASS) == 1
    heading, perfect, one_bug, broken = rows()
    assert heading == HEADING
    assert perfect[:-1] == ["a/Zoé", "C#", "28", "", *["ok"] * 28]
    assert one_bug[:-1] == ["b/bob.zip", "Python", "27", "", "wrong", *["differs"] * 27]
    assert one_bug[-1].startswith("check 27 #")
    assert broken[:3] == ["./=1+1", "C#", "0"]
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
    assert "Rows added: 0\nScores changed: 0\n" in capsys.readouterr().err


def test_a_full_path_finds_the_same_row_and_feedback_file(reports):
    grade(*CLASS)
    reports["bob.zip"] = PERFECT
    grade(os.path.abspath("b/bob.zip"))
    assert [row[:3] for row in rows()[2:]] == [["b/bob.zip", "C#", "28"], ["./=1+1", "C#", "0"]]
    assert len(list(Path("feedback").glob("*.txt"))) == 3


def test_a_late_student_is_added_and_the_teachers_rows_and_columns_stay():
    grade(*CLASS)
    added = [["name", "notes"], ["Zoé", 'a "b"\r\nc'], ["Bob", "=B2*2"], ["Eve", "007"]]
    table = [[*own, *row, "no title" * (own[0] == "Bob")] for own, row in zip(added, rows(), strict=True)]  # fmt: skip
    table = [["Term 1"], [], *table, ["Average", *[""] * 35]]
    save(table, ";")
    grade("c/late", "a/Zoé")
    assert rows(";") == [*table, ["", "", "c/late", *table[3][3:]]]
    assert [it.name for it in Path().rglob("*.bak")] == ["grades.csv.1.bak"]


# What the teacher typed is theirs.


@pytest.mark.parametrize("is_reworded", [False, True])
def test_the_same_result_touches_nothing_that_was_typed(is_reworded, reports, capsys):
    grade(BOB, "=1+1")
    type_in(1, score="27,5", language="Python 3", error="late", ColorEnum="ok", Card="see me")
    type_in(2, score="3", error="A missing semicolon.")
    BOBS_FILE.write_text("Well done!")
    Path("feedback/=1+1.txt").write_text(text_of("feedback/=1+1.txt") + "Nearly!")
    if is_reworded:
        reports["bob.zip"] = dataclasses.replace(ONE_BUG, notes=["A new note."])
        reports["=1+1"] = dataclasses.replace(BROKEN, error="it does not build")
    table, feedback = rows(), {it: it.read_bytes() for it in Path("feedback").iterdir()}
    grade(BOB, "=1+1")
    assert [row[:-1] for row in rows()] == [row[:-1] for row in table]
    assert {it: it.read_bytes() for it in Path("feedback").iterdir()} == feedback
    said = capsys.readouterr().err
    assert "b/bob.zip: 27,5 (the check gives 27)" in said
    assert ("b-bob.zip.txt stays" in said) == is_reworded


def test_an_error_that_nobody_edited_follows_the_compiler(reports):
    grade("=1+1")
    reports["=1+1"] = dataclasses.replace(BROKEN, error="another error")
    grade("=1+1")
    assert column("error") == ["another error"]
    assert "another error" in text_of("feedback/=1+1.txt")
    reports["=1+1"] = PERFECT
    grade("=1+1")
    assert (column("error"), column("score")) == ([""], ["28"])


@pytest.mark.parametrize("shown", ["27", "27.0", " 27,00 "])
def test_our_score_follows_a_new_result_however_a_spreadsheet_shows_it(shown, reports, capsys):
    grade(BOB)
    type_in(1, score=shown)
    before = files()
    reports["bob.zip"] = PERFECT
    grade(BOB)
    assert rows()[1][:-1] == [BOB, "C#", "28", "", *["ok"] * 28]
    assert files()["grades.csv.1.bak"] == before["grades.csv"]
    assert files()["feedback.history/b-bob.zip.txt.1.bak"] == before[BOBS_FILE.as_posix()]
    assert os.listdir("feedback") == [BOBS_FILE.name]
    said = capsys.readouterr().err
    assert f"Scores changed: 1\n  b/bob.zip: from {shown.strip()} to 28\n" in said
    assert "  grades.csv.1.bak\n  feedback.history/b-bob.zip.txt.1.bak\n" in said


def test_the_teachers_score_stays_until_its_cell_is_emptied(reports):
    grade(BOB)
    type_in(1, score="28", error="late")
    for report, verdict in (PERFECT, "ok"), (TWO_BUGS, "wrong"):
        reports["bob.zip"] = report
        grade(BOB)
        assert [column(it) for it in ("score", "error", "ShuffleDeck")] == [["28"], ["late"], [verdict]]  # fmt: skip
    type_in(1, score=" ", Card="see me")
    grade(BOB)
    assert (column("score"), column("Card")) == (["26"], ["see me"])
    reports["bob.zip"] = ONE_BUG
    grade(BOB)
    assert column("score") == ["27"]


def test_typed_feedback_stays_under_each_new_report_even_with_no_sheet(reports):
    def check():
        main(["check", BOB, "--feedback", "feedback"])

    check()
    edited = f"Dear Bob,\n{text_of(BOBS_FILE)}Bien joué !\n"
    BOBS_FILE.write_text(edited, encoding="utf-8-sig")
    check()
    assert BOBS_FILE.read_text(encoding="utf-8-sig") == edited
    for report in (TWO_BUGS, PERFECT, PERFECT):
        reports["bob.zip"] = report
        check()
        new, typed = text_of(BOBS_FILE).split("\nFrom earlier feedback:\n")
        assert new == f"{dataclasses.replace(report, path=BOB)}\n"
        assert typed.split() == ["Dear", "Bob,", "Bien", "joué", "!"]


def test_no_copy_goes_into_the_feedback_folder_even_of_a_sheet_that_lies_there():
    os.mkdir("out")
    for path in (BOB, "late"):
        main(["check", path, "--feedback", "out", "--csv", "out/grades.csv"])
    assert [it.as_posix() for it in Path().rglob("*.bak")] == ["out.history/grades.csv.1.bak"]


def test_rows_may_be_sorted_and_copied_and_columns_moved_and_deleted(reports):
    grade(*CLASS)
    heading, zoe, bob, broken = ([row[-1], row[2], row[0], row[4]] for row in rows())
    save([heading, broken, bob, zoe, [bob[0], "20", *bob[2:]]])
    reports["bob.zip"] = PERFECT
    grade(*CLASS)
    assert [row[1:] for row in rows()] == [heading[1:], broken[1:], ["28", BOB, "ok"], zoe[1:], ["20", BOB, "ok"]]  # fmt: skip


def test_a_list_of_names_gains_one_column_and_keeps_its_scores():
    table = [["Name", " Path", "Score ", "notes"], ["Zoé", "a/Zoé", "0", "copied"], ["Bob", BOB, "", "a\rb"]]  # fmt: skip
    save(table)
    Path("grades.csv").write_bytes(Path("grades.csv").read_bytes().replace(b"\r\n", b"\n"))
    grade("a/Zoé", BOB)
    table[2][2] = "27"
    assert [row[:-1] for row in rows()] == table


@pytest.mark.parametrize("release", ["9f4418b", "d3dda82"])
@pytest.mark.parametrize(
    ("typed", "report", "score"),
    [("26", TWO_BUGS, "26"), ("26", PERFECT, "28"), ("27,5", TWO_BUGS, "27,5"), ("27", PERFECT, "27")],
)  # fmt: skip
def test_a_released_sheet_opens_whole(release, typed, report, score, reports):
    shutil.copyfile(DATA / f"grades-{release}.csv", "grades.csv")
    type_in(2, score=typed)
    expected = rows()
    expected[2][1:32] = [report.language, score, "", *(it.verdict for it in report.results)]
    reports.update({"bob": report, "charlie": BROKEN, "alice": failing()})
    for _ in range(2):
        grade("class/alice", "class/bob", "class/charlie")
        assert [row[:-1] for row in rows()] == expected


@pytest.mark.parametrize(("release", "name"), [("9f4418b", "bob.txt"), ("d3dda82", "class-bob.txt")])  # fmt: skip
@pytest.mark.parametrize("results", [[TWO_BUGS], [PERFECT], [TWO_BUGS, PERFECT]])
def test_a_released_feedback_file_is_found(release, name, results, reports, monkeypatch):
    edited = text_of(DATA / f"feedback-{release}.txt") + "See me.\n"
    write(Path(), {f"feedback/{name}": edited, "class/bob/uno.py": ""})
    monkeypatch.chdir("class")
    for reports["bob"] in results:
        main(["check", "bob", "--feedback", "../feedback"])
    assert os.listdir("../feedback") == [name]
    renewed = f"{dataclasses.replace(PERFECT, path='class/bob')}\n\nFrom earlier feedback:\nSee me.\n"  # fmt: skip
    assert text_of(f"../feedback/{name}") == (renewed if results[-1] is PERFECT else edited)


@pytest.mark.parametrize("typed", ["Note: see me", "ok thanks", "wrong    Card: look again"])
def test_a_line_typed_under_a_released_report_stays_even_if_it_looks_like_ours(typed, reports):
    edited = f"{text_of(DATA / 'feedback-d3dda82.txt')}{typed}\n"
    write(Path(), {"feedback/class-bob.txt": edited})
    reports["bob"] = TWO_BUGS
    grade("class/bob")
    assert text_of("feedback/class-bob.txt") == edited
    write(Path(), {"feedback/class-bob.txt": edited, "feedback.history/written.json": "{}"})
    reports["bob"] = PERFECT
    grade("class/bob")
    assert text_of("feedback/class-bob.txt").endswith(f"From earlier feedback:\n{typed}\n")


# A student has one row.


def test_a_run_from_another_folder_or_after_a_move_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "term", {BOB: ""}))
    grade(BOB)
    before = files()
    monkeypatch.chdir(tmp_path)
    shutil.move("term", "moved")
    monkeypatch.chdir("moved/b")
    main(["check", "bob.zip", "--csv", "../grades.csv", "--feedback", "../feedback"])
    monkeypatch.chdir("..")
    assert files() == before


def test_headings_may_be_written_as_words(reports):
    grade(BOB)
    type_in(0, ColorEnum="Color Enum", uno_check="UNO check")
    reports["bob.zip"] = PERFECT
    grade(BOB)
    assert (len(rows()[0]), column("Color Enum"), column("score")) == (33, ["ok"], ["28"])


@pytest.mark.parametrize("written", [" a/Zoé ", "a\\Zoé", "a/Zoe\u0301", "./a/Zoé/"])
def test_a_path_is_found_however_it_is_typed_and_stays_as_typed(written):
    save([["path", "score"], [written, ""]])
    grade("a/Zoé")
    assert (column("path"), column("score")) == ([written], ["28"])


@pytest.mark.parametrize(
    ("written", "path", "now"),
    [("bob", "class/bob", "class/bob"), ("../class/bob", "class/bob", "class/bob"), ("123", "00123", "./00123"), ("class/bob", "autumn/class/bob", "autumn/class/bob"), ("class/al", "class/al.zip", "class/al.zip"), ("class/al.rar", "class/al", "class/al")],
)  # fmt: skip
def test_a_path_that_leads_nowhere_goes_to_the_one_that_ends_like_it(written, path, now, capsys):
    save([["path", "score"], [written, "20"]])
    grade(path)
    assert (column("path"), column("score")) == ([now], ["20"])
    assert f"{written} is now {path}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("there", "paths"), [({"bob/uno.py": ""}, ["a/bob"]), ({}, ["a/bob", "b/bob"])]
)
def test_a_row_that_may_be_someone_elses_is_not_taken(there, paths):
    write(Path(), there)
    save([["path", "score"], ["bob", "20"]])
    grade(*paths)
    assert column("path") == ["bob", *paths]


def test_a_new_row_that_may_be_a_renamed_one_is_pointed_out(capsys):
    save([["path", "score"], ["class/bob", "20"]])
    grade("autumn/bob", "autumn/alice")
    assert column("score") == ["20", "28", "28"]
    said = capsys.readouterr().err
    assert "  autumn/bob (the row class/bob leads nowhere" in said
    assert "  autumn/alice\n" in said


@pytest.mark.parametrize("name", ["00123", "1e5", "3/4", "TRUE", "Mar-1", "@bob"])
def test_a_path_that_a_spreadsheet_would_convert_starts_with_a_dot(name):
    grade(name, "student1")
    assert column("path") == [f"./{name}", "student1"]


def test_a_formula_after_another_delimiter_stays_text():
    for _ in range(2):
        grade("a,=1+1", "--delimiter", ";")
    assert [row[0] for row in rows(";")] == ["path", "a,'=1+1"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows drops a space at a name's end")
def test_two_folders_that_a_sheet_cannot_tell_apart_are_refused(capsys):
    write(Path(), {"bob/uno.py": "", "bob /uno.py": ""})
    assert grade("bob", "bob ") == 2
    assert "would share a row" in capsys.readouterr().err


# What was not graded has no score.


def test_a_hand_in_that_is_not_graded_gets_no_score_until_it_is(reports, capsys):
    write(Path(), {BOB: ""})
    reports["bob.zip"] = RAR
    grade(BOB)
    assert rows()[1][:4] == [BOB, "", "", RAR.error]
    assert os.listdir("feedback") == []
    assert f"Not graded: 1\n  b/bob.zip: {RAR.error}\n" in capsys.readouterr().err
    reports["bob.zip"] = PERFECT
    grade(BOB)
    assert rows()[1][:4] == [BOB, "C#", "28", ""]
    before = files()
    reports["bob.zip"] = RAR
    grade(BOB)
    assert files() == before


# The run itself.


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
    assert [row[0] for row in rows()[1:]] == [f"./{it}" for it in range(50)]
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
        ("grades.csv", b"path,score,Score\n", "two columns named score"),
        ("grades.csv", b"path,score,notes\nbob,27,5,good\n", "the row of bob does not fit"),
        ("grades.csv", b"path,score,notes,uno_check\nbob,27,good, really,check 27 #1-2\n", "the row of bob does not fit"),
        ("results.xml", b'<?xml version="1.0"?>\n<testsuites name="pytest" />', "holds something else"),
    ],
    ids=["a list of names", "a list of files", "Windows text", "UTF-16", "an open quote", "two scores", "a bare decimal comma", "a bare comma", "other tests"],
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
    printed, said = capsys.readouterr()
    assert printed.split()[:3] == ["a/Zoé", "C#", "28"]
    assert "Rows added: 1\n  a/Zoé\n" in said
    assert "Not graded: 2\n  stop: the run was stopped\n" in said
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
