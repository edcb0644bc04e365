"""What a check finds, and how a case is set out for a student to read."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, get_args

from unoadventure._common.text import printable
from unoadventure.checker.parts import METHODS, Case, Reply

Verdict = Literal["ok", "differs", "wrong", "missing", "waiting"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True)
class Result:
    """The verdict on one part. `rulings` is empty unless it differs, and `detail` if it is ok."""

    part: str
    verdict: Verdict
    rulings: list[str] = field(default_factory=list)
    detail: str = ""

    @property
    def passed(self) -> bool:
        """Whether the verdict is `ok` or `differs`."""
        return self.verdict in ("ok", "differs")


@dataclass(frozen=True)
class Report:
    """A result for each part, in the spec's order, or else the `error` that kept it unchecked."""

    path: str
    language: str | None
    error: str | None
    results: list[Result] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        """Whether the solution was checked, and every part passed."""
        return self.error is None and all(result.passed for result in self.results)


_LABELS = {
    "returned": "returns",
    "queue": "queue, next player first",
    "deck": "deck",
    "pile": "pile, top card last",
    "cards": "cards",
    "hand": "Hand is assigned",
    "other_hand": "another player's hand",
    "other_deck": "another game's deck",
}


def tell(case: Case, expected: Reply, outcome: Reply) -> str:
    if "declared" in case:
        return "\n".join(map(printable, outcome.get("faults") or [f"It {outcome['problem']}"]))
    wanted, got = _facts(expected), _facts(outcome)
    if "problem" in outcome or "problem" in expected:
        before = _facts(case)
        labels = [label for label in wanted if wanted[label] != before.get(label)] or list(wanted)
    else:
        labels = [label for label in wanted if wanted[label] != got.get(label)]
    sections = {
        "Given": list(_position(case)),
        "Call": [_call(case)],
        "Expected": ["it throws UnoException"] if "problem" in expected else _lines(wanted, labels),
        "Got": [f"it {outcome['problem']}"]
        if "problem" in outcome
        else _lines(got, list(got) if "problem" in expected else labels),
        "Note": [] if "problem" in outcome else list(_notes(case, expected, outcome)),
    }
    return "\n".join(
        f"{'' if number else title:<10}{printable(line)}"
        for title, lines in sections.items()
        for number, line in enumerate(lines)
    )


def _facts(state: Case | Reply) -> dict[str, object]:
    facts = {_LABELS["returned"]: state["returned"]} if "returned" in state else {}
    facts |= {f"{name}'s hand": hand for name, hand in state.get("hands", {}).items()}
    return facts | {
        _LABELS.get(key, key): value
        for key, value in state.items()
        if key in _LABELS or key[0].isupper()
    }


def _lines(facts: dict[str, object], labels: list[str]) -> list[str]:
    return [f"{label}: {_written(facts.get(label))}" for label in labels]


def _position(case: Case) -> Iterator[str]:
    facts = _facts(case)
    if case["part"] in ("AddPlayer", "AddPlayers", "DealCards", "PlayGame"):
        facts = {label: it for label, it in facts.items() if it or label == _LABELS["queue"]}
    yield from _lines(facts, list(facts))
    if "own_cards" in case:
        yield "these cards are the objects that your CreateDeck makes, twins included"


def _call(case: Case) -> str:
    part = case["part"]
    if part == "ColorEnum":
        return "the value of each colour"
    if part not in METHODS:
        given = [json.dumps(case[key]) for key in ("value", "name") if key in case]
        return f"{part}({', '.join(given + ([case['color']] if 'color' in case else []))})"
    method = METHODS[part]
    target = "game" if method.owner == "GameManager" else case.get("card", "Alice")
    special = {"actor": "Alice", "held": f"Alice.Hand[{case.get('held')}]"}
    arguments = (
        _written(case[key]) if key in ("start", "color", "newcomers") else special.get(key, key)
        for key in method.arguments
    )
    return f"{target}.{method.name}({', '.join(arguments)})"


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_written, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_written(it)}" for key, it in value.items()) + "}"
    return value if isinstance(value, str) else json.dumps(value)


def _notes(case: Case, expected: Reply, outcome: Reply) -> Iterator[str]:
    """Point at the difference where the lists are too long to compare by eye."""
    wanted, got = expected.get("deck"), outcome.get("deck")
    if case["part"] in ("CreateDeck", "ShuffleDeck") and wanted and isinstance(got, list):
        lacking = Counter[str](wanted) - Counter(map(_written, got))
        extra = Counter(map(_written, got)) - Counter(wanted)
        for label, cards in (("lacks", lacking), ("has too many", extra)):
            if cards:
                yield f"the deck {label}: {_written(sorted(cards.elements()))}"
    wanted, got = expected.get("pile"), outcome.get("pile")
    if case["part"] == "PlayGame" and wanted and isinstance(got, list) and wanted != got:
        alike = list(takewhile(lambda pair: pair[0] == pair[1], zip(wanted, got, strict=False)))
        if alike:
            yield f"the piles are alike up to card {len(alike)}, {alike[-1][0]}"
