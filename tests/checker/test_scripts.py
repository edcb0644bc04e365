"""A student's own script is not run, and the tables that their classes need are still there."""
# ruff: noqa: E501

import pytest

from tests.checker.helpers import PYTHON, Change, not_ok, planted, results_of, sampling, write
from unoadventure.checker import check

pytestmark = pytest.mark.slow

A_GAME = "game = GameManager()\ngame.add_players([Player('A'), Player('B')])\ngame.create_deck()\n"
FOR_EVER = "while True: pass"
WITH_A_TABLE = PYTHON.replace("20 if isinstance(card, SpecialCard) else 50", "POINTS[type(card)]")
WITH_A_LOG = "import random\nLOG, rng = [], random.Random(); HAND: int = 7; ALL = [each for each in 'ab']\n" + PYTHON.replace('print(player.name, "plays")', "LOG.append(rng.random())").replace("range(7)", "range(HAND)")  # fmt: skip

SCRIPTS = {
    "a failed test": "assert Card('7').get_card_value() == '8'\nprint(Card('7').value)",
    "an argument": "import sys\ncount = int(sys.argv[1])\nraise SystemExit(count)",
    "a library that is not here": "import not_there\nfrom nor_there import *\nfrom nor_here import plot\nplot(not_there)",
    "a window, from a library that is not here": "import not_there\nclass App(not_there.Window): pass\nApp().run()",
    "variables named as the methods' own": f"for card in iter(int, 1): player = deck = color = card\n{FOR_EVER}",
    "variables named as functions": "sum = 0\nfor points in range(3): sum += points",
    "an annotated window": "import not_there\nscreen: object = not_there.open()",
    "a variable of the classes' comprehensions": "for digit in iter(int, 1): each = digit",
    "a menu": "def main():\n  while True:\n    try: input(); break\n    except: print('Again')\nmain()",
    "a simulation that changes what the classes use": f"while True:\n  LOG.clear(); {A_GAME.replace(chr(10), '; ')}rng.shuffle(game.deck); game.play_game()",
    "the same in a function": f"def run():\n  while True: LOG.clear(); {A_GAME.replace(chr(10), '; ')}game.play_game()\nrun()",
    "unit tests": "import unittest\nclass Test(unittest.TestCase):\n  def test(self): assert False\nunittest.main()",
}  # fmt: skip


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_is_not_run(script, tmp_path):
    mark = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    with sampling():
        report = check(write(tmp_path, {"uno.py": WITH_A_LOG + mark + SCRIPTS[script]}))
    assert (report.score, len(report.notes)) == (28, 1)  # The note is on an empty deck.
    assert not (tmp_path / "ran").exists()


def test_nor_is_one_between_the_classes_above_them_or_in_another_module(tmp_path):
    code = PYTHON.replace("class Player", f"assert JokerCard(7)\n{FOR_EVER}\nclass Player")
    top = "import tools\nimport not_there\nname = input()\n"
    files = {"uno.py": f"{top}{code}not_there.plot()", "tools.py": FOR_EVER}
    assert not_ok(results_of(write(tmp_path, files))) == {}


TABLES = {
    "a constant": "POINTS = {SpecialCard: 20, JokerCard: 50}",
    "a loop": "POINTS = {}\nfor kind, n in ((SpecialCard, 20), (JokerCard, 50)):\n  POINTS[kind] = n\nfor kind in iter(int, 1): pass",
    "a chain of constants": "TEN: int = 10\nn = 2\nPOINTS = {SpecialCard: n * TEN}\nn += 3\nPOINTS.setdefault(JokerCard, n * TEN)",
    "a function": "def fill():\n  global POINTS\n  POINTS = {}\n  more()\ndef more(): POINTS.update({SpecialCard: 20, JokerCard: 50})\nfill()",
    "a function that is given it": "POINTS = {}\ndef add(table, kind, n): table[kind] = n\nadd(POINTS, SpecialCard, 20)\n[add(POINTS, it, 50) for it in [JokerCard]]",
    "attributes of the classes": "SpecialCard.worth = 20\nsetattr(JokerCard, 'worth', 50)\nPOINTS = {it: it.worth for it in (SpecialCard, JokerCard)}",
    "rows": "ROWS = [[SpecialCard], [JokerCard]]\nfor row, n in zip(ROWS, (20, 50)): row.append(n)\nPOINTS = dict(ROWS)",
    "a row by another name": "ROWS = [[SpecialCard], [JokerCard]]\nfor i in range(2):\n  row = ROWS[i]\n  row.append(20 + 30 * i)\nPOINTS = dict(ROWS)",
    "the table by another name": "POINTS = {}\ntable = POINTS\ntable[SpecialCard], table[JokerCard] = 20, 50",
    "a function that imports it": "def table():\n  from rules import SPECIAL as low, JOKER as high\n  return {SpecialCard: low, JokerCard: high}\nPOINTS = table()",
    "functions that would play, if they were called": "def table(): return {SpecialCard: 20, JokerCard: 50, 'draw': lambda it, deck: it.draw_card(deck)}\nPOINTS = table()",
    "subclasses": "LOW = 20\nclass Rule: pass\nclass Special(Rule): worth = LOW\nPOINTS = {SpecialCard: Rule.__subclasses__()[0].worth, JokerCard: 50}",
    "names made as it runs": "globals()['POINTS'] = {SpecialCard: 20, JokerCard: 50}",
    "a decorator": "POINTS = {}\ndef enter(f): POINTS.update(f())\n@enter\ndef _(): return {SpecialCard: 20, JokerCard: 50}",
    "a new deck": "game = GameManager()\ngame.create_deck()\nPOINTS = {type(it): 50 if 'Joker' in it.get_card_value() else 20 for it in game.deck}\ngame.play_game()",
    "another module": "import rules\ntry: from rules import JOKER\nexcept ImportError: JOKER = 0\nPOINTS = {SpecialCard: rules.SPECIAL, JokerCard: JOKER}",
}  # fmt: skip


