"""What a check finds, and how a case is set out for a student to read."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, get_args

from unoadventure._common.text import printable
from unoadventure.checker.interpretations import Replay
from unoadventure.checker.parts import METHODS, Case, Reply

Verdict = Literal["ok", "differs", "wrong", "missing", "waiting"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

_MARGIN = max(map(len, VERDICTS)) + 2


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

    def lines(self) -> list[tuple[str, str]]:
        """Return each line of the text as a verdict, if it starts with one, and the rest."""
        heading, details = self.part, self.detail.split("\n")
        if self.verdict != "wrong":
            heading, details = f"{heading}: {details[0]}" if self.detail else heading, []
        gap, indent = " " * (_MARGIN - len(self.verdict)), " " * (_MARGIN + 2)
        return [(self.verdict, gap + heading), *(("", indent + line) for line in details)]

    def __str__(self) -> str:
        return "\n".join(map("".join, self.lines()))


@dataclass(frozen=True)
class Report:
    """A result for each part, in the spec's order, or else the `error` that kept it unchecked.

    `notes` are sentences that change no verdict. `graded` is false if the error is no fault of
    the solution, so that the score means nothing. `str` gives the text that the command prints.
    """

    path: str
    language: str | None
    error: str | None
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    graded: bool = True

    @property
    def passed(self) -> bool:
        """Whether the solution was checked, and every part passed."""
        return self.error is None and all(result.passed for result in self.results)

    @property
    def score(self) -> int:
        """The number of parts that passed."""
        return sum(result.passed for result in self.results)

    @property
    def summary(self) -> str:
        """The count of each verdict, or else the error."""
        if self.error is not None:
            return f"not checked: {self.error}"
        counts = Counter(result.verdict for result in self.results)
        return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])

    def lines(self) -> list[tuple[str, str]]:
        """Return each line of the text as a verdict, if it starts with one, and the rest."""
        verdicts = [line for result in self.results for line in result.lines()]
        notes = [("", f"Note: {note}") for note in self.notes]
        lines = [line for part in (verdicts, notes) if part for line in (*part, ("", ""))]
        last = "  ".join(filter(None, (printable(self.path), self.language, self.summary)))
        return [*lines, ("", last)]

    def __str__(self) -> str:
        return "\n".join(map("".join, self.lines()))


_LABELS = {
    "returned": "returns",
    "queue": "queue, next player first",
    "deck": "deck",
    "pile": "pile, top card last",
    "cards": "cards",
    "card": "the card",
    "hand": "Hand is assigned",
    "other_hand": "another player's hand",
    "other_deck": "another game's deck",
    "earlier": "it was called once before, when the cards were",
}


def tell(case: Case, expected: Reply, reply: Reply) -> str:
    """Set a case out: the position, the call, what was expected and what came."""
    sizes = {name: len(expected["hands"][name]) for name in reply.get("counts", ())}
    wanted, got = _facts(expected | {"counts": sizes}), _facts(reply)
    if "problem" in reply or "problem" in expected:
        before = _facts(case)
        labels = [label for label in wanted if wanted[label] != before.get(label)] or list(wanted)
    else:
        labels = [label for label in wanted | got if wanted.get(label) != got.get(label)]
    sections = {
        "Given": list(_position(case)),
        "Call": [_call(case)],
        "Expected": ["it throws UnoException"] if "problem" in expected else _lines(wanted, labels),
        "Got": [f"it {reply['problem']}"]
        if "problem" in reply
        else _lines(got, list(got) if "problem" in expected else labels),
        "Note": list(_miscounted_cards(case, expected, reply)),
    }
    return "\n".join(
        f"{'' if number else title:<10}{printable(line)}"
        for title, lines in sections.items()
        for number, line in enumerate(lines)
    )


def tell_game(case: Case, replay: Replay, pile: object) -> str:
    """Name the first wrong turn, if the pile tells, and say how to watch the game."""
    lines = [f"Note      {printable(turn)}" for turn in _first_wrong_turn(replay, pile)]
    deck = " ".join(case["deck"])
    lines.append(f'Watch     unoadventure demo {" ".join(case["queue"])} --deck "{deck}"')
    if rulings := {point.ruling or "" for point, answer in replay.answers.items() if answer}:
        lines.append(f"{'':<10}(which differs from your game by {', '.join(sorted(rulings))})")
    return "\n".join(lines)


def _first_wrong_turn(replay: Replay, got: object) -> list[str]:
    wanted = (replay.reply or {})["pile"]
    if not (isinstance(got, list) and got and got[:1] == wanted[:1]):
        return []  # One of the piles has been recycled since.
    plays = replay.plays[len(replay.plays) - len(wanted) + 1 :]
    for play, card in zip_longest(plays, got[1:]):
        if play is None:
            turn, name, _ = replay.plays[-1]
            return [f"{name} should win at turn {turn}, but {_written(card)} was played after that"]
        if play[2] != card:
            instead = f"{_written(card)} was played" if card else "nothing more was played"
            return [f"first wrong turn {play[0]}: {play[1]} should play {play[2]}, but {instead}"]
    return []


def _facts(state: Case | Reply) -> dict[str, object]:
    facts = {_LABELS["returned"]: state["returned"]} if "returned" in state else {}
    facts |= {f"{name}'s hand": hand for name, hand in state.get("hands", {}).items()}
    facts |= {f"{name}'s NbCards": count for name, count in state.get("counts", {}).items()}
    return facts | {
        _LABELS.get(key, key): value
        for key, value in state.items()
        if key in _LABELS or not key[0].islower()
    }


def _lines(facts: dict[str, object], labels: list[str]) -> list[str]:
    return [f"{label}: {_written(facts[label])}" for label in labels if label in facts]


def _position(case: Case) -> Iterator[str]:
    facts = _facts(case)
    facts.pop(_LABELS["card"], None)  # The call shows it.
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
        then = f", and then another card, {case['next_card']}" if "next_card" in case else ""
        return f"{part}({', '.join(given + ([case['color']] if 'color' in case else []))}){then}"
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


def _miscounted_cards(case: Case, expected: Reply, reply: Reply) -> Iterator[str]:
    """Point at the difference where the lists are too long to compare by eye."""
    wanted, got = expected.get("deck"), reply.get("deck")
    if case["part"] in ("CreateDeck", "ShuffleDeck") and wanted and isinstance(got, list):
        lacking = Counter[str](wanted) - Counter(map(_written, got))
        extra = Counter(map(_written, got)) - Counter(wanted)
        for label, cards in (("lacks", lacking), ("has too many", extra)):
            if cards:
                yield f"the deck {label}: {_written(sorted(cards.elements()))}"
