"""Each method is judged on its own work: one slip in a helper costs one part, and hides no bug."""
# ruff: noqa: E501

import pytest

from tests.checker.helpers import Change, not_ok, planted, require_dotnet
from tests.checker.test_python_bugs import DRAWER_PICKS, KEEP_TOP, LAST_CARD, RESHUFFLE
from tests.checker.test_sorting import PYTHON_SORT
from unoadventure.checker import check

pytestmark = pytest.mark.slow

SORT = "SortCardsWithSameColor"
FROM_THE_END = Change("DrawCard", "deck.pop(0)", "deck.pop()")
FROM_ZERO = Change("GetMaxIndexCard", "best = start", "best = 0")
SKIP = Change("SkipCard", "[actual_player, skipped]", "[skipped, actual_player]")
LAST_BEST = Change("GetBestColor", "max(ColorEnum, key", "max(reversed(ColorEnum), key")
POINTS = Change("CountPoints", "else 50", "else 40")
SHUFFLE = Change("ShuffleDeck", "self.deck[row::rows]", "self.deck[row::rows][::-1]")
NO_VALUE_MATCH = Change("Play", " or same_value:", ":")
LISTS = Change("GetCardsByColor", "lists[4 if", "lists[0 if")
THROUGH_SKIP = Change("", "victim = players.popleft()", "victim = players[0]"), Change("", "players.extend([actual_player, victim])", "self.skip_card(actual_player, players)")  # fmt: skip
THROUGH_LISTS = Change("", "colors.count(color)", "len(self.get_cards_by_color()[color.value])")

SLIPS = [
    [FROM_THE_END],
    [FROM_ZERO],
    [FROM_ZERO, Change("", "range(len(cards) - 1)", "range(len(cards))")],
    [SKIP, *THROUGH_SKIP],
    [LAST_BEST],
    [POINTS],
    [SHUFFLE],
    [NO_VALUE_MATCH],
    [LISTS, THROUGH_LISTS],
    [Change("ColorEnum", "0\n    ColorRed = 1\n    ColorBlue = 2\n    ColorYellow = 3", "1\n    ColorRed = 2\n    ColorBlue = 3\n    ColorYellow = 4")],
    [Change("Player", "return len(self.hand)", "return len(self.hand) - 1")],
    [Change("Player", "        self.hand = []", "\n    hand = []")],
    [Change("Player", "self.hand = []", "hand = []")],
    [Change("GameManager", "self.deck = []", "self.deck = None")],
    [Change("GetCardsByColor", "[[] for _ in range(5)]", "[[]] * 5")],
    [Change("GetCardsByColor", "return lists\n", "return lists[:4]\n")],
    [Change("CountPoints", "{player: sum", "{player.name: sum")],
    [Change("AddPlayer", "self.players.append(player)", "self.players.appendleft(player)")],
    [Change("UseCard", "self.hand.remove(card)", "self.hand.pop(0)")],
    [Change("JokerCard.UseCapacity", "range(self._penalty)", "range(self._penalty or 4)")],
    [Change("ReverseCard", "players.reverse()", "assert len(players) < 9; players.reverse()")],
]  # fmt: skip

# A slip in a helper, and another in a method that calls it.
PAIRS = [
    (FROM_THE_END, Change("DealCards", "range(7)", "range(6)")),
    (FROM_THE_END, Change("PickTwoCard", "range(2):\n            victim", "range(1):\n            victim")),
    (FROM_THE_END, Change("Play", "        players.append(self)\n        return False", "        return False")),
    (FROM_THE_END, Change("PlayGame", "player.get_best_color()", "self.players[0].get_best_color()")),
    (FROM_ZERO, Change(SORT, "range(len(cards) - 1)", "range(len(cards) - 2)")),
    (SKIP, Change("SpecialCard.UseCapacity", '== "Skip"', '== "skip"')),
    (LISTS, Change("SortHand", "for cards in lists for card", "for cards in lists[::-1] for card")),
    (POINTS, Change("PlayGame", RESHUFFLE, KEEP_TOP)),
    (LAST_BEST, Change("PlayGame", "color = ColorEnum.ColorYellow", "color = ColorEnum.ColorGreen")),
    (SHUFFLE, Change("PlayGame", RESHUFFLE, f"{RESHUFFLE}; self.shuffle_deck()")),
    (NO_VALUE_MATCH, Change("PlayGame", KEEP_TOP, "pile.append(top)")),
    (NO_VALUE_MATCH, Change("PlayGame", RESHUFFLE, f"{RESHUFFLE}; color = ColorEnum.ColorYellow")),
    (FROM_THE_END, Change("PlayGame", RESHUFFLE, f"{RESHUFFLE}; color = getattr(top, 'color', ColorEnum.ColorGreen)")),
    (FROM_THE_END, Change("PlayGame", RESHUFFLE, f"{KEEP_TOP}; 'again' in vars(self) or self.shuffle_deck(); self.again = True")),
    (Change("DrawCard", "self.hand.append(deck.pop(0))", "pass"), Change("DealCards", "range(7)", "range(6)")),
    # No game gets past these helpers to the caller's bug.
    (Change("ShuffleDeck", "rows = (len", "rows = None + (len"), Change("PlayGame", KEEP_TOP, "pile.append(top)")),
    (Change("Play", "return self.nb_cards == 0", "return True"), Change("PlayGame", KEEP_TOP, "pile.append(top)")),
]  # fmt: skip