@pytest.mark.parametrize("table", TABLES)
def test_a_table_below_the_classes_is_filled(table, tmp_path):
    rules = f"SPECIAL = 20\nJOKER = 50\n{FOR_EVER}"
    files = {"uno.py": f"{WITH_A_TABLE}{TABLES[table]}\n{FOR_EVER}", "rules.py": rules}
    assert not_ok(results_of(write(tmp_path, files), "CountPoints")) == {}


def test_a_table_that_fails_costs_only_the_parts_that_read_it(tmp_path):
    with sampling("CountPoints"):
        report = check(write(tmp_path, {"uno.py": f"{WITH_A_TABLE}POINTS = {{Special: 20}}"}))
    assert [it.part for it in report.results if it.verdict == "wrong"] == ["CountPoints"]
    assert "'Special' is not defined (uno.py, line 197)" in report.notes[0]


@pytest.mark.parametrize("script", ["Card('7').get_card_value()", "first = Card('7').get_card_value()"])  # fmt: skip
def test_a_bug_on_which_the_script_would_hang_is_reported(script, tmp_path):
    hang = Change("", "return self.__value", FOR_EVER)
    folder = planted("python", tmp_path, hang, Change("", "else 50\n", f"else 50\n{script}"))
    results = results_of(folder)
    assert not_ok(results) == {"Card": "wrong"}
    assert "never ends" in results["Card"].detail


def test_a_script_that_passes_for_a_table_is_cut_short(tmp_path):
    with sampling():
        report = check(write(tmp_path, {"uno.py": f"{WITH_A_LOG}while True: LOG.clear()"}))
    assert report.score == 28
    assert "it takes too long (uno.py, line 199)" in report.notes[0]


def test_a_long_chain_of_elifs_is_only_code(tmp_path):
    chain = "if SIZE == 0: pass\n" + "elif SIZE == 1: SIZE = 0\n" * 990 + "else: SIZE = 7\n"
    code = PYTHON.replace("range(7)", "range(SIZE)")
    assert not_ok(results_of(write(tmp_path, {"uno.py": f"{code}SIZE = 2\n{chain}"}))) == {}


def test_a_module_that_only_the_script_imports_need_not_compile(tmp_path):
    files = {"uno.py": f"{PYTHON}if __name__ == '__main__':\n  import menu", "menu.py": "return"}
    assert not_ok(results_of(write(tmp_path, files))) == {}


HEAD, _, REST = PYTHON.partition("class Player")
IMPORTING = {"uno.py": f"from cards import *\nclass Player{REST}"}


@pytest.mark.parametrize(
    ("files", "cure"),
    [
        ({"uno.py": PYTHON.encode("utf-16")}, "uno.py is not in UTF-8. Save it again, as UTF-8"),
        ({"uno.py": f"{PYTHON}TITLE = 'é'".encode("cp1252")}, "uno.py is not in UTF-8"),
        (IMPORTING | {"cards.py": HEAD.encode("utf-16-le")}, "cards.py is not in UTF-8"),
        (IMPORTING | {"cards-1.py": HEAD}, "Rename cards-1.py to cards.py (uno.py, line 1)"),
        (IMPORTING | {"Cards (2).py": HEAD}, "Rename Cards (2).py to cards.py"),
        ({"uno.py": f"from unoadventure import *\nclass Player{REST}"}, "unoadventure is the checker's own package. Remove that import (uno.py, line 1)"),
        ({"uno.py": "import unoadventure\nclass Card(unoadventure.Card): ..."}, "Remove that import"),
        ({"uno.py": "from unoadventure.cards import Card\nclass BasicCard(Card): ..."}, "Remove that import"),
    ],
)  # fmt: skip
def test_a_solution_that_does_not_load_is_told_the_cure(files, cure, tmp_path):
    report = check(write(tmp_path, files))
    assert cure in report.error
    assert report.graded
