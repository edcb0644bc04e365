"""A report leads a student to the bug."""
# ruff: noqa: E501

import re
import shlex

import pytest

from tests.checker.helpers import (
    PYTHON,
    Change,
    planted,
    require_dotnet,
    results_of,
    sampling,
    with_changes,
)
from tests.checker.test_python_bugs import BUGS, KEEP_TOP, LAST_CARD, RECYCLING
from unoadventure.checker import check, parts
from unoadventure.checker.solutions import process
from unoadventure.cli import main

pytestmark = pytest.mark.slow


def line_of(text, code):
    return code[: code.index(text)].count("\n") + 1


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_FOR_A_CALL", 0.3)
    monkeypatch.setattr(process, "_SECONDS_FOR_A_SECOND_TRY", 0.3)


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize(
    ("loop", "endless"),
    [
        ("while len(cards) > 1:\n            for i in [0] * 300:\n                self.get_max_index_card(cards, 0)", "while len"),
        ("for i in range(len(cards)):\n            while i < 9:\n                self.get_max_index_card(cards, 0)", "while i"),
    ],
)  # fmt: skip
def test_an_endless_loop_is_named_and_not_the_helper_that_it_calls(loop, endless, tmp_path):
    folder = planted("python", tmp_path, Change("", "for i in range(len(cards) - 1):", loop))
    line = line_of(endless, (folder / "uno.py").read_text(encoding="utf-8"))
    first = results_of(folder)["SortCardsWithSameColor"].detail.splitlines()[0]
    assert first.endswith(f"look at the loop (uno.py, line {line}).")


def test_so_is_one_in_csharp(tmp_path):
    require_dotnet()
    folder = planted("csharp", tmp_path, Change("", "i < cards.Count - 1; i++)", "i < cards.Count - 1; )"))  # fmt: skip
    line = line_of("- 1; )", (folder / "UnoAdventure/Player.cs").read_text(encoding="utf-8"))
    first = results_of(folder)["SortCardsWithSameColor"].detail.splitlines()[0]
    assert first.endswith(f"look at the loop (UnoAdventure/Player.cs, line {line}).")
