"""One slip in a card class costs that class alone, in both languages."""
# ruff: noqa: E501

import shutil

import pytest

from tests.checker.helpers import Change, not_ok, planted, require_dotnet, results_of
from tests.support import PACKAGE

pytestmark = pytest.mark.slow

PYTHON_SLIPS = [
    Change("Card", "self.__value = card_value", "card_value = self.__value"),
    Change("Card", "self.__value = card_value", "Card.__value = card_value"),
    Change("Card", "def __init__(self, card_value):", "def _init_(self, card_value):"),
    Change("Card", "return self.__value", "return self.__value.lower()"),
    Change("BasicCard", "or not card_value.isdigit()", "or card_value.isdigit()"),
    Change("BasicCard", "super().__init__(card_value)\n        if len", "if len"),
    Change("SpecialCard", "self.color = card_color\n\n    def", "self.colour = card_color\n\n    def"),
    Change("SpecialCard", "card_value not in", "card_value in"),
    Change("JokerCard", 'f"Joker{penalty}"', '"Joker{penalty}"'),
    Change("JokerCard", "self._penalty = penalty", "self._penalty = 4"),
    Change("JokerCard", "self._penalty = penalty", "_penalty = penalty"),
    Change("JokerCard", "penalty > 8", "penalty >= 8"),
]  # fmt: skip
CSHARP_SLIPS = [
    [Change("Card", "Value = cardValue;", "cardValue = Value;")],
    [Change("Card", "return Value;", 'return "Value";')],
    [
        Change("BasicCard", "|| !char.IsDigit", "|| char.IsDigit"),
        Change("SpecialCard", "Color = cardColor;\n    }\n\n", "}"),
        Change("JokerCard", '$"Joker{penalty}"', '"Joker"'),
        Change("JokerCard", "_penalty = penalty;", "penalty = _penalty;"),
        Change("CountPoints", "SpecialCard => 20", "SpecialCard => 25"),
    ],
]


@pytest.mark.parametrize("slip", PYTHON_SLIPS, ids=lambda it: it.new)
def test_a_slip_in_python(slip, tmp_path):
    assert not_ok(results_of(planted("python", tmp_path, slip), slip.part)) == {slip.part: "wrong"}


@pytest.mark.parametrize("slips", CSHARP_SLIPS)
def test_slips_in_csharp(slips, tmp_path):
    require_dotnet()
    found = not_ok(results_of(planted("csharp", tmp_path, *slips), *(it.part for it in slips)))
    assert found == {it.part: "wrong" for it in slips}


def test_bugs_behind_a_slip_are_found(tmp_path):
    changes = [
        PYTHON_SLIPS[4],
        Change("GetMaxIndexCard", "best = start", "best = 0"),
        Change("CreateDeck", "range(10)", "range(1, 10)"),
        Change("DrawCard", "deck.pop(0)", "deck.pop()"),
    ]
    found = not_ok(results_of(planted("python", tmp_path, *changes), *(it.part for it in changes)))
    assert [part for part in found if found[part] == "wrong"] == [it.part for it in changes]


def test_a_crash_beside_a_repaired_card_waits(tmp_path):
    own_field = Change("", "self.color = card_color\n\n\n", "self.color = card_color; self.worth = int(card_value)\n")  # fmt: skip
    read = Change("", "int(card.get_card_value())", "card.worth")
    results = results_of(planted("python", tmp_path, PYTHON_SLIPS[4], own_field, read))
    assert not_ok(results) == {
        "BasicCard": "wrong",
        "CountPoints": "waiting",
        "PlayGame": "waiting",
    }
    assert results["CountPoints"].detail == "Fix BasicCard first."


FIRST = 'BasicCard("0", ColorEnum.ColorYellow)'


@pytest.mark.parametrize(
    "constant",
    [
        Change("", "class GameManager:", f"class GameManager:\n    FIRST = {FIRST}"),
        Change("", "def points(", f"GameManager.FIRST = {FIRST}\ndef points("),
    ],
)
def test_a_constant_that_is_a_card_is_repaired_too(constant, tmp_path):
    changes = [PYTHON_SLIPS[4], Change("", FIRST, "self.FIRST"), constant]
    assert not_ok(results_of(planted("python", tmp_path, *changes))) == {"BasicCard": "wrong"}


def test_cards_with_slots_and_properties_are_repaired(tmp_path):
    port = tmp_path / "unoadventure"
    shutil.copytree(PACKAGE / "cards", port / "cards")
    for file in PACKAGE.glob("*.py"):
        shutil.copyfile(file, port / file.name)
    code = (port / "cards/basic_card.py").read_text(encoding="utf-8")
    (port / "cards/basic_card.py").write_text(code.replace(" not in DIGITS", " in DIGITS"), "utf-8")
    assert not_ok(results_of(tmp_path)) == {"BasicCard": "wrong"}
