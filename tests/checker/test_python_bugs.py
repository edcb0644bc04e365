"""Students' bugs and fair readings, planted in the Python solution.

The changes in a group are to parts that do not call each other, so one check finds them all.
"""
# ruff: noqa: E501

import re
import shlex
import sys

import pytest

from tests.checker.helpers import (
    Change,
    assert_found,
    name_of,
    not_ok,
    planted,
    quick_results_of,
    results_of,
    with_changes,
)
from unoadventure.checker.solutions import process
from unoadventure.cli import main

DRAW = "self.hand.append(deck.pop(0))"
REMOVE = "self.hand.remove(card)"
MAX = "> cards[best].get_card_value()"
REFILL = "self.deck.extend(reversed(pile))"
OWN_ORDER = "self.deck.extend(pile[1::2] + pile[::2])"
KEEP_TOP = "pile[:] = [top]"
RESHUFFLE = f"{KEEP_TOP}\n            self.shuffle_deck()"
NEW_COLOR = "if len(pile) > before:"
NEW_DECK = "self.deck.clear()"
REJOIN = "        players.append(self)\n        return False"

BUGS = [
    [Change("ColorEnum", "ColorBlue = 2\n    ColorYellow = 3", "ColorBlue = 3\n    ColorYellow = 2")],
    [Change("Card", "return self.__value", "return self.value")],
    [Change("Player", "return len(self.hand)", "return len(self.hand) % 8")],
    [Change("Player", "        self.hand = []", "\n    hand = []")],
    [Change("GameManager", "self.players = deque()", "self.players = None")],
    [
        Change("BasicCard", "len(card_value) > 1 or not", "not"),
        Change("SpecialCard", '("Skip", "PickTwo", "Reverse"):', '"Skip PickTwo Reverse":'),
        Change("JokerCard", "penalty % 2 or penalty > 8", "penalty % 2 and penalty > 8"),
        Change("GetNumberOfCardsByColor", "count(color) for color in ColorEnum", "count(color) for color in colors"),
        Change("GetMaxIndexCard", "best = start", "best = 0"),
        Change("AddPlayer", "self.players.append(player)", "self.players.appendleft(player)"),
        Change("CreateDeck", "(0, 4, 8)", "(0, 2, 4)"),
        Change("DrawCard", DRAW, "self.hand.append(deck.pop())"),
        Change("UseCard", REMOVE, "self.hand.pop(0)"),
        Change("SkipCard", "[actual_player, skipped]", "[skipped, actual_player]"),
        Change("ShuffleDeck", "(len(self.deck) + 4) // 5", "len(self.deck) // 5 + 1"),
        Change("CountPoints", "else 50", "else 40"),
    ],
    [
        Change("GetBestColor", "max(ColorEnum, key", "max(reversed(ColorEnum), key"),
        Change("GetCardsByColor", "[[] for _ in range(5)]", "[[]] * 5"),
        Change("SortCardsWithSameColor", "range(len(cards) - 1)", "range(min(5, len(cards) - 1))"),
        Change("AddPlayers", "for player in players:", "for player in players[:2]:"),
        Change("CreateDeck", "range(10)", "range(1, 10)"),
        Change("PickTwoCard", "victim.draw_card", "actual_player.draw_card"),
        Change("ReverseCard", "players.reverse()", "players.rotate()"),
        Change("JokerCard.UseCapacity", "range(self._penalty)", "range(self._penalty or 4)"),
        Change("ShuffleDeck", "self.deck[row::rows]", "self.deck[row::rows][:rows + 3]"),
        Change("DealCards", "range(7):\n            for player in self.players:", "self.players:\n            for player in [_] * 7:"),
    ],
    [
        Change("SortHand", "for cards in lists for card", "for cards in lists[:4] for card"),
        Change("SpecialCard.UseCapacity", '== "Skip"', '== "skip"'),
        Change("UseCard", REMOVE, "self.hand = [it for it in self.hand if vars(it) != vars(card)]"),
        Change("CountPoints", "for player in self.players}", "for player in self.players if player.hand}"),
    ],
    [
        Change("GetMaxIndexCard", "range(start + 1, len(cards))", "range(start + 1, len(cards))[:5]"),
        Change("Play", "card.color == actual_color", "card.color == getattr(pile[-1], 'color', actual_color)"),
    ],
    [Change("Play", REJOIN, "        return False")],
    [Change("Play", "for card in self.hand:\n            same", "for card in self.hand[:7]:\n            same")],
    [Change("Play", "== pile[-1].get_card_value()", "== pile[0].get_card_value()")],
    [Change("PlayGame", "color = ColorEnum.ColorYellow", "color = ColorEnum.ColorGreen")],
    [Change("PlayGame", "player.get_best_color()", "self.players[0].get_best_color()")],
    [Change("PlayGame", "return self.count_points()", "return {it: sum(map(points, it.hand)) for it in self.players}")],
    [Change("Play", "same_value = pile and", "same_value = card.get_card_value() != 'Reverse' and")],
    [
        Change("GetNumberOfCardsByColor", "{color: colors.count(color)", "{color.name: colors.count(color)"),
        Change("CountPoints", "{player: sum", "{player.name: sum"),
        Change("GetMaxIndexCard", f"cards[i].get_card_value() {MAX}", f"cards[i].get_card_value()[0] {MAX}[0]"),
        Change("GetCardsByColor", "lists = [[] for _ in range(5)]", "lists = vars(self).setdefault('lists', [[] for _ in range(5)])"),
        Change("JokerCard.UseCapacity", "[actual_player, following])", "[actual_player, following]); self._penalty = 0"),
        Change("DealCards", "player.draw_card(self.deck)", "player.hand.append(self.deck.pop(0))"),
        Change("SpecialCard.UseCapacity", "self.reverse_card(actual_player, players)", "players.reverse(); players.append(actual_player)"),
    ],
    [
        Change("JokerCard", "self._penalty = penalty", "self._penalty = 4"),
        Change("SortHand", "self.sort_cards_with_same_color(cards)", "cards.sort(key=Card.get_card_value, reverse=True)"),
    ],
    [Change("Player", "self.name = name", "pass")],
    [Change("Card", "self.__value = card_value", "Card.__value = card_value")],
    [Change("ShuffleDeck", "self.deck[row::rows]", "self.deck[row::rows][::-1]")],
]  # fmt: skip

