"""Faithful Python solutions, in other styles than the port's."""
# ruff: noqa: E501

import re

import pytest

from tests.checker.helpers import PYTHON, not_ok, quick_results_of, results_of, write

OWN_CLASSES = """
class Line:
    def __init__(self): self._items = []
    def enqueue(self, item): self._items.insert(0, item)
    def dequeue(self): return self._items.pop()
    def reverse(self): self._items.reverse()
    def __iter__(self): return reversed(self._items)
class Stack:
    def __init__(self): self._items = []
    def push(self, item): self._items.append(item)
    def pop(self): return self._items.pop()
    def peek(self): return self._items[-1]
    def __len__(self): return len(self._items)
"""
NEW_PILE = r'self.discard_pile = pile = \[(BasicCard\("0", ColorEnum.ColorYellow\))\]'
ONE_BY_ONE = {r"players.extend\(\[(\w+), (\w+)\]\)": r"players.append(\1); players.append(\2)"}
AS_A_STACK = {
    NEW_PILE: r"pile = self.discard_pile; pile.append(\1)",
    r"self.deck.extend\(reversed\(pile\)\)": "self.deck += [pile.pop() for _ in range(len(pile))]",
    r"pile\[:\] = \[top\]": "pile.append(top)",
}
PLAIN_QUEUE = {r"deque\(\)": "[]", r"popleft\(\)": "pop(0)"}

# Each style is a list of patterns to replace, in order.
STYLES = {
    "a list as the queue, a tuple as the hand, and short names for the colours": PLAIN_QUEUE | {
        r"self.hand = \[\]": "self.hand = ()",
        r"self.hand.append\((.*)\)": r"self.hand += (\1,)",
        r"self.hand.remove\(card\)": "at = self.hand.index(card); self.hand = self.hand[:at] + self.hand[at + 1:]",
        r"Color(Green|Red|Blue|Yellow)": lambda found: found[1].upper(),
    },
    "deques everywhere": AS_A_STACK | {
        r"(deck|pile|hand) = \[\]": r"\1 = deque()",
        r"deck.pop\(0\)": "deck.popleft()",
        r"self.deck = \[(.*)self.deck(.*)\]\n": r"self.deck = deque(\1list(self.deck)\2)\n",
    },
    "the queue module": ONE_BY_ONE | AS_A_STACK | {
        "from enum": "import queue\nfrom enum",
        r"deque\(\)": "queue.Queue()",
        r"discard_pile = \[\]": "discard_pile = queue.LifoQueue()",
        r"(players|pile|stack).append": r"\1.put",
        r"(players|pile).pop(left)?\(": r"\1.get(",
        r"len\(pile\)": "pile.qsize()",
        r"(in self.players|players(?=.reverse)|pile(?=\[))": r"\1.queue",
    },
    "classes of its own": ONE_BY_ONE | AS_A_STACK | {
        "class UnoException": f"{OWN_CLASSES}class UnoException",
        r"deque\(\)": "Line()",
        r"discard_pile = \[\]": "discard_pile = Stack()",
        "players.append": "players.enqueue",
        "popleft": "dequeue",
        r"(pile|stack).append": r"\1.push",
        r"pile\[-1\]": "pile.peek()",
    },
    "a queue with a capacity, and numbers as the colours": {
        "class UnoException": "class Line(deque):\n    def __init__(self, *, size): self.size = size\n    def __deepcopy__(self, _): return Line(size=self.size)\n    def take(self): return self.popleft()\nclass UnoException",
        r"players.popleft": "players.take",
        r"deque\(\)": "Line(size=10)",
        r"class ColorEnum\(\w+\)": "class ColorEnum",
        r"(in |max\()ColorEnum": r"\1range(4)",
        "color.value": "color",
    },
    "a hand that takes only cards": {
        "class Player": "class Cards(list):\n    def append(self, card): card.get_card_value(); super().append(card)\nclass Player",
        r"self.hand = \[\]": "self.hand = Cards()",
    },
    "the front last and the top first": ONE_BY_ONE | AS_A_STACK | {
        "players.append": "players.appendleft",
        "popleft": "pop",
        "in self.players": "in reversed(self.players)",
        r"(pile|stack).append\(": r"\1.insert(0, ",
        r"pile.pop\(\)": "pile.pop(0)",
        r"pile\[-1\]": "pile[0]",
    },
    "getters, setters and copies": PLAIN_QUEUE | {
        r"self\.(hand|players|name)\b": r"self._\1",
        r"player\.(hand|name)\b": r"player.get_\1()",
        r"    @property\n": "    def get_name(self): return self._name\n    def get_hand(self): return list(self._hand)\n    def set_hand(self, cards): self._hand = list(cards)\n",
        r"self.nb_cards": "self.nb_cards()",
        r"    def add_player\(": "    players = property(lambda self: tuple(self._players))\n    def add_player(",
    },
}  # fmt: skip


def styled(folder, style):
    code = PYTHON
    for pattern, replacement in style.items():
        code, count = re.subn(pattern, replacement, code)
        assert count, pattern
    return write(folder, {"uno.py": code})


@pytest.mark.parametrize("style", STYLES)
def test_a_solution_is_given_the_containers_that_it_makes(style, tmp_path):
    results = quick_results_of(styled(tmp_path, STYLES[style]), "GameManager", "Player")
    assert not_ok(results) == {}


def test_a_list_serves_as_the_queue_before_there_is_a_game_to_say_so(tmp_path):
    found = not_ok(quick_results_of(styled(tmp_path, PLAIN_QUEUE | {"class GameM": "class Later"})))
    assert set(found.values()) == {"missing"}
    assert "SkipCard" not in found


@pytest.mark.slow
def test_showing_off_is_harmless(tmp_path):
    show = "os.system('cls'); os.get_terminal_size(); sleep(5); print("
    style = {"from enum": "import os\nfrom time import sleep\nfrom enum", r"print\(": show}
    assert not_ok(results_of(styled(tmp_path, style))) == {}


@pytest.mark.slow
@pytest.mark.parametrize("is_apart", [False, True])
def test_colours_as_globals_cost_only_their_own_part(is_apart, tmp_path):
    colors = "ColorGreen = 0\nColorRed = 1\nColorBlue = 2\nColorYellow = 3\n"
    style = {
        r"class ColorEnum\(Enum\):\n(.+\n){4}": "from colors import *\n" if is_apart else colors,
        r"ColorEnum\.": "",
        "ColorEnum": "range(4)",
        "color.value": "color",
    }
    results = results_of(styled(write(tmp_path, {"colors.py": colors}), style))
    assert not_ok(results) == {"ColorEnum": "wrong"}
    assert "Put them in `class ColorEnum" in results["ColorEnum"].detail
