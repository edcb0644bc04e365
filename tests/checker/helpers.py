"""Copies of the two solutions in `solutions/`, with changes planted in them."""

import shutil
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from unoadventure import UnoException
from unoadventure.checker import check, judge
from unoadventure.checker.cases import cases_of
from unoadventure.checker.solutions.csharp import find_sdk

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
        find_sdk()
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


def results_of(folder, *in_full):
    """Check the folder, with every case of these parts and, to save time, a sample of the rest."""

    def some_cases_of(part):
        return cases_of(part)[:: 1 if part in in_full else 15]

    with mock.patch.object(judge, "cases_of", some_cases_of):
        report = check(folder)
    assert report.error is None
    return {result.part: result for result in report.results}


def not_ok(results):
    """Return the verdict of each part that is not ok, or its rulings if it differs."""
    return {
        part: " ".join(result.rulings) or result.verdict
        for part, result in results.items()
        if result.verdict != "ok"
    }


def assert_found(language, folder, changes):
    """Each change earns what it should, and no other part is blamed."""
    parts = [change.part for change in changes]
    found = not_ok(results_of(planted(language, folder, *changes), *parts))
    wanted = {change.part: change.earns for change in changes if change.earns != "ok"}
    is_broken = bool({"wrong", "missing"} & set(wanted.values()))
    waiting = {part for part in found if is_broken and found[part] == "waiting"} - wanted.keys()
    assert {part: found[part] for part in found.keys() - waiting} == wanted


def name_of(changes):
    return "+".join(change.part for change in changes)