RECYCLING = [
    Change("PlayGame", RESHUFFLE, KEEP_TOP),
    Change("PlayGame", KEEP_TOP, "pile.append(top)"),
    Change("PlayGame", REFILL, "self.deck.extend(pile[:0:-1])"),
    Change("PlayGame", RESHUFFLE, f"{RESHUFFLE}; self.players.rotate(-1)"),
    Change("PlayGame", REFILL, f"{OWN_ORDER}; self.players.reverse()"),
    Change("PlayGame", RESHUFFLE, f"{RESHUFFLE}; color = getattr(top, 'color', ColorEnum.ColorGreen)"),
    Change("PlayGame", RESHUFFLE, f"{KEEP_TOP}; 'again' in vars(self) or self.shuffle_deck(); self.again = True"),
    Change("PlayGame", f"{REFILL}\n            {KEEP_TOP}", "self.deck += [pile.pop() for _ in pile]; pile.append(top)"),
    Change("PlayGame", RESHUFFLE, f"{RESHUFFLE}; color = ColorEnum.ColorYellow"),
    Change("PlayGame", REFILL, OWN_ORDER, "R14"),
]  # fmt: skip

LAST_CARD = Change("Play", "if isinstance(card, BasicCard):\n                    p", "if isinstance(card, BasicCard) or not self.hand:\n                    p", "R2")  # fmt: skip
DIGITS_ONLY = Change("Play", "same_value = pile and", "same_value = isinstance(card, BasicCard) and pile and", "R3")  # fmt: skip
DRAWER_PICKS = Change("PlayGame", NEW_COLOR, "if pile:", "R5")
LAST_TWIN = Change("UseCard", REMOVE, "del self.hand[max(i for i, it in enumerate(self.hand) if vars(it) == vars(card))]", "R9")  # fmt: skip

