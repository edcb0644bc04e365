"""A report leads a student to the bug."""
# ruff: noqa: E501

import re
import shlex

import pytest

from tests.checker.helpers import (
    Change,
    planted,
    require_dotnet,
    results_of,
    with_changes,
)
from tests.checker.test_python_bugs import BUGS, LAST_CARD, RECYCLING
from unoadventure.checker import check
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


def text_of(folder, *changes):
    return str(check(planted("python", folder, *changes)))


def test_a_report_ends_with_the_score_and_explains_only_the_verdicts_that_it_has(tmp_path):
    sound = text_of(tmp_path)
    assert sound.endswith("28 ok\n28 of 28 parts pass")
    assert "differs" not in sound
    assert "waiting" not in sound

    crash = Change("GetMaxIndexCard", "best = start", "best = begin")
    text = text_of(tmp_path, LAST_CARD, crash)
    assert text.endswith("\n25 of 28 parts pass")
    assert re.search(r'(?m)^"differs" passes: .* R10.*README.md', text)
    assert re.search(r'(?m)^"waiting" does not pass', text)


def test_a_missing_break_is_shown_with_two_players_and_two_cards(tmp_path):
    goes_on = Change("Play", "return self.nb_cards == 0\n        self.draw_card(deck)", "played = True\n        if 'played' in locals(): return self.nb_cards == 0\n        self.draw_card(deck)")  # fmt: skip
    over_a_copy = Change("", "for card in self.hand:\n            same", "for card in self.hand[:]:\n            same")  # fmt: skip
    given = with_changes(tmp_path, goes_on, over_a_copy)["Play"].detail.partition("Call")[0]
    assert re.findall(r"(\w+)'s hand: \[(?:\w+ \w+)?\]", given) == ["Alice", "Bob"]
    assert given.count("'s hand") == 2


def test_a_python_student_reads_none_and_is_asked_about_return(tmp_path):
    detail = with_changes(tmp_path, Change("GetMaxIndexCard", "return best", "pass"))
    assert detail["GetMaxIndexCard"].detail.splitlines() == [
        "It returns nothing. Is a `return` missing?",
        "Given     Alice's hand: []",
        "          cards: [R7]",
        "Call      Alice.GetMaxIndexCard(cards, 0)",
        "Expected  returns: 0",
        "Got       returns: None",
    ]


@pytest.mark.parametrize("changes", [*BUGS[5:8], [Change("CreateDeck", "(0, 4, 8)", "(2, 4, 8)")]])
def test_no_line_of_got_reads_as_one_of_expected(changes, tmp_path):
    details = [
        it.detail for it in with_changes(tmp_path, *changes).values() if it.verdict == "wrong"
    ]
    assert len(details) == len(changes)
    for detail in details:
        expected, _, got = detail.partition("Expected")[2].partition("Got")
        assert set(map(str.strip, expected.splitlines())).isdisjoint(
            map(str.strip, got.splitlines())
        )


@pytest.mark.parametrize("change", [it for it in RECYCLING if it.earns == "wrong"][:5])
def test_every_wrong_game_has_a_command_that_plays_it(change, tmp_path, capsys):
    detail = results_of(planted("python", tmp_path, change), "recycling")["PlayGame"].detail
    assert not detail.startswith("Given")  # The cause comes first.
    capsys.readouterr()
    assert main(shlex.split(re.search("Watch +unoadventure (.*)", detail)[1])) == 0
    assert "The pile is shuffled into a new deck" in capsys.readouterr().out
