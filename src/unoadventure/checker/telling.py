"""How a case that failed is set out for a student to read."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from unoadventure._common.text import counted, printable
from unoadventure.checker.interpretations import Replay
from unoadventure.checker.parts import METHODS, Case, Reply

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


def tell(case: Case, expected: Reply, reply: Reply, *notes: str) -> str:
    """Set a case out: the position, the call, what was expected and what came."""
    sizes = {name: len(expected["hands"][name]) for name in reply.get("counts", ())}
    wanted, got = _facts(expected | {"counts": sizes}), _facts(reply)
    if "problem" in expected:
        outcome = ["it throws UnoException"], _lines(got)
    elif "problem" in reply:
        changed = {label: it for label, it in wanted.items() if it != _facts(case).get(label)}
        outcome = _lines({label: _cut(it) for label, it in (changed or wanted).items()}), []
    else:
        outcome = _differences(wanted, got), _differences(got, wanted)
    if case["part"] in ("CreateDeck", "ShuffleDeck") and "problem" not in reply:
        notes += tuple(_miscounts("the deck", _every_card(expected), _every_card(reply)))
    return _set_out(
        Given=list(_position(case)),
        Call=[_call(case)],
        Expected=outcome[0],
        Got=[f"it {reply['problem']}"] if "problem" in reply else outcome[1],
        Note=list(filter(None, notes)),
    )


def tell_sharing(part: str, member: str) -> str:
    owner = "player" if part == "Player" else "game"
    return (
        f"Two {owner}s share one list: what is put in the {member} of one is in the other's too.\n"
        f"Make a new {member} for each {owner} in the constructor: not static, not in the body of"
        " the class, and not as a default argument."
    )


def tell_game(case: Case, replay: Replay, reply: Reply, pile: object, hint: str) -> str:
    """Say what is wrong with the cards at recycling, or else name the first wrong turn."""
    expected, shown = replay.reply or {}, case | {"deck": []}  # The command has the deck.
    notes = [hint, *_first_wrong_turn(replay, pile)]
    if replay.recycles and "problem" in reply:
        notes.append("the deck runs out in this game: do the pile's cards all go back into it?")
    elif replay.recycles:
        wanted, got = _every_card(expected), _every_card(reply)
        # By a fair reading, the top card may leave the game, and a new yellow 0 may join it.
        is_lost = (wanted - got).total() > replay.recycles
        if is_lost or (got - _every_card(case)).keys() - {"Y0"}:
            return _set_out(
                Given=list(_position(shown)),
                Call=[_call(case)],
                Expected=["when the pile is recycled, its cards move to the deck, each one once"],
                Got=[f"cards are {'lost' if is_lost else 'doubled'} when the pile is recycled"],
                Note=[*filter(None, [hint]), *_miscounts("at the end, the game", wanted, got)],
            )
    watch = [f'unoadventure demo {" ".join(case["queue"])} --deck "{" ".join(case["deck"])}"']
    if rulings := {point.ruling or "" for point, answer in replay.answers.items() if answer}:
        watch.append(f"(which differs from your game by {', '.join(sorted(rulings))})")
    return f"{tell(shown, expected, reply, *notes)}\n{_set_out(Watch=watch)}"


def _set_out(**sections: list[str]) -> str:
    return "\n".join(
        f"{'' if number else title:<10}{printable(line)}"
        for title, lines in sections.items()
        for number, line in enumerate(lines)
    )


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


def _facts(state: Mapping[str, Any]) -> dict[str, object]:
    facts = {_LABELS["returned"]: state["returned"]} if "returned" in state else {}
    facts |= {f"{name}'s hand": hand for name, hand in state.get("hands", {}).items()}
    facts |= {f"{name}'s NbCards": count for name, count in state.get("counts", {}).items()}
    return facts | {
        _LABELS.get(key, key): value
        for key, value in state.items()
        if key in _LABELS or not key[0].islower()
    }


def _lines(facts: dict[str, object]) -> list[str]:
    return [f"{label}: {_written(value)}" for label, value in facts.items()]


def _differences(facts: dict[str, object], others: dict[str, object]) -> list[str]:
    differing = [label for label in facts if label not in others or facts[label] != others[label]]
    return _lines({label: _cut(facts[label], others.get(label)) for label in differing})


def _cut(value: object, other: object = None) -> object:
    """Of a long list, keep a few cards from the first that differs from the other list's."""
    if not isinstance(value, list) or len(value) <= _LONG:
        return value
    pairs = zip(
        value, other if isinstance(other, list) and len(other) > _LONG else [], strict=False
    )
    start = next((place for place, (one, two) in enumerate(pairs) if one != two), 0)
    return f"{len(value)} cards; from index {start}: {_written([*value[start : start + 8], '...'])}"


def _position(case: Case) -> Iterator[str]:
    facts = _facts(case)
    facts.pop(_LABELS["card"], None)  # The call shows it.
    if case["part"] in ("AddPlayer", "AddPlayers", "DealCards", "PlayGame"):
        facts = {label: it for label, it in facts.items() if it or label == _LABELS["queue"]}
    yield from _lines(facts)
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
            yield f"{holder} has {counted(len(names), 'card')} {fault}: {_written(shown)}"