READINGS = [
    [
        LAST_CARD,
        Change("GetMaxIndexCard", MAX, ">= cards[best].get_card_value()", "R8"),
        Change("SortHand", "for cards in lists:", "for cards in lists[:4]:", "R8"),
        Change("CreateDeck", NEW_DECK, "pass", "R10"),
        Change("PlayGame", REFILL, "self.deck.extend(pile)", "R14"),
    ],
    [
        DIGITS_ONLY,
        DRAWER_PICKS,
        Change("UseCard", REMOVE, "del self.hand[list(map(vars, self.hand)).index(vars(card))]", "R9"),
        Change("CreateDeck", "(0, 4, 8)", "(8, 4, 0)", "R10"),
    ],
    [LAST_TWIN, Change("PlayGame", KEEP_TOP, "pile.clear()", "R14")],
    [
        Change("DrawCard", DRAW, f"deck and {DRAW}", "ok"),
        Change("BasicCard", "len(card_value) > 1 or not card_value.isdigit()", "card_value not in '0 1 2 3 4 5 6 7 8 9'.split()", "ok"),
        Change("GetNumberOfCardsByColor", "{color: colors.count(color) for color in ColorEnum}", "__import__('collections').Counter(colors)", "ok"),
        Change("GetBestColor", "counts.get", "counts.__getitem__", "ok"),
    ],
]  # fmt: skip


@pytest.mark.parametrize("changes", BUGS + READINGS, ids=name_of)
@pytest.mark.slow
def test_each_change_earns_its_verdict(changes, tmp_path):
    assert_found(with_changes(tmp_path, *changes), changes)


@pytest.mark.parametrize("change", RECYCLING)
@pytest.mark.slow
def test_each_way_of_recycling_earns_its_verdict(change, tmp_path):
    assert_found(quick_results_of(planted("python", tmp_path, change), "recycling"), [change])


@pytest.mark.slow
def test_a_solution_that_differs_everywhere_still_has_its_game_judged(tmp_path):
    readings = [LAST_CARD, DIGITS_ONLY, DRAWER_PICKS, LAST_TWIN]
    readings.append(Change("PlayGame", KEEP_TOP, "pile.clear()"))
    fair = {"UseCard": "R9", "Play": "R2 R3", "PlayGame": "R5 R14"}
    assert not_ok(quick_results_of(planted("python", tmp_path, *readings), *fair)) == fair

    bug = Change("PlayGame", "if is_joker else", "if is_joker and len(pile) < 9 else color if is_joker else")  # fmt: skip
    found = not_ok(quick_results_of(planted("python", tmp_path, *readings, bug), *fair))
    assert found == fair | {"PlayGame": "wrong"}


@pytest.mark.slow
def test_a_tie_between_jokers_is_told_as_a_tie(tmp_path):
    last_of_equals = Change("GetMaxIndexCard", MAX, ">= cards[best].get_card_value()")
    results = quick_results_of(planted("python", tmp_path, last_of_equals), "GetMaxIndexCard")
    assert str(results["GetMaxIndexCard"]) == (
        "differs  GetMaxIndexCard: Here a tie for the highest card does not go to the first (R8)."
    )
    assert "Alice.GetMaxIndexCard(cards, " in results["GetMaxIndexCard"].detail


def test_a_bug_of_its_own_is_found_in_a_part_that_also_calls_a_broken_one(tmp_path):
    unwritten = Change("ReverseCard", "def reverse_card(", "def later(", "missing")
    changes = [unwritten, Change("Play", REJOIN, "        return False")]
    assert_found(with_changes(tmp_path, *changes), changes)


def test_unwritten_parts_are_missing(tmp_path):
    changes = [
        Change("SortHand", "def sort_hand(", "def later(", "missing"),
        Change("DrawCard", DRAW, "pass", "missing"),
        Change("GetBestColor", "return max(ColorEnum, key=counts.get)", "raise NotImplementedError", "missing"),
        Change("AddPlayer", "self.players.append(player)", '"""To do."""', "missing"),
    ]  # fmt: skip
    assert_found(with_changes(tmp_path, *changes), changes)


def test_an_empty_class_that_inherits_its_work_is_wrong_and_not_missing(tmp_path):
    unchecked = Change("", "if len(card_value) > 1 or not card_value.isdigit():", "if False:")
    renamed = Change("", "class BasicCard(Card):", "class Colored(Card):")
    empty = Change("", "class SpecialCard(", "class BasicCard(Colored): ...\nclass SpecialCard(")
    results = quick_results_of(planted("python", tmp_path, unchecked, renamed, empty), "BasicCard")
    assert not_ok(results) == {"BasicCard": "wrong"}


