"""Whether a reply that is not the port's is a fair reading of the spec, or a bug."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from unoadventure.checker.cases import JOKERS
from unoadventure.checker.interpretations import (
    LAST_PLACE,
    RECYCLED_ORDER,
    SLIP,
    TWIN,
    Helpers,
    Interpretation,
    OpenPoint,
    Replay,
    fair_interpretations,
)
from unoadventure.checker.parts import COLORS, Case, Reply

REPLAYED = ("Play", "PlayGame")
_FAIR = fair_interpretations()
_OF_THE_REST: list[Interpretation] = [{}, {LAST_PLACE: 1}]  # For the other parts.
# A way in which a case can go, with the interpretations that take it.
_Way = tuple[Replay, list[Interpretation]]


class Difference(NamedTuple):
    """A fair reading that is not the port's."""

    ruling: str
    point: str


_OWN_ORDER = Difference("R14", "the pile is recycled in an order of its own")


class Fair(NamedTuple):
    """A fair reply, with what it shows of how the solution reads the spec."""

    differences: Sequence[Difference] = ()
    ways: Sequence[_Way] = ()  # For a turn or a game: those that end in this reply.
    has_own_order: bool = False


class Unfair(NamedTuple):
    """A bug, with what the solution should have given by its own reading, and perhaps a hint."""

    expected: Reply
    hint: str = ""


class Fairness:
    """Keeps the interpretations that explain all of a solution's turns and games so far.

    A solution may take any of them, but has to keep to one.
    """

    def __init__(self) -> None:
        self._possible = _FAIR
        self._last: tuple[Case, Helpers | None, list[_Way]] = ({}, None, [])
        self._has_recycled = self._has_own_order = False

    def replay(self, case: Case) -> Replay:
        """Play the case as the solution most likely does."""
        return self._replays(case, None)[0][0]

    def ends(self, game: Case, helpers: Helpers) -> bool:
        """Whether someone wins with these helpers, as the solution most likely plays the game."""
        return Replay(game, self._possible[0], helpers).reply is not None

    def needed(self, case: Case, helpers: Helpers | None = None) -> set[str]:
        """Return the methods that the case may call for."""
        return {part for replay, _ in self._replays(case, helpers) for part in replay.needed}

    def can_tell(self, case: Case, helpers: Helpers | None = None) -> bool:
        """Whether the steps say what comes of the case, however the solution may read them."""
        return all(
            replay.reply and not (self._has_own_order and replay.draws_recycled_cards)
            for replay, _ in self._replays(case, helpers)
        )

    def judge(
        self, case: Case, expected: Reply, reply: Reply, helpers: Helpers | None = None
    ) -> Fair | Unfair:
        """With `helpers`, what the steps give with those is fair too."""
        if case["part"] in REPLAYED:
            return self._by_interpretation(case, reply, helpers)
        own = [replay.reply for replay, _ in self._replays(case, helpers)] if helpers else []
        fair_replies = [*filter(None, own), expected]
        if reply in fair_replies or expected.get("kind") == "refused" == reply.get("kind"):
            return Fair()
        for fair in fair_replies:
            if (found := _freedoms_taken(case, fair, reply)) is not None:
                return Fair(found)
        return Unfair(expected)

    def keep_to(self, fair: Fair) -> None:
        """From now on, hold the solution to the interpretations that explain this reply."""
        if not fair.ways:
            return
        self._has_own_order = fair.has_own_order
        self._has_recycled |= fair.ways[0][0].recycles > 0
        possible = [each for _, alike in fair.ways for each in alike]
        if len(possible) < len(self._possible):
            self._possible, self._last = sorted(possible, key=len), ({}, None, [])

    def differences(self) -> set[Difference]:
        """Return those of the likeliest interpretation."""
        return set(_differences(self._possible[0], self._has_own_order))

    def _by_interpretation(
        self, case: Case, reply: Reply, helpers: Helpers | None
    ) -> Fair | Unfair:
        replays, has_own_order = self._replays(case, helpers), self._has_own_order
        fitting = [it for it in replays if _fits(it[0], reply, any_order=has_own_order)]
        slip = "" if fitting else self._slip(case, reply, helpers)
        if not (fitting or slip or self._has_recycled):
            fitting = [it for it in replays if _fits(it[0], reply, any_order=True)]
            has_own_order = True
        if not fitting:
            return Unfair(replays[0][0].reply or {}, slip or self._change_of_mind(case, reply))
        found = [it for replay, _ in fitting for it in _differences(replay.answers, has_own_order)]
        return Fair(found, fitting, has_own_order)

    def _replays(self, case: Case, helpers: Helpers | None) -> list[_Way]:
        if self._last[:2] != (case, helpers):
            possible = self._possible if case["part"] in REPLAYED else _OF_THE_REST
            self._last = case, helpers, list(_ways(case, possible, helpers))
        return self._last[2]

    def _slip(self, case: Case, reply: Reply, helpers: Helpers | None) -> str:
        """Name the common slip at recycling that gives this reply, if there is one."""
        for replay, alike in self._replays(case, helpers):
            for slip in range(1, len(SLIP.answers) if replay.recycles else 0):
                if Replay(case, {**alike[0], SLIP: slip}, helpers).reply == reply:
                    return f"It looks as if {SLIP.answers[slip]}."
        return ""

    def _change_of_mind(self, case: Case, reply: Reply) -> str:
        likeliest = self.replay(case)
        for point, answer in likeliest.answers.items():
            for other in _other_answers(point, answer):
                if Replay(case, {**self._possible[0], point: other}).reply == reply:
                    here, before = point.answers[other], point.answers[answer]
                    return f"Keep to one reading of {point.ruling}: here {here}; before, {before}."
        return ""


