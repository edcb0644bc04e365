"""A case, set out for a student to read: the position, the call, what was expected, what came."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from unoadventure.checker.parts import METHODS, Case, Outcome
from unoadventure.checker.report import as_text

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


def tell(case: Case, expected: Outcome, outcome: Outcome) -> str:
    if "declared" in case:
        return "\n".join(map(as_text, outcome.get("faults") or [f"It {outcome['problem']}"]))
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
        f"{'' if number else title:<10}{as_text(line)}"
        for title, lines in sections.items()
        for number, line in enumerate(lines)
    )


def _facts(state: Case | Outcome) -> dict[str, object]:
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


def _notes(case: Case, expected: Outcome, outcome: Outcome) -> Iterator[str]:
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