@pytest.mark.slow
def test_one_object_twice_in_the_deck_is_a_bug_only_with_a_filter_by_identity(tmp_path):
    twice = Change("", "for _ in range(2):\n            for color", "for _ in [1]:\n            for color")  # fmt: skip
    doubled = Change("", "(0, 4, 8)]", "(0, 4, 8)]\n        self.deck *= 2")
    both = ("UseCard", "PlayGame")
    by_identity = Change("", REMOVE, "self.hand = [it for it in self.hand if it is not card]")
    assert not_ok(quick_results_of(planted("python", tmp_path, by_identity), "UseCard")) == {}
    assert not_ok(quick_results_of(planted("python", tmp_path, twice, doubled), *both)) == {}
    results = quick_results_of(planted("python", tmp_path, twice, doubled, by_identity), *both)
    assert not_ok(results) == {"UseCard": "wrong", "PlayGame": "waiting"}
    assert "CreateDeck" in results["UseCard"].detail


@pytest.mark.parametrize("forgets", ["DrawCard", "UseCard"])
def test_a_stored_count_is_wrong_at_the_method_that_leaves_it_stale(forgets, tmp_path):
    stored = "def __setattr__(self, name, cards):\n        vars(self).update({name: cards, 'nb_cards': len(cards)})"
    changes = [
        Change("", "@property\n    def nb_cards(self):\n        return len(self.hand)", stored)
    ]
    counting = {
        "DrawCard": (REMOVE, f"{REMOVE}; self.hand = self.hand"),
        "UseCard": (DRAW, "self.hand += [deck.pop(0)]"),
    }
    results = with_changes(tmp_path, *changes, Change(forgets, *counting[forgets]))
    assert_found(results, [Change(forgets, "", "")])
    assert "Got       Alice's NbCards: " in results[forgets].detail


def test_a_case_that_cannot_be_set_up_is_dropped(tmp_path):
    no_eight = Change("JokerCard", "class Player", "    def __new__(cls, penalty): return object.__new__(None if penalty == 8 else cls)\nclass Player")  # fmt: skip
    found = not_ok(with_changes(tmp_path, no_eight, Change("CountPoints", "else 50", "else 40")))
    assert found == {"JokerCard": "wrong", "CreateDeck": "waiting", "CountPoints": "wrong"}


@pytest.mark.parametrize("refused", ["1", "7"])
@pytest.mark.slow
def test_a_refused_digit_is_laid_at_no_other_part(refused, tmp_path):
    change = Change("BasicCard", "class SpecialCard", f"    def __new__(cls, value, _): return object.__new__(None if value == '{refused}' else cls)\nclass SpecialCard")  # fmt: skip
    parts = ("Card", "BasicCard", "Player", "GameManager", "CountPoints")
    assert_found(quick_results_of(planted("python", tmp_path, change), *parts), [change])


def test_a_helper_that_always_crashes_is_not_laid_at_its_caller(tmp_path):
    crash = Change("GetNumberOfCardsByColor", "colors.count(color)", "colours.count(color)")
    assert_found(quick_results_of(planted("python", tmp_path, crash), "GetBestColor"), [crash])


def test_a_count_that_is_remembered_is_wrong_at_player(tmp_path):
    cached = Change("Player", "@property", "@__import__('functools').cached_property")
    assert_found(with_changes(tmp_path, cached), [cached])


@pytest.mark.slow
def test_a_wrong_game_names_the_turn_and_the_command_that_tells_it(tmp_path, capsys):
    bug = Change("PlayGame", NEW_COLOR, "if False:")
    detail = with_changes(tmp_path, bug)["PlayGame"].detail
    turn, name, card = re.search(
        r"turn (\d+): (\w+) should play (\w+), but \w+ was played", detail
    ).groups()
    assert "the current colour should be Color" in detail
    capsys.readouterr()
    assert main(shlex.split(detail.split("Watch     unoadventure ")[1])) == 0
    assert f" {turn}. {name} plays {card}\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (Change("Player", "        self.hand = []", "\n    hand = []"), "Two players share one list: what is put in the Hand"),
        (Change("Player", "name):\n        self.name = name\n        self.hand = []", "name, hand=[]):\n        self.name, self.hand = name, hand"), "Two players share"),
        (Change("GameManager", "    def __init__(self):\n        self.players = deque()", "    players = deque()\n    def __init__(self):"), "Two games share one list: what is put in the Players"),
        (Change("PlayGame", KEEP_TOP, "pile.append(top)"), "cards are doubled when the pile is recycled"),
        (Change("PlayGame", REFILL, "self.deck.extend(pile[:0:-1])"), "cards are lost when the pile is recycled"),
        (Change("CreateDeck", "(0, 4, 8)", "(2, 8, 4)"), "The deck has 2 cards too many: [Joker2 Joker2].\nGiven     deck: []\nCall      game.CreateDeck()"),
        (Change("CreateDeck", "(0, 4, 8)", "(0, 4)"), "The deck has 2 cards too few: [Joker8 Joker8]"),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_a_report_names_the_bug_and_prints_no_long_list(change, said, tmp_path):
    results = quick_results_of(planted("python", tmp_path, change), "recycling")
    assert results[change.part].verdict == "wrong"
    assert said in results[change.part].detail
    told = results[change.part].detail.partition("Watch")[0]
    assert len(re.findall(r"\b[GRBY]\d\b", told)) <= 20


