"""Drop players and cards from a failing case, for as long as it still fails."""

from collections.abc import Iterator

from unoadventure.checker.cases import port_reply
from unoadventure.checker.examiner import Attempt, Examiner
from unoadventure.checker.interpretations import STEPS
from unoadventure.checker.parts import Case


def smallest(failure: Attempt, examiner: Examiner) -> Attempt:
    kind = failure.reply.get("kind")
    if kind == "stopped":  # Each try could take seconds.
        return failure
    for case in _smaller(failure.case):
        expected = port_reply(case)
        is_defined = case["part"] not in STEPS or examiner.fairness.can_tell(case)
        if "problem" in expected or not is_defined:
            continue
        attempt = examiner.attempt(case, expected)
        if attempt.reply.get("kind") == "stopped":
            break
        if attempt.outcome == "fails" and attempt.reply.get("kind") == kind:
            return smallest(attempt, examiner)
    return failure


def _smaller(case: Case) -> Iterator[Case]:
    hands = case.get("hands", {})
    for name in reversed(hands) if len(hands) > 2 else ():
        if name != "Alice":
            smaller = case | {"hands": {each: hands[each] for each in hands if each != name}}
            for order in ("queue", "newcomers"):
                if order in case:
                    smaller[order] = [each for each in case[order] if each != name]
            yield smaller
    if case["part"] == "PlayGame":  # With fewer cards it is another game, which may never end.
        return
    for name, hand in hands.items():
        for cards in _shorter(hand, least=1 if name == "Alice" else 0):
            yield case | {"hands": hands | {name: cards}}
    for key in ("hand", "cards", "pile", "deck"):
        for cards in _shorter(case[key], least=1) if key in case else ():
            smaller = case.copy()
            smaller[key] = cards
            yield smaller


def _shorter(cards: list[str], least: int) -> Iterator[list[str]]:
    """Leave out as many cards as may go, then half as many, and so on down to one."""
    count = len(cards) - least
    while count > 0:
        for start in range(len(cards) - count, -1, -count):
            yield cards[:start] + cards[start + count :]
        count //= 2
