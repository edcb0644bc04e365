"""From a folder to a verdict on each part, with the blame laid on the part at the root."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from unoadventure import UnoException
from unoadventure._common.text import printable
from unoadventure.checker.cases import cases_of, class_of
from unoadventure.checker.fairness import Unfair, compare
from unoadventure.checker.interpretations import OpenPoint, by_reading, parts_needed
from unoadventure.checker.parts import METHODS, PARTS, Case, Reply
from unoadventure.checker.report import Report, Result, tell
from unoadventure.checker.solutions import csharp, python
from unoadventure.checker.solutions.finding import find_solution
from unoadventure.checker.solutions.process import Solution

_PREPARE = {"C#": csharp.prepare, "Python": python.prepare}


def check(
    path: str | os.PathLike[str], *, progress: Callable[[int], object] | None = None
) -> Report:
    """Run the solution in this folder against the port, and give a verdict on each part.

    A folder that cannot be checked gets a report with an `error`. `progress` is told how many of
    the `PARTS` are done.
    """
    if not isinstance(path, str | os.PathLike):
        raise UnoException(f"{path!r} is not a path: give the folder that holds the solution")
    path, language, results = os.fspath(path), None, []
    try:
        sources = find_solution(path)
        language = sources.language
        with (
            tempfile.TemporaryDirectory(prefix="uno-check-", ignore_cleanup_errors=True) as scratch,
            _PREPARE[language](sources, Path(scratch).resolve()) as solution,
        ):
            judge = Judge(solution)
            for part in PARTS:
                results.append(judge.result(part))
                if progress:
                    progress(len(results))
    except (UnoException, OSError) as error:
        return Report(path, language, "\n".join(map(printable, str(error).split("\n"))))
    return Report(path, language, None, results)


# A turn rests on the moves that it calls for. One that it has no business making is no excuse.
_CHOOSERS = {"Play", "SpecialCard.UseCapacity", "PlayGame"}
_MOVES = {*PARTS[PARTS.index("DrawCard") : PARTS.index("ShuffleDeck") + 1]} - {"Play"}
_MOST_EXCUSED = 150


@dataclass(frozen=True)
class _Finding:
    """A result, and the parts to mend first if others fail through it: itself, or its causes."""

    result: Result
    roots: frozenset[str] = frozenset()


class Judge:
    """Judges a part when it is asked for, or when one that rests on it fails."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._findings: dict[str, _Finding] = {}
        self._reading: dict[OpenPoint, int] = {}

    def result(self, part: str) -> Result:
        return self._finding(part).result

    def _finding(self, part: str) -> _Finding:
        if part not in self._findings:
            # Of two parts that call each other, the one being judged is no excuse for the other.
            self._findings[part] = _Finding(Result(part, "ok"))
            self._findings[part] = self._judge(part)
        return self._findings[part]

    def _judge(self, part: str) -> _Finding:
        # A reading is told once, at the part that first shows it.
        told = {question.answers[answer] for question, answer in self._reading.items()}
        points: dict[str, tuple[str, str]] = {}
        roots: set[str] = set()
        excused = 0
        for number, (case, expected) in enumerate(cases_of(part)):
            if "own_cards" in case and not self.result("CreateDeck").passed:
                continue
            outcome, used = self._solution.perform(case)
            if outcome == expected:
                continue
            judged = compare(case, expected, outcome, self._reading)
            is_suspect = isinstance(judged, Unfair) or judged.is_a_guess
            if is_suspect and number == 0 and (state := self._solution.unwritten.get(part)):
                return _broken(Result(part, "missing", detail=f"It is {state}."))
            if is_suspect and (causes := self._causes(case, outcome, used)):
                roots |= causes
                excused += _MOST_EXCUSED if part == "PlayGame" or _has_stopped(outcome) else 1
            elif isinstance(judged, Unfair):
                return _failure(case, judged, outcome)
            else:
                self._reading |= judged.reading
                for point in judged.points.keys() - told - points.keys():
                    points[point] = judged.points[point], tell(case, expected, outcome)
            if excused >= _MOST_EXCUSED:
                break
        if roots:
            *others, last = sorted(roots, key=PARTS.index)
            names = f"{', '.join(others)} and {last}" if others else last
            return _Finding(
                Result(part, "waiting", detail=f"Mend {names} first."), frozenset(roots)
            )
        return _Finding(_agreement(part, points))

    def _causes(self, case: Case, outcome: Reply, used: set[str]) -> set[str]:
        """Return the broken parts that could have made this case fail."""
        part = case["part"]
        suspects = used | _classes_in(case)
        if part in _CHOOSERS and "declared" not in case:
            if not by_reading(case, {}).asked:
                suspects -= _MOVES
            suspects |= parts_needed(case, self._reading) & _MOVES
        if _has_stopped(outcome) and "GameManager" in suspects and case.get("queue"):
            suspects.add("AddPlayer")  # It may have stopped while seating the players.
        findings = [self._finding(each) for each in PARTS if each in suspects - {part}]
        causes = {root for finding in findings for root in finding.roots}
        if not causes and outcome.get("in_setup"):
            return {it.result.part for it in findings if not it.result.passed}
        return causes


def _has_stopped(outcome: Reply) -> bool:
    return outcome.get("kind") == "stopped"


def _classes_in(case: Case) -> set[str]:
    """Return the classes that it takes to set a case up and read its outcome."""
    part = case["part"]
    if "declared" in case:
        return {case["declared"]["base"]} if "base" in case["declared"] else set()
    lists = [value for key, value in case.items() if key.endswith(("deck", "hand", "pile"))]
    lists += [*case.get("hands", {}).values(), case.get("cards", ())]
    classes = {class_of(card) for cards in lists for card in cards}
    classes |= {class_of(case["card"])} if "card" in case else set()
    classes.add(METHODS[part].owner if part in METHODS else part)
    if part == "CreateDeck":
        classes |= {"BasicCard", "SpecialCard", "JokerCard"}
    if case.get("hands"):
        classes.add("Player")
    if classes & {"BasicCard", "SpecialCard", "JokerCard"}:
        classes.add("Card")
    if classes & {"BasicCard", "SpecialCard"} or "Color" in part or "color" in case:
        classes.add("ColorEnum")
    return classes | ({"ColorEnum"} if part == "SortHand" else set())


def _broken(result: Result) -> _Finding:
    return _Finding(result, frozenset([result.part]))


def _failure(case: Case, bug: Unfair, outcome: Reply) -> _Finding:
    part = case["part"]
    if outcome.get("kind") == "unwritten":
        return _broken(Result(part, "missing", detail=f"It {printable(outcome['problem'])}"))
    detail = "\n".join(filter(None, (tell(case, bug.expected, outcome), bug.hint)))
    result = Result(part, "wrong", detail=detail)
    # A member that is too visible, or a bad card let through, does no harm to other parts.
    return _Finding(result) if "declared" in case or "problem" in bug.expected else _broken(result)


def _agreement(part: str, points: dict[str, tuple[str, str]]) -> Result:
    ordered = sorted(points.items(), key=lambda item: (int(item[1][0][1:]), item[0]))
    rulings = list(dict.fromkeys(ruling for _, (ruling, _) in ordered))
    shown = {case: "" for _, (_, case) in ordered}
    for point, (ruling, case) in ordered:
        shown[case] += f"{ruling}: here {point}.\n"
    detail = "\n".join(heading + case for case, heading in shown.items())
    return Result(part, "differs" if points else "ok", rulings, detail)
