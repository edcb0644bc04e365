"""A verdict on each part of a running solution, with the blame laid on the part at the root."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from unoadventure._common.text import listed, printable
from unoadventure.checker.cases import (
    EMPTY_DECK,
    NUMBERS,
    PROBES,
    WATCHED_SORT,
    cards_in,
    cases_of,
    classes_in,
    port_reply,
)
from unoadventure.checker.declarations import faults_of, near_miss
from unoadventure.checker.fairness import REPLAYED, Difference, Fairness, Unfair
from unoadventure.checker.parts import CARDS, CLASSES, METHODS, PARTS, Case, Reply
from unoadventure.checker.report import Result, Verdict
from unoadventure.checker.solutions.process import Solution
from unoadventure.checker.sorting import fault_of_sort
from unoadventure.checker.telling import tell, tell_game, tell_sharing

_MOVES = {*PARTS[PARTS.index("DrawCard") : PARTS.index("ShuffleDeck") + 1]} - {"Play"}
# What these call depends on the cards, so a dropped case may be the only one to show a call.
_CHOOSERS = {"SpecialCard.UseCapacity", "PlayGame"}
_POSITION = ("hands", "queue", "deck", "pile", "cards", "card")
_MOST_EXCUSED = 150
_LEAST_SHARE_SET_UP = 0.1


class _Finding(NamedTuple):
    """A result, and the parts to fix first if others fail through it: itself, or its causes."""

    result: Result
    roots: frozenset[str] = frozenset()


@dataclass
class _Tally:
    """What a part's cases have shown so far."""

    tried: int = 0
    excused: int = 0  # Failures laid on other parts. One that is slow to find counts for many.
    causes: set[str] = field(default_factory=set)  # Those other parts.
    obstacles: set[str] = field(default_factory=set)  # The parts for which cases were dropped.
    called: set[str] = field(default_factory=set)
    shown: dict[Difference, tuple[Case, Reply, Reply]] = field(default_factory=dict)