def test_a_member_that_the_spec_demands_is_not_offered_for_another(tmp_path):
    setter = Change("", "def sort_hand(", "def set_hand(self, cards): self.hand = cards\n    def later(")  # fmt: skip
    assert with_changes(tmp_path, setter)["SortHand"].detail == "It is absent."


def test_a_name_that_is_nearly_there_is_pointed_out(tmp_path):
    british = Change("", "def get_best_color", "def get_best_colour")
    results = with_changes(tmp_path, british, Change("", "def sort_hand(", "def later("))
    assert (
        results["GetBestColor"].detail == "It is absent. Is Player.get_best_colour meant to be it?"
    )
    assert results["SortHand"].detail == "It is absent."


@pytest.mark.slow
def test_a_game_that_cannot_be_made_spoils_no_players_part(tmp_path):
    bug = Change("GameManager", "self.players = deque()", "__import__('os')._exit(3)")
    found = not_ok(results_of(planted("python", tmp_path, bug)))
    of_the_game = [
        "AddPlayer",
        "AddPlayers",
        "CreateDeck",
        "ShuffleDeck",
        "CountPoints",
        "DealCards",
        "PlayGame",
    ]
    assert found == {"GameManager": "wrong"} | dict.fromkeys(of_the_game, "waiting")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a Python solution's memory")
@pytest.mark.slow
def test_memory_is_limited(tmp_path):
    results = results_of(planted("python", tmp_path, Change("", NEW_DECK, "bytearray(3 << 30)")))
    assert "runs out of memory" in results["CreateDeck"].detail


@pytest.mark.slow
def test_a_method_that_misbehaves_spoils_only_its_own_part(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_FOR_A_CALL", 0.2)
    monkeypatch.setattr(process, "_SECONDS_FOR_A_SECOND_TRY", 0.2)
    changes = [
        Change("GetBestColor", "counts = self.get_number_of_cards_by_color()", "self.get_best_color()"),
        Change("SortHand", "lists = self.get_cards_by_color()", "while True: print('again')"),
        Change("AddPlayers", "self.add_player(player)", "input('Name? ')"),
        Change("SkipCard", "skipped = players.popleft()", "__import__('os')._exit(3)"),
        Change("ReverseCard", "players.reverse()", "raise SystemExit"),
        Change("ShuffleDeck", "rows = (len(self.deck) + 4) // 5", r"raise ValueError('\x1b[2J\nok ' + __file__)"),
        Change("UseCard", "stack.append(card)", "stack.append(card); open(__file__ + '.log', 'w')"),
    ]  # fmt: skip
    results = results_of(planted("python", tmp_path, *changes))
    got = {part: it.detail.splitlines()[0] for part, it in results.items() if it.verdict == "wrong"}
    lines = (tmp_path / "uno.py").read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "ValueError" in text)
    assert got.pop("ShuffleDeck").endswith(
        rf"ValueError: \x1b[2J\nok uno.py (uno.py, line {line})."
    )
    causes = {
        "GetBestColor": "RecursionError",
        "SortHand": "time limit: look at the loop (uno.py, line",
        "AddPlayers": "waits for input",
        "SkipCard": "ends the program, with status 3",
        "ReverseCard": "ends the program",
    }
    assert got.keys() == causes.keys()
    assert [part for part, cause in causes.items() if cause not in got[part]] == []
    assert [file.name for file in tmp_path.iterdir()] == ["uno.py"]
