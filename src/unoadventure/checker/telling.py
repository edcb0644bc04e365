"""How a case that failed is set out for a student to read."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from unoadventure._common.text import counted, printable
from unoadventure.checker.examiner import Attempt
from unoadventure.checker.interpretations import Replay
from unoadventure.checker.parts import METHODS, Case

_LONG = 20  # Longer lists are hard to compare by eye.
_LABELS = {
    "returned": "returns",
    "queue": "queue, next player first",
    "deck": "deck",
    "pile": "pile, top card last",
    "cards": "cards",
    "card": "the card",
    "hand": "Hand is assigned",
    "earlier": "it was called once before, when the cards were",
}
_RETURNING = {"returned": "It", "GetCardValue()": "GetCardValue", "NbCards": "NbCards"}


def tell(attempt: Attempt, is_csharp: bool, *causes: str) -> str:
    """Say what went wrong, and set the case out: the position, the call and what came of it."""
    case, part = attempt.case, attempt.case["part"]
    expected, reply = (_spelled(it, is_csharp) for it in (attempt.expected, attempt.reply))
    sizes = {name: len(expected["hands"][name]) for name in reply.get("counts", ())}
    wanted, got = _facts(expected | {"counts": sizes}), _facts(reply)
    causes = (*_plain_causes(attempt, is_csharp), attempt.hint, *causes)
    if part in ("CreateDeck", "ShuffleDeck") and isinstance(reply.get("deck"), list):
        miscounts = list(_miscounts("The deck", _every_card(expected), _every_card(reply)))
        causes += (*miscounts,)
        if part == "CreateDeck" and miscounts:  # Any order is fair, so do not point at it.
            wanted["deck"] = counted(len(expected["deck"]), "card")
            got["deck"] = counted(len(reply["deck"]), "card")

    labels = [label for label in wanted | got if wanted.get(label) != got.get(label)]
    sides = {"Expected": _side(labels, wanted, got), "Got": _side(labels, got, wanted)}
    if "problem" in expected:
        sides["Expected"] = [f"it {'throws' if is_csharp else 'raises'} UnoException"]
    elif "problem" in reply:  # The first sentence has what came.
        changed = [label for label in wanted if wanted[label] != _facts(case).get(label)]
        sides = {"Expected": _side(changed or list(wanted), wanted, got)}
    return _set_out(causes, Given=list(_position(case)), Call=[_call(case)], **sides)


def tell_sharing(part: str, member: str) -> str:
    owner = "player" if part == "Player" else "game"
    return (
        f"Two {owner}s share one list: what is put in the {member} of one is in the other's too.\n"
        f"Make a new {member} for each {owner} in the constructor: not static, not in the body of"
        " the class, and not as a default argument."
    )


def tell_game(attempt: Attempt, is_csharp: bool, replay: Replay, pile: object) -> str:
    """Say what is wrong with the cards at recycling, or else name the first wrong turn."""
    case, reply = attempt.case, _spelled(attempt.reply, is_csharp)
    watch = [f'unoadventure demo {" ".join(case["queue"])} --deck "{" ".join(case["deck"])}"']
    if rulings := {point.ruling or "" for point, answer in replay.answers.items() if answer}:
        watch.append(f"(which differs from your game by {', '.join(sorted(rulings))})")
    shown = case | {"deck": []}  # The command has the deck.

    causes = _first_wrong_turn(replay, pile)
    if replay.recycles and "problem" in reply:
        causes.append("The deck runs out in this game. Are cards lost when the pile is recycled?")
    elif replay.recycles:
        causes.append("The deck runs out in this game: look at how the pile is recycled.")
        wanted, got = _every_card(attempt.expected), _every_card(reply)
        # By a fair reading, the top card may leave the game, and a new yellow 0 may join it.
        top_card = Counter(attempt.expected["pile"][:1])
        is_lost = got.total() < wanted.total() and wanted - got != top_card
        if is_lost or (got - _every_card(case)).keys() - {"Y0"}:
            causes = [
                f"Some cards are {'lost' if is_lost else 'doubled'} when the pile is recycled."
                " Each must leave the pile, and go into the deck once.",
                attempt.hint,
                *_miscounts("At the end, the game", wanted, got),
            ]
            return _set_out(causes, Given=list(_position(shown)), Call=[_call(case)], Watch=watch)
    told = tell(attempt._replace(case=shown), is_csharp, *causes)
    return f"{told}\n{_set_out([], Watch=watch)}"


def _set_out(causes: Iterable[str], **sections: list[str]) -> str:
    lines = [cause for cause in causes if cause]
    for title, section in sections.items():
        lines += [f"{'' if number else title:<10}{line}" for number, line in enumerate(section)]
    return "\n".join(map(printable, lines))


def _plain_causes(attempt: Attempt, is_csharp: bool) -> Iterator[str]:
    """Yield what the reply shows by itself."""
    if "problem" in attempt.reply:
        yield f"It {attempt.reply['problem']}."
    elif "next_card" in attempt.case:
        yield "The second card changed the first: each card needs fields of its own."
    for key, subject in _RETURNING.items():
        if not is_csharp and attempt.reply.get(key, "") is None:
            yield f"{subject} returns nothing. Is a `return` missing?"


def _first_wrong_turn(replay: Replay, got: object) -> list[str]:
    wanted = (replay.reply or {})["pile"]
    if not (isinstance(got, list) and got and got[:1] == wanted[:1]):
        return []  # One of the piles has been recycled since.
    plays = replay.plays[len(replay.plays) - len(wanted) + 1 :]
    for top, turn, card in zip(got, [*plays, None], [*got[1:], None], strict=False):
        if turn is None and card:
            last = replay.plays[-1]
            return [f"{last.player} should win at turn {last.number}, but {card} was played later."]
        if turn and turn.card != card:
            return [
                f"The game first goes wrong at turn {turn.number}: {turn.player} should play"
                f" {turn.card}, but {card or 'nothing more'} was played.",
                f"The top card was then {top}, and the current colour should be {turn.color}.",
            ]
    return []


def _spelled(value: Any, is_csharp: bool) -> Any:
    """Write each None, True and False in it as the student's language does."""
    if isinstance(value, dict):
        return {key: _spelled(it, is_csharp) for key, it in value.items()}
    if isinstance(value, list):
        return [_spelled(it, is_csharp) for it in value]
    if value is None or isinstance(value, bool):
        return json.dumps(value) if is_csharp else str(value)
    return value


