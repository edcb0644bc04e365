"""A verdict on each part of a running solution, from what the examiner finds in its cases."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unoadventure._common.text import listed, printable
from unoadventure.checker.cases import (
    EMPTY_DECK,
    LONG_SORT,
    NUMBERS,
    cases_of,
    port_reply,
    short_games,
)
from unoadventure.checker.declarations import faults_of, near_miss
from unoadventure.checker.examiner import Attempt, Examiner, Outcome
from unoadventure.checker.fairness import REPLAYED, Difference
from unoadventure.checker.layouts import layout_of
from unoadventure.checker.parts import CARDS, METHODS, PARTS, Case, Reply
from unoadventure.checker.report import Result, Verdict
from unoadventure.checker.shrinking import smallest
from unoadventure.checker.solutions.process import Solution
from unoadventure.checker.sorting import fault_of_sort
from unoadventure.checker.telling import tell, tell_game, tell_sharing

_LEAST_SHARE_SET_UP = 0.1
_MOST_GAMES_BEHIND = 5


class _Finding(NamedTuple):
    """A result, and the broken parts that make this one misbehave: itself, or its helpers."""

    result: Result
    causes: frozenset[str] = frozenset()


class Judge:
    """Judges a part when it is asked for, or when one that calls it fails."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._survey = solution, solution.survey
        self._examiner = Examiner(solution, lambda part: self._finding(part).causes)
        self._fairness = self._examiner.fairness
        self._findings: dict[str, _Finding] = {}
        self._told: set[Difference] = set()
        for part in CARDS:  # Repairs come first, since every other case may need them.
            self._finding(part)
        if not self._survey.is_csharp:
            self._examiner.layout = layout_of(solution)

    def result(self, part: str) -> Result:
        return self._finding(part).result

    def notes(self) -> Iterator[str]:
        """Yield what deserves a word, but changes no verdict."""
        if crash := self._solution.survey.crash:
            yield f"A statement outside the methods {printable(crash)}, and was skipped."
        if self.result("DrawCard").passed and self.result("Player").passed:
            reply = self._examiner.ask(EMPTY_DECK)
            if reply.get("kind") in ("crashed", "stopped"):
                yield (
                    f"On an empty deck, DrawCard {printable(reply['problem'])}. The spec does not"
                    " say what to do, but with many players the deck often runs out in a penalty."
                )

    def _finding(self, part: str) -> _Finding:
        if part not in self._findings:
            # Of two parts that call each other, the one being judged is no excuse for the other.
            self._findings[part] = _Finding(Result(part, "ok"))
            self._findings[part] = self._judge(part)
            if part in CARDS:
                self._findings[part] = self._repair(part, self._findings[part])
        return self._findings[part]

    def _repair(self, part: str, finding: _Finding) -> _Finding:
        """Repair a card class that makes bad cards. If that works, nothing need wait for it."""
        if not finding.causes or "absent" in map(self._survey.unwritten.get, finding.causes):
            return finding
        self._solution.repair(part)
        self._examiner.repaired |= finding.causes
        good_cards = [(case, reply) for case, reply in cases_of(part) if "problem" not in reply]
        if all(self._solution.perform(case)[0] == expected for case, expected in good_cards):
            return _Finding(finding.result)
        return finding

    def _judge(self, part: str) -> _Finding:
        if self._survey.unwritten.get(part) == "absent":
            name = part.rpartition(".")[2]
            return _broken(part, "missing", f"It is absent.{near_miss(name, self._survey)}")
        case, expected = cases_of(part)[0]
        if part in self._survey.unwritten and self._examiner.ask(case) != expected:
            return _broken(part, "missing", "It is empty.")  # Unless it inherits its work.
        result, causes = self._try_cases(part)
        if result.verdict != "missing" and (faults := list(faults_of(part, self._survey))):
            cases = [result.detail] if result.verdict == "wrong" else []
            result = Result(part, "wrong", detail="\n".join(faults + cases))
        return _Finding(result, causes)

    def _try_cases(self, part: str) -> _Finding:
        attempts, count = [], Counter[Outcome]()
        for case, expected in self._cases(part):
            attempt = self._examiner.attempt(case, expected)
            if attempt.outcome == "fails":
                return self._failure(attempt)
            self._fairness.keep_to(attempt.fair)
            attempts.append(attempt)
            count[attempt.outcome] += 1
            # A later case may show a bug that is surely its own, but hangs and games are slow.
            is_lost = count["disagrees"] or count["untold"] > count["agrees"] + _MOST_GAMES_BEHIND
            has_stopped = attempt.outcome != "agrees" and not self._solution.is_running
            if has_stopped or (part == "PlayGame" and is_lost):
                return _waiting(part, attempts)

        too_few = max(count["untold"], _LEAST_SHARE_SET_UP * len(attempts))
        if count["disagrees"] or count["agrees"] <= too_few:
            return _waiting(part, attempts)
        agreed = [it for it in attempts if it.outcome == "agrees"]
        demanded = self._demanded_calls(part, agreed)
        causes = _causes(attempts)
        if causes and part in METHODS and demanded != METHODS[part].must_call:
            return _waiting(part, attempts)  # No case got as far as one of those calls.
        if fault := self._disobedience(part, agreed, demanded):
            return _Finding(Result(part, "wrong", detail=fault), causes)
        return _Finding(self._agreement(part, agreed), causes)

    def _cases(self, part: str) -> Iterator[tuple[Case, Reply]]:
        if part == "PlayGame" and self._finding("Play").causes:
            yield from short_games()
            return
        for case, expected in cases_of(part):
            if "own_cards" in case and not self.result("CreateDeck").passed:
                continue
            if part != "PlayGame" or self._fairness.can_tell(case):
                yield case, expected

    def _demanded_calls(self, part: str, agreed: list[Attempt]) -> tuple[str, ...]:
        """Return the calls that the spec demands of a method, and that these cases lead to."""
        demanded = METHODS[part].must_call if part in METHODS else ()
        helpers = self._examiner.helpers(demanded)
        return tuple(
            helper
            for helper in demanded
            if any(helper in self._fairness.needed(it.case, helpers) for it in reversed(agreed))
        )

    def _disobedience(self, part: str, agreed: list[Attempt], demanded: Iterable[str]) -> str:
        """Return how a method with fair results does not work as the spec says, or nothing."""
        called = {each for attempt in agreed for each in attempt.called}
        if uncalled := set(demanded) - called - self._survey.unwritten.keys():
            return f"It must call {_listed(uncalled)}, as the spec says, and does not."
        # If a helper spoils this list, the sort has agreed on it with our own selection sort.
        if part == LONG_SORT["part"] and self._examiner.ask(LONG_SORT) == port_reply(LONG_SORT):
            seen = self._examiner.ask(LONG_SORT | {"watch_sort": True})
            return fault_of_sort(LONG_SORT["cards"], seen) if "steps" in seen else ""
        return ""

    def _agreement(self, part: str, agreed: list[Attempt]) -> Result:
        """Return `ok`, or `differs` with the first case that shows each fair reading."""
        shown: dict[Difference, Attempt] = {}
        for attempt in agreed:
            for difference in attempt.fair.differences if attempt.reply != attempt.expected else ():
                shown.setdefault(difference, attempt)
        # A reading is told once, at the part that first shows it.
        held = self._fairness.differences() - self._told if part in REPLAYED else shown.keys()
        differences = sorted(shown.keys() & held, key=lambda it: (int(it.ruling[1:]), it.point))
        if not differences:
            return Result(part, "ok")
        self._told.update(differences)
        summary = "; ".join(f"{point} ({ruling})" for ruling, point in differences)
        examples = [shown[each] for each in differences if not shown[each].causes]
        cases = dict.fromkeys(tell(each, self._survey.is_csharp) for each in examples)
        rulings = list(dict.fromkeys(each.ruling for each in differences))
        return Result(part, "differs", rulings, "\n".join([f"Here {summary}.", *cases]))

    def _failure(self, attempt: Attempt) -> _Finding:
        part, reply = attempt.case["part"], attempt.reply
        if reply.get("kind") == "unwritten":
            hint = near_miss(reply["absent"], self._survey) if "absent" in reply else ""
            return _broken(part, "missing", f"It {printable(reply['problem'])}.{hint}")
        if "shared" in reply:
            return _broken(part, "wrong", tell_sharing(part, reply["shared"]))
        attempt = smallest(attempt, self._examiner)
        if part == "PlayGame":
            replay = self._fairness.replay(attempt.case)
            detail = tell_game(attempt, self._survey.is_csharp, replay, self._pile_of(attempt))
        else:
            detail = tell(attempt, self._survey.is_csharp)
        if "problem" in attempt.expected:  # A bad card let through does no harm to other parts.
            return _Finding(Result(part, "wrong", detail=detail))
        return _broken(part, "wrong", detail)

    def _pile_of(self, attempt: Attempt) -> object:
        """Return the pile of a game that went wrong, played again so that it is not recycled.

        It gets cards to spare, and then one that is no card, on which it crashes.
        """
        game = attempt.case
        if self._fairness.replay(game).recycles or "own_cards" in game:
            return attempt.reply.get("pile")
        return self._examiner.ask(game | {"deck": game["deck"] + NUMBERS + [""] * 20}).get("pile")


def _causes(attempts: Iterable[Attempt]) -> frozenset[str]:
    """Return the broken parts that had a hand in the calls."""
    return frozenset().union(*(it.causes for it in attempts if it.outcome != "not set up"))


def _waiting(part: str, attempts: list[Attempt]) -> _Finding:
    causes = _causes(attempts) or frozenset().union(*(it.causes for it in attempts))
    return _Finding(Result(part, "waiting", detail=f"Fix {_listed(causes)} first."), causes)


def _broken(part: str, verdict: Verdict, detail: str) -> _Finding:
    return _Finding(Result(part, verdict, detail=detail), frozenset([part]))


def _listed(parts: Iterable[str]) -> str:
    return listed(sorted(parts, key=PARTS.index), "and")