def _differences(answers: Interpretation, has_own_order: bool) -> Iterator[Difference]:
    if has_own_order:
        yield _OWN_ORDER
    untold = (TWIN, RECYCLED_ORDER) if has_own_order else (TWIN,)  # UseCard tells of twins.
    for point, answer in answers.items():
        if answer and point.ruling and point not in untold:
            yield Difference(point.ruling, point.answers[answer])


def _ways(case: Case, left: list[Interpretation], helpers: Helpers | None) -> Iterator[_Way]:
    while left:
        replay = Replay(case, left[0], helpers)
        alike, left = left, []
        for point, answer in replay.answers.items():
            left += [each for each in alike if each.get(point, 0) != answer]
            alike = [each for each in alike if each.get(point, 0) == answer]
        yield replay, alike


def _other_answers(point: OpenPoint, answer: int) -> list[int]:
    return [other for other in range(len(point.answers)) if point.ruling and other != answer]


def _fits(replay: Replay, reply: Reply, *, any_order: bool) -> bool:
    if replay.reply and any_order and replay.recycles and isinstance(reply.get("deck"), list):
        return _with_sorted_deck(replay.reply) == _with_sorted_deck(reply)
    return replay.reply == reply


def _with_sorted_deck(reply: Reply) -> Reply:
    return reply | {"deck": sorted(reply["deck"], key=str)}


Hands = dict[str, list[str]]
Found = list[Difference] | None


def _freedoms_taken(case: Case, expected: Reply, reply: Reply) -> Found:
    """Return those that explain how the reply differs, or None if it is a bug."""
    if case["part"] in _FREEDOMS and "problem" not in reply:
        key, differences = _FREEDOMS[case["part"]]
        with contextlib.suppress(TypeError, LookupError):  # It may not even have the right shape.
            if {**reply, key: None} == {**expected, key: None}:
                return differences(case, expected[key], reply[key])
    return None


def _only_if(is_fair: bool, ruling: str, point: str) -> Found:
    return [Difference(ruling, point)] if is_fair else None


def _counts(_: Case, expected: dict[str, int], got: dict[str, int]) -> Found:
    """The spec asks for the count of each colour, and says nothing of other keys."""
    return [] if {color: got[color] for color in COLORS} == expected else None


def _lists(_: Case, expected: list[list[str]], got: list[list[str]]) -> Found:
    is_same = list(map(sorted, got)) == list(map(sorted, expected))
    return _only_if(is_same, "R8", "the cards of a colour are not in the hand's order")


def _index(case: Case, expected: int, got: int) -> Found:
    is_tie = got >= case["start"] and case["cards"][got][1:] == case["cards"][expected][1:]
    return _only_if(is_tie, "R8", "a tie for the highest card does not go to the first")


def _sorted_list(case: Case, _: list[str], got: list[str]) -> Found:
    return _only_if(got == case["cards"] and got[0] in JOKERS, "R8", "jokers are left unsorted")


def _sorted_hand(case: Case, expected: Hands, got: Hands) -> Found:
    colored = [card for card in expected["Alice"] if card not in JOKERS]
    jokers = [[it for it in hands["Alice"] if it in JOKERS] for hands in (expected, case["hands"])]
    is_fair = any(got["Alice"] in (colored + each, each + colored) for each in jokers)
    return _only_if(is_fair, "R8", "the jokers are not sorted, or not last")


def _deck(case: Case, expected: list[str], got: list[str]) -> Found:
    is_added = sorted(got) == sorted(expected + case["deck"])
    if sorted(got) == sorted(expected):
        return [Difference("R10", "the deck is in another order")]
    return _only_if(is_added, "R10", "the cards are added to those already in the deck")


def _twin(case: Case, _: Hands, got: Hands) -> Found:
    hand = case["hands"]["Alice"]
    twins = [index for index, card in enumerate(hand) if card == hand[case["held"]]]
    for which, index in (("first", twins[0]), ("last", twins[-1])):
        if got["Alice"] == hand[:index] + hand[index + 1 :]:
            return [Difference("R9", f"of two equal cards, the {which} is used")]
    return None


# For each of these parts, the one thing in its reply that the spec leaves some freedom in.
_FREEDOMS: dict[str, tuple[str, Callable[..., Found]]] = {
    "GetNumberOfCardsByColor": ("returned", _counts),
    "GetCardsByColor": ("returned", _lists),
    "GetMaxIndexCard": ("returned", _index),
    "SortCardsWithSameColor": ("cards", _sorted_list),
    "SortHand": ("hands", _sorted_hand),
    "CreateDeck": ("deck", _deck),
    "UseCard": ("hands", _twin),
}