def _facts(state: Mapping[str, Any]) -> dict[str, object]:
    facts = {_LABELS["returned"]: state["returned"]} if "returned" in state else {}
    facts |= {f"{name}'s hand": hand for name, hand in state.get("hands", {}).items()}
    facts |= {f"{name}'s NbCards": count for name, count in state.get("counts", {}).items()}
    return facts | {
        _LABELS.get(key, key): value
        for key, value in state.items()
        if key in _LABELS or not key[0].islower()
    }


def _side(labels: list[str], facts: dict[str, object], others: dict[str, object]) -> list[str]:
    return [f"{it}: {_shortened(facts[it], others.get(it))}" for it in labels if it in facts]


def _shortened(cards: object, others: object) -> str:
    """Of a long list give the length, and a few cards from the first that differs."""
    if not isinstance(cards, list) or len(cards) <= _LONG:
        return _written(cards)
    if not isinstance(others, list) or len(others) <= _LONG:
        others = []
    pairs = enumerate(zip(cards, others, strict=False))
    start = next((place for place, (one, other) in pairs if one != other), 0)
    return f"{len(cards)} cards; from index {start}: {_written([*cards[start : start + 8], '...'])}"


def _position(case: Case) -> Iterator[str]:
    facts = _facts(case)
    facts.pop(_LABELS["card"], None)  # The call shows it.
    if case["part"] in ("AddPlayer", "AddPlayers", "DealCards", "PlayGame"):
        facts = {label: it for label, it in facts.items() if it or label == _LABELS["queue"]}
    yield from (f"{label}: {_written(it)}" for label, it in facts.items())
    if "own_cards" in case:
        yield "these cards are the objects that your CreateDeck makes, twins included"


def _call(case: Case) -> str:
    part = case["part"]
    if part == "ColorEnum":
        return "the value of each colour"
    if part not in METHODS:
        given = [json.dumps(case.get(key)) for key in ("value", "name") if key in case]
        then = f", and then another card, {case['next_card']}" if "next_card" in case else ""
        return f"{part}({', '.join(given + ([case['color']] if 'color' in case else []))}){then}"
    method = METHODS[part]
    target = "game" if method.owner == "GameManager" else case.get("card", "Alice")
    special = {"actor": "Alice", "held": f"Alice.Hand[{case.get('held')}]"}
    arguments = (
        _written(case.get(key)) if key in ("start", "color", "newcomers") else special.get(key, key)
        for key in method.arguments
    )
    return f"{target}.{method.name}({', '.join(arguments)})"


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_written, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_written(it)}" for key, it in value.items()) + "}"
    return value if isinstance(value, str) else json.dumps(value)


def _every_card(state: Mapping[str, Any]) -> Counter[str]:
    lists = [state.get("deck"), state.get("pile"), *state.get("hands", {}).values()]
    return Counter(_written(card) for it in lists if isinstance(it, list) for card in it)


def _miscounts(holder: str, wanted: Counter[str], got: Counter[str]) -> Iterator[str]:
    for cards, fault in ((wanted - got, "too few"), (got - wanted, "too many")):
        if names := sorted(cards.elements()):
            shown = names if len(names) <= _LONG else [*names[:8], "..."]
            yield f"{holder} has {counted(len(names), 'card')} {fault}: {_written(shown)}."
