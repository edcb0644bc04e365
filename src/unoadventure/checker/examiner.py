"""One case: what a solution makes of it, and whose fault it is if that is not the port's reply.

If the method has called a broken helper, the spec's steps are taken again with that same helper.
A method that agrees with those has done its own work well.
"""

import json
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from unoadventure.checker.cases import cards_in, classes_in
from unoadventure.checker.fairness import REPLAYED, Fair, Fairness, Unfair
from unoadventure.checker.interpretations import STEPS, Helpers
from unoadventure.checker.parts import CARDS, METHODS, PARTS, Case, Reply
from unoadventure.checker.solutions.process import Solution

Outcome = Literal[
    "agrees",  # With the port, with a fair reading, or with the steps and its own helpers.
    "fails",  # Through its own fault.
    "disagrees",  # Through its own fault, or that of a broken part.
    "untold",  # A helper crashes, so the steps give nothing to compare with.
    "not set up",  # A broken class keeps the call from being made.
]
# Which of these `Play`, `PlayGame` and a special card must call depends on the cards.
_MOVES = {*PARTS[PARTS.index("DrawCard") : PARTS.index("ShuffleDeck") + 1]}
_POSITION = ("hands", "queue", "deck", "pile", "cards", "card")


class Attempt(NamedTuple):
    """What came of a case. `causes` are the broken parts that may have had a hand in it."""

    outcome: Outcome
    case: Case
    expected: Reply
    reply: Reply
    causes: frozenset[str] = frozenset()
    called: frozenset[str] = frozenset()
    fair: Fair = Fair()
    hint: str = ""


class Examiner:
    """Puts cases to a solution. `causes_of` gives the broken parts that make a part misbehave."""

    def __init__(self, solution: Solution, causes_of: Callable[[str], frozenset[str]]) -> None:
        self._solution, self._causes_of = solution, causes_of
        self.fairness = Fairness()
        self.layout: Case = {}
        self.repaired: frozenset[str] = frozenset()  # The parts for which cards were repaired.
        self._miscounting: set[str] = set()  # The methods that leave NbCards stale.
        self._replies: dict[str, Reply] = {}

    def ask(self, case: Case) -> Reply:
        """Return the solution's reply. Each reading of a game asks much the same, so it is kept."""
        if (key := json.dumps(case)) not in self._replies:
            self._replies[key] = self._solution.perform(case | self.layout)[0]
        return self._replies[key]

    def helpers(self, parts: Iterable[str]) -> Helpers | None:
        """Return those of these parts that misbehave. The steps know what the others do."""
        misbehaving = frozenset(filter(self._causes_of, sorted(parts, key=PARTS.index)))
        return Helpers(misbehaving, self._ask_helper) if misbehaving else None

    def _ask_helper(self, case: Case) -> Reply:
        """To agree with a helper that does nothing would show nothing."""
        is_unwritten = case["part"] in self._solution.survey.unwritten
        return {"problem": "is not written"} if is_unwritten else self.ask(case)

    def attempt(self, case: Case, expected: Reply) -> Attempt:
        part, fairness = case["part"], self.fairness
        helpers = self.helpers(METHODS[part].must_call) if part == "PlayGame" else None
        if helpers and not fairness.ends(case, helpers):  # Then the solution's game could hang.
            return Attempt("untold", case, expected, {}, self._causes(helpers.parts))

        reply, called = self._perform(case)
        causes = frozenset[str]()
        if reply == (fairness.replay(case).reply if part in REPLAYED else expected):
            helpers = None
        elif obstacles := self._obstacles(case):
            return Attempt("not set up", case, expected, reply, obstacles)
        else:
            used = self._used(case, called) | (helpers.parts if helpers else set())
            causes = self._causes(used) or self._repairs_behind(part, reply)
            if part in STEPS and part != "PlayGame":
                helpers = self.helpers(used)

        if helpers and "problem" in reply and not fairness.can_tell(case, helpers):
            return Attempt("untold", case, expected, reply, causes)
        judged = fairness.judge(case, expected, reply, helpers)
        if isinstance(judged, Unfair):
            outcome: Outcome = "disagrees" if causes else "fails"
            return Attempt(outcome, case, judged.expected, reply, causes, hint=judged.hint)
        return Attempt("agrees", case, expected, reply, causes, frozenset(called), judged)

    def _perform(self, case: Case) -> tuple[Reply, set[str]]:
        reply, called = self._solution.perform(case | self.layout)
        if "counts" in reply:
            if self._causes_of("Player") or called & (self._miscounting - {case["part"]}):
                del reply["counts"]  # That is the fault of NbCards itself, or of a helper.
            else:
                self._miscounting.add(case["part"])
        return reply, called

    def _causes(self, parts: Iterable[str]) -> frozenset[str]:
        return frozenset().union(*map(self._causes_of, sorted(parts, key=PARTS.index)))

    def _used(self, case: Case, called: set[str]) -> set[str]:
        """Return the other parts that could have made this case fail, once it was set up."""
        part = case["part"]
        used = (classes_in(case) | called) - {part, "PlayGame"}
        if part in (*REPLAYED, "SpecialCard.UseCapacity"):  # A needless move is no excuse.
            used -= _MOVES - self.fairness.needed(case)
        if part not in (*CARDS, "CreateDeck", "PlayGame"):  # These make cards of their own.
            used.difference_update(CARDS)  # Those of the case were made well.
        return used

    def _repairs_behind(self, part: str, reply: Reply) -> frozenset[str]:
        """A repaired card may still lack a field that the solution has added to it."""
        crashes = ("crashed",) if part in CARDS else ("crashed", "refused")
        return self.repaired if reply.get("kind") in crashes else frozenset()

    def _obstacles(self, case: Case) -> frozenset[str]:
        """Return the broken parts that keep the solution from making the case's position."""
        makers = classes_in(case)
        if "GameManager" in makers and case.get("queue"):
            makers.add("AddPlayer")
        has_stopped = not self._solution.is_running  # To try again could take seconds.
        obstacles = self._causes(makers - {case["part"]})
        if not obstacles or has_stopped:
            return obstacles
        set_up = case.copy()
        if case["part"] not in METHODS:
            set_up = {"part": "GetMaxIndexCard", "cards": sorted(cards_in(case))}
        position = {key: it for key, it in set_up.items() if key in _POSITION}
        return frozenset() if self.ask(set_up | {"only_set_up": True}) == position else obstacles
