"""Copies of the two solutions in `solutions/`, with changes planted in them."""

import contextlib
import shutil
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from unoadventure import UnoException
from unoadventure.checker import check, judge
from unoadventure.checker.cases import cases_of
from unoadventure.checker.parts import CLASSES, PARTS
from unoadventure.checker.solutions import process
from unoadventure.checker.solutions.csharp import find_dotnet
from unoadventure.checker.solutions.python_driver.classes import Classes, survey
from unoadventure.checker.solutions.python_driver.repair import repair
from unoadventure.checker.solutions.python_driver.trial import perform

SOLUTIONS = Path(__file__).parent / "solutions"
PYTHON = (SOLUTIONS / "python" / "uno.py").read_text(encoding="utf-8")


class Change(NamedTuple):
    """Text to replace, and what the part then earns: a verdict, or a ruling to differ on."""

    part: str
    old: str
    new: str
    earns: str = "wrong"


def require_dotnet():
    try:
        find_dotnet()
    except UnoException:
        pytest.skip("needs dotnet")


def planted(language, folder, *changes):
    """Copy the solution into the folder, make the changes, and return the folder."""
    built = shutil.ignore_patterns("__pycache__", "bin", "obj")
    shutil.copytree(SOLUTIONS / language, folder, ignore=built, dirs_exist_ok=True)
    files = [*folder.rglob("*.cs"), *folder.rglob("*.py")]
    for change in changes:
        texts = {file: file.read_text(encoding="utf-8") for file in files}
        assert sum(text.count(change.old) for text in texts.values()) == 1, change.old
        for file, text in texts.items():
            file.write_text(text.replace(change.old, change.new), encoding="utf-8")
    return folder


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def wait_for(file):
    deadline = time.monotonic() + 60
    while not file.exists():
        assert time.monotonic() < deadline, f"{file} never came"
        time.sleep(0.01)


def _is_recycled(game, reply):
    return len(reply["deck"]) > 0 and game["deck"][-len(reply["deck"]) :] != reply["deck"]


@contextlib.contextmanager
def sampling(*in_full):
    """Try every case of these parts and, to save time, a sample of the rest.

    For "recycling", try every game in which the pile is recycled.
    """

    def some_cases_of(part):
        cases = cases_of(part)
        if part in in_full:
            return cases
        if part == "PlayGame" and "recycling" in in_full:
            return [it for it in cases if _is_recycled(*it)]
        if part == "PlayGame":  # One game that calls every method: it is recycled under a joker.
            return [next(it for it in cases if it[1]["pile"][0].startswith("Joker"))]
        if part == "SpecialCard.UseCapacity":  # One of each value.
            return cases[:3]
        return cases[: len(cases) // 2 + 1 : 25]

    with mock.patch.object(judge, "cases_of", some_cases_of):
        yield


def results_of(folder, *in_full):
    with sampling(*in_full):
        report = check(folder)
    assert report.error is None
    return {result.part: result for result in report.results}


class InThisProcess:
    """A quicker stand-in for a Python solution's process. With no time limit, it bounds a game."""

    is_running = True

    def __init__(self, file):
        names = {"__name__": "uno"}
        code = file.read_text(encoding="utf-8")
        code = code.replace("while True:", "for turns in [iter(range(400))] * 20:")
        code = code.replace("while self.deck:", "while self.deck and next(turns, -1) >= 0:")
        exec(compile(code, str(file), "exec"), names)
        self.found = found = {name: names[name] for name in CLASSES if name in names}
        self.classes = Classes(found, str(file.parent))
        self.survey = process.Survey(**survey(self.classes, found))

    def repair(self, card_class):
        repair(self.classes[card_class])
        self.classes = Classes(self.found, self.classes.folder)

    def perform(self, case):
        used = set()
        return perform(self.classes, case, used.add), used


def quick_results_of(folder, *in_full):
    with sampling(*in_full):
        judging = judge.Judge(InThisProcess(folder / "uno.py"))
        return {part: judging.result(part) for part in PARTS}


def with_changes(folder, *changes):
    """Return the results of the Python solution, with every case of the parts that are changed."""
    return quick_results_of(planted("python", folder, *changes), *(it.part for it in changes))


def not_ok(results):
    """Return the verdict of each part that is not ok, or its rulings if it differs."""
    return {
        part: " ".join(result.rulings) or result.verdict
        for part, result in results.items()
        if result.verdict != "ok"
    }


def assert_found(results, changes):
    """Each change earns what it should, and no other part is blamed."""
    found = not_ok(results)
    wanted = {
        change.part: change.earns for change in changes if change.part and change.earns != "ok"
    }
    is_broken = bool({"wrong", "missing"} & set(wanted.values()))
    waiting = {part for part in found if is_broken and found[part] == "waiting"} - wanted.keys()
    assert {part: found[part] for part in found.keys() - waiting} == wanted


def name_of(changes):
    return "+".join(change.part for change in changes)
