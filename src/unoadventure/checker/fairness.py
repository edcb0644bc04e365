"""Whether an outcome that is not the port's is a fair reading of the spec, or a bug."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from unoadventure.checker.cases import COLORS, JOKERS
from unoadventure.checker.interpretations import Interpretation, Run, by_every_reading, by_reading
from unoadventure.checker.parts import Case, Reply


@dataclass(frozen=True)
class Fair:
    """Another reading: the ruling behind each of its points. With none, the spec is silent.

    It `is_a_guess` when the outcome only could be fair, and a bug elsewhere may as well be why.
    """

    points: dict[str, str] = field(default_factory=dict)
    reading: Interpretation = field(default_factory=dict)
    is_a_guess: bool = False


@dataclass(frozen=True)
class Unfair:
    """A bug, with what the solution should have given by its own reading, and perhaps a hint."""

    expected: Reply
    hint: str = ""


def compare(case: Case, expected: Reply, outcome: Reply, known: Interpretation) -> Fair | Unfair:
    """Judge an outcome. `known` is how the solution has read the spec in the cases before."""
    part = case["part"]
    if "declared" in case:
        return Unfair(expected)
    if expected.get("kind") == "refused" == outcome.get("kind"):
        return Fair()
    if part in ("UseCard", "Play", "PlayGame"):
        return _by_readings(case, outcome, known)
    if fair := _by_freedom(case, expected, outcome):
        return fair
    if set(case.get("cards", ())) & set(JOKERS) and not outcome.get("in_setup"):
        return Fair({"a list of jokers is not sorted like a colour": "R8"}, is_a_guess=True)
    return Unfair(expected)


def _by_freedom(case: Case, expected: Reply, outcome: Reply) -> Fair | None:
    if case["part"] in _FREEDOMS and "problem" not in outcome:
        key, is_allowed = _FREEDOMS[case["part"]]
        try:
            if {**outcome, key: None} == {**expected, key: None}:
                return is_allowed(case, expected[key], outcome[key])
        except (TypeError, LookupError, ValueError):
            pass  # What came has not even the right shape.
    return None


def _by_readings(case: Case, outcome: Reply, known: Interpretation) -> Fair | Unfair:
    likeliest = by_reading(case, known)
    if likeliest.outcome == outcome:
        return _fair(likeliest)
    for question in likeliest.asked:  # Most often, one more answer explains it.
        for answer in range(len(question.answers)) if question.ruling else ():
            if (run := by_reading(case, {**known, question: answer})).outcome == outcome:
                return _fair(run)
    runs = list(by_every_reading(case))
    matching = [run for run in runs if run.outcome == outcome and run.is_defined]
    matching.sort(key=lambda run: (not run.is_fair, len(run.departures.items() ^ known.items())))
    if matching and matching[0].is_fair:
        return _fair(matching[0])
    fair = [run for run in runs if run.is_fair]
    expected = likeliest.outcome if likeliest.is_defined else runs[0].outcome
    if matching:
        bugs = [
            it.answers[answer] for it, answer in matching[0].departures.items() if not it.ruling
        ]
        return Unfair(expected, f"It looks as if {' and '.join(bugs)}.")
    if not outcome.get("in_setup") and not all(run.is_defined for run in fair):
        return Fair(is_a_guess=True)
    if any(run.recycles for run in fair) and _is_a_sound_ending(case, outcome):
        points = {"the pile is recycled in a way of its own": "R14"}
        return Fair(points if all(run.recycles for run in fair) else {}, is_a_guess=True)
    return Unfair(expected)


def _fair(run: Run) -> Fair:
    points = {it.answers[answer]: it.ruling or "" for it, answer in run.departures.items()}
    return Fair(points, run.departures)


def _is_a_sound_ending(case: Case, outcome: Reply) -> bool:
    """Whether one player won, no card was lost or copied, and the points are those of the hands."""
    try:
        hands = outcome["hands"]
        cards = Counter(sum(hands.values(), outcome["deck"] + outcome["pile"]))
        dealt = Counter[str](case["deck"])
        if dealt - cards or (cards - dealt).keys() - {"Y0"} or list(hands.values()).count([]) != 1:
            return False
    except (TypeError, LookupError):
        return False
    scored = by_reading({"part": "CountPoints", "hands": hands, "queue": case["queue"]}, {})
    return bool(outcome["returned"] == scored.outcome["returned"])


def _counts(_: Case, expected: dict[str, int], got: dict[str, int]) -> Fair | None:
    """The spec asks for the count of each colour, and says nothing of other keys."""
    return Fair() if {color: got[color] for color in COLORS} == expected else None


def _lists(_: Case, expected: list[list[str]], got: list[list[str]]) -> Fair | None:
    is_same = list(map(sorted, got)) == list(map(sorted, expected))
    return Fair({"the cards of a colour are not in the hand's order": "R8"}) if is_same else None


def _index(case: Case, expected: int, got: int) -> Fair | None:
    is_tie = got >= case["start"] and case["cards"][got] == case["cards"][expected]
    return Fair({"of equal maxima, it is not the first that is taken": "R8"}) if is_tie else None


def _hand(_: Case, expected: dict[str, list[str]], got: dict[str, list[str]]) -> Fair | None:
    hand = got["Alice"]
    colored = [card for card in expected["Alice"] if card not in JOKERS]
    jokers = [card for card in hand if card in JOKERS]
    if sorted(hand) == sorted(expected["Alice"]) and hand in (colored + jokers, jokers + colored):
        return Fair({"the jokers are not sorted, or not last": "R8"})
    return None


def _deck(case: Case, expected: list[str], got: list[str]) -> Fair | None:
    if sorted(got) == sorted(expected):
        return Fair({"the deck is in another order": "R10"})
    if sorted(got) == sorted(expected + case["deck"]):
        return Fair({"the cards are added to those already in the deck": "R10"})
    return None


# For each of these parts, the one thing in its outcome that the spec leaves some freedom in.
_FREEDOMS: dict[str, tuple[str, Callable[..., Fair | None]]] = {
    "GetNumberOfCardsByColor": ("returned", _counts),
    "GetCardsByColor": ("returned", _lists),
    "GetMaxIndexCard": ("returned", _index),
    "SortHand": ("hands", _hand),
    "CreateDeck": ("deck", _deck),
}