class Judge:
    """Judges a part when it is asked for, or when one that rests on it fails."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._survey = solution, solution.survey
        self._findings: dict[str, _Finding] = {}
        self._fairness = Fairness()
        self._told: set[Difference] = set()
        self._layout: Case = {}
        self._repaired: set[str] = set()  # The failed parts for which cards were repaired.
        for part in CARDS:  # Repairs come first, since every other case may need them.
            self._finding(part)
        if not self._survey.is_csharp:  # A Python solution chooses its own containers.
            if _has_stopped(self._perform({"part": "GameManager"})[0]):
                self._layout["usual_containers"] = True  # There is no game to ask for its own.
            for choices, probes in PROBES:
                self._learn_layout(choices, probes)

    def result(self, part: str) -> Result:
        return self._finding(part).result

    def notes(self) -> Iterator[str]:
        """Yield what deserves a word, but changes no verdict."""
        if crash := self._solution.survey.crash:
            yield f"A statement outside the methods {printable(crash)}, and was skipped."
        if self.result("DrawCard").passed and self.result("Player").passed:
            reply, _ = self._perform(EMPTY_DECK)
            if reply.get("kind") in ("crashed", "stopped"):
                yield (
                    f"On an empty deck, DrawCard {printable(reply['problem'])}. The spec does not"
                    " say what to do, but with many players the deck often runs out in a penalty."
                )

    def _perform(self, case: Case) -> tuple[Reply, set[str]]:
        return self._solution.perform(case | self._layout)

    def _learn_layout(self, choices: list[Case], probes: list[Case]) -> None:
        """Find which way round the solution keeps a container. One method alone could be a bug."""

        def fitting(choice: Case) -> int:
            count = sum(self._perform(it | choice)[0] == port_reply(it) for it in probes)
            return count if count > 1 or not choice else 0

        if fitting({}) < len(probes):
            self._layout |= max([Case(), *choices], key=fitting)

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
        if not finding.roots or "absent" in map(self._survey.unwritten.get, finding.roots):
            return finding
        self._solution.repair(part)
        self._repaired |= finding.roots
        good_cards = [(case, reply) for case, reply in cases_of(part) if "problem" not in reply]
        if all(self._perform(case)[0] == expected for case, expected in good_cards):
            return _Finding(finding.result)
        return finding

    def _judge(self, part: str) -> _Finding:
        if self._survey.unwritten.get(part) == "absent":
            name = part.rpartition(".")[2]
            return _broken(part, "missing", f"It is absent.{near_miss(name, self._survey)}")
        result, roots = self._try_cases(part)
        if result.verdict != "missing" and (faults := list(faults_of(part, self._survey))):
            cases = [result.detail] if result.verdict == "wrong" else []
            result = Result(part, "wrong", detail="\n".join(faults + cases))
        return _Finding(result, roots)

    def _try_cases(self, part: str) -> _Finding:
        tally = _Tally()
        for case, expected in cases_of(part):
            if tally.excused >= _MOST_EXCUSED:
                break
            if self._can_tell(case) and (failure := self._try(case, expected, tally)):
                return failure
        is_barely_tried = tally.tried <= _LEAST_SHARE_SET_UP * len(cases_of(part))
        if is_barely_tried and part in self._survey.unwritten:
            return _broken(part, "missing", "It is empty.")
        if roots := tally.causes or (tally.obstacles if is_barely_tried else None):
            detail = f"Fix {_listed(roots)} first."
            return _Finding(Result(part, "waiting", detail=detail), frozenset(roots))
        if fault := self._disobedience(part, tally):
            return _Finding(Result(part, "wrong", detail=fault))
        return _Finding(self._agreement(part, tally))

    def _can_tell(self, case: Case) -> bool:
        if "own_cards" in case and not self.result("CreateDeck").passed:
            return False
        return self._fairness.can_tell(case)

    def _disobedience(self, part: str, tally: _Tally) -> str:
        """Return how a method with the right results does not work as the spec says, or nothing."""
        if part in CLASSES or (part in _CHOOSERS and tally.obstacles):
            return ""
        if uncalled := set(METHODS[part].must_call) - self._survey.unwritten.keys() - tally.called:
            return f"It must call {_listed(uncalled)}, as the spec says, and does not."
        if part == WATCHED_SORT["part"] and not self._roots(tally.called - {part}):
            seen, _ = self._perform(WATCHED_SORT)
            if "steps" in seen and (fault := fault_of_sort(WATCHED_SORT["cards"], seen)):
                return (
                    f"The spec demands a selection sort, but this {fault}.\n"
                    "For each place, find the highest card that is left, and put it there."
                )
        return ""

    def _try(self, case: Case, expected: Reply, tally: _Tally) -> _Finding | None:
        """Return a finding if the case shows a fault of the part's own, or else tally it."""
        part = case["part"]
        if obstacles := self._obstacles(case):
            tally.obstacles |= obstacles
            tally.excused += 0 if self._solution.is_running else _MOST_EXCUSED
            return None
        reply, used = self._perform(case)
        tally.tried += 1
        tally.called |= used
        if "counts" in reply and self._finding("Player").roots:
            del reply["counts"]  # It is NbCards itself that is wrong.
        if reply != expected and tally.tried == 1 and part in self._survey.unwritten:
            return _broken(part, "missing", "It is empty.")
        judged = self._fairness.judge(case, expected, reply)
        if part in REPLAYED:  # A broken helper could pass for another interpretation.
            is_suspect = reply != self._fairness.replay(case).reply
        else:
            is_suspect = isinstance(judged, Unfair)
        if is_suspect and (causes := self._causes(case, reply, used)):
            tally.causes |= causes
            tally.excused += _MOST_EXCUSED if part == "PlayGame" or _has_stopped(reply) else 1
        elif isinstance(judged, Unfair):
            return self._failure(case, judged, reply)
        else:
            self._fairness.keep_to(judged)
            for difference in judged.differences if reply != expected else ():
                tally.shown.setdefault(difference, (case, expected, reply))
        return None

    def _obstacles(self, case: Case) -> set[str]:
        """Return the broken parts that keep the case from being set up."""
        makers = classes_in(case)
        if "GameManager" in makers and case.get("queue"):
            makers.add("AddPlayer")
        makers.discard(case["part"])
        failed = [part for part in PARTS if part in makers and not self.result(part).passed]
        if not failed or self._can_set_up(case):
            return set()
        return self._roots(failed) or set(failed)

    def _can_set_up(self, case: Case) -> bool:
        """Whether the solution can make the case's cards and, for a method, its position."""
        positions: list[Case] = [{"part": "GetMaxIndexCard", "cards": sorted(cards_in(case))}]
        if case["part"] in METHODS:
            positions.append(case)
        return all(
            self._perform(it | {"only_set_up": True})[0]
            == {key: value for key, value in it.items() if key in _POSITION}
            for it in positions
        )

    def _causes(self, case: Case, reply: Reply, used: set[str]) -> set[str]:
        """Return the broken parts that could have made this case fail, once it was set up."""
        part = case["part"]
        suspects = classes_in(case) | (used - _MOVES) | self._rightful_moves(case, used & _MOVES)
        if part not in (*CARDS, "CreateDeck", "PlayGame"):  # These make cards of their own.
            suspects.difference_update(CARDS)  # Those of the case were made well.
        if roots := self._roots(suspects - {part}):
            return roots
        # A repaired card may still lack a field that the solution has added to it.
        crashes = ("crashed",) if part in CARDS else ("crashed", "refused")
        return self._repaired if reply.get("kind") in crashes else set()

    def _rightful_moves(self, case: Case, made: set[str]) -> set[str]:
        """Return the moves that the case calls for. One that should not be made is no excuse."""
        if case["part"] == "SpecialCard.UseCapacity":
            ability = f"{case['card'][1:]}Card"
            return {ability, "DrawCard"} if ability == "PickTwoCard" else {ability}
        if case["part"] in REPLAYED:
            replay = self._fairness.replay(case)
            # Where the spec is open, another reading may call for the moves that were made.
            return replay.needed | made if replay.answers else replay.needed
        return made

    def _roots(self, parts: Iterable[str]) -> set[str]:
        return {root for part in PARTS if part in parts for root in self._finding(part).roots}

    def _failure(self, case: Case, bug: Unfair, reply: Reply) -> _Finding:
        part = case["part"]
        if reply.get("kind") == "unwritten":
            hint = near_miss(reply["absent"], self._survey) if "absent" in reply else ""
            return _broken(part, "missing", f"It {printable(reply['problem'])}.{hint}")
        if "shared" in reply:
            return _broken(part, "wrong", tell_sharing(part, reply["shared"]))
        if part == "PlayGame":
            replay = self._fairness.replay(case)
            detail = tell_game(case, replay, reply, self._pile_of(case, reply), bug.hint)
        else:
            detail = tell(case, bug.expected, reply, bug.hint)
        if "problem" in bug.expected:  # A bad card let through does no harm to other parts.
            return _Finding(Result(part, "wrong", detail=detail))
        return _broken(part, "wrong", detail)

    def _pile_of(self, game: Case, reply: Reply) -> object:
        """Return the pile of a game that went wrong, played again so that it is not recycled.

        It gets cards to spare, and then one that is no card, on which it crashes.
        """
        if self._fairness.replay(game).recycles or "own_cards" in game:
            return reply.get("pile")
        return self._perform(game | {"deck": game["deck"] + NUMBERS + [""] * 20})[0].get("pile")

    def _agreement(self, part: str, tally: _Tally) -> Result:
        shown = tally.shown
        # A reading is told once, at the part that first shows it.
        held = self._fairness.differences() - self._told if part in REPLAYED else shown.keys()
        differences = sorted(shown.keys() & held, key=lambda it: (int(it.ruling[1:]), it.point))
        if not differences:
            return Result(part, "ok")
        self._told.update(differences)
        summary = "; ".join(f"{point} ({ruling})" for ruling, point in differences)
        cases = dict.fromkeys(tell(*shown[each]) for each in differences)
        rulings = list(dict.fromkeys(each.ruling for each in differences))
        return Result(part, "differs", rulings, "\n".join([f"Here {summary}.", *cases]))


def _has_stopped(reply: Reply) -> bool:
    return reply.get("kind") == "stopped"


def _broken(part: str, verdict: Verdict, detail: str) -> _Finding:
    return _Finding(Result(part, verdict, detail=detail), frozenset([part]))


def _listed(parts: Iterable[str]) -> str:
    return listed(sorted(parts, key=PARTS.index), "and")