def checked(folder, *changes, language="python"):
    return {result.part: result for result in check(planted(language, folder, *changes)).results}


@pytest.mark.parametrize("changes", SLIPS, ids=lambda changes: changes[0].part)
def test_one_slip_costs_one_part(changes, tmp_path):
    assert not_ok(checked(tmp_path, *changes)) == {changes[0].part: "wrong"}


@pytest.mark.parametrize(("helper", "caller"), PAIRS, ids=lambda change: change.part)
def test_a_bug_in_the_caller_is_not_passed(helper, caller, tmp_path):
    results = checked(tmp_path, helper, caller)
    assert not results[caller.part].passed
    blamed = {part for part, result in results.items() if result.verdict in ("wrong", "missing")}
    assert blamed - {caller.part} == {helper.part}


def test_a_caller_that_disagrees_waits_and_names_the_helper(tmp_path):
    result = checked(tmp_path, *PAIRS[0])["DealCards"]
    assert (result.verdict, result.detail) == ("waiting", "Fix DrawCard first.")


def test_a_caller_waits_for_a_helper_that_always_crashes(tmp_path):
    crash = Change("", "best = start", "best = begin")
    waiting = {SORT: "waiting", "SortHand": "waiting"}
    assert not_ok(checked(tmp_path, crash)) == {"GetMaxIndexCard": "wrong"} | waiting


def test_a_forgotten_self_is_named_and_not_blamed_on_the_callers(tmp_path):
    results = checked(tmp_path, Change("", "def draw_card(self, deck)", "def draw_card(deck)"))
    assert [part for part, it in results.items() if it.verdict == "wrong"] == ["DrawCard"]
    assert "draw_card must take the parameters self, deck (uno.py, line 119)" in results["DrawCard"].detail  # fmt: skip


def test_a_caller_may_pass_a_helper_the_parameters_that_it_has(tmp_path):
    changes = [
        Change("", "def skip_card(self, actual_player, players)", "def skip_card(self, actual_player, players, deck)"),
        Change("", "self.skip_card(actual_player, players)", "self.skip_card(actual_player, players, deck)"),
    ]  # fmt: skip
    assert not_ok(checked(tmp_path, *changes)) == {"SkipCard": "wrong"}


def test_a_helper_that_is_not_called_is_no_excuse(tmp_path):
    own_bug = Change("", "colors.count(color)", "min(1, colors.count(color))")
    assert checked(tmp_path, LISTS, own_bug)["GetNumberOfCardsByColor"].verdict == "wrong"


def test_fair_readings_pass_beside_a_broken_helper(tmp_path):
    found = not_ok(checked(tmp_path, FROM_THE_END, LAST_CARD, DRAWER_PICKS, Change("", KEEP_TOP, "pile.clear()")))  # fmt: skip
    assert found == {"DrawCard": "wrong", "Play": "R2", "PlayGame": "R5 R14"}


def test_the_calls_that_the_spec_demands_are_still_judged(tmp_path):
    by_hand = Change("", "return self.count_points()", "return {it: sum(map(points, it.hand)) for it in self.players}")  # fmt: skip
    detail = checked(tmp_path, FROM_THE_END, by_hand)["PlayGame"].detail
    assert detail == "It must call CountPoints, as the spec says, and does not."


def test_so_is_the_selection_sort(tmp_path):
    for_show = "        cards and self.get_max_index_card(cards, 0)\n        cards.sort(key=Card.get_card_value, reverse=True)\n"
    detail = checked(tmp_path, FROM_ZERO, Change("", PYTHON_SORT, for_show))[SORT].detail
    assert "demands a selection sort" in detail


def test_slips_in_csharp_cost_a_part_each(tmp_path):
    require_dotnet()
    slips = [
        Change("GetMaxIndexCard", "int max = start;", "int max = 0;"),
        Change("DrawCard", "Hand.Append(", "Hand.Prepend("),
        Change("GetNumberOfCardsByColor", "counts[color]++", "counts[color] = 1"),
        Change("CountPoints", "SpecialCard => 20", "SpecialCard => 25"),
    ]
    found = not_ok(checked(tmp_path, *slips, language="csharp"))
    assert found == {slip.part: "wrong" for slip in slips}


def test_so_do_containers_that_a_constructor_forgets(tmp_path):
    require_dotnet()
    slips = [
        Change("Player", "Hand = new Card[0];", ""),
        Change("GameManager", "Players = new Queue<Player>();", ""),
    ]
    found = not_ok(checked(tmp_path, *slips, language="csharp"))
    assert found == {slip.part: "wrong" for slip in slips}
