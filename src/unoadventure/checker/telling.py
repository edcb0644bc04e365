"""How a case that failed is set out for a student to read."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from unoadventure._common.text import counted, printable
from unoadventure.checker.interpretations import Replay
from unoadventure.checker.parts import COLORS, METHODS, Case, Reply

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
    if case["part"] in ("CreateDeck", "ShuffleDeck") and isinstance(reply.get("deck"), list):
        notes += (*_miscounts("the deck", _every_card(expected), _every_card(reply)),)
    if "next_card" in case and "problem" not in reply:
        notes += ("the second card changed the first: each card needs fields of its own",)
    if case["part"] == "CreateDeck" and any(notes):  # Any order is fair, so do not point at it.
        wanted["deck"], got["deck"] = (counted(len(it["deck"]), "card") for it in (expected, reply))
        labels = ["deck"]
    elif "problem" in expected:
        labels = list(got)
    elif "problem" in reply:
        labels = [it for it in wanted if wanted[it] != _facts(case).get(it)] or list(wanted)
    else:
        labels = [label for label in wanted | got if wanted.get(label) != got.get(label)]
    return _set_out(
        Given=list(_position(case)),
        Call=[_call(case)],
        Expected=["it throws UnoException"]
        if "problem" in expected
        else _side(labels, wanted, got),
        Got=[f"it {reply['problem']}"] if "problem" in reply else _side(labels, got, wanted),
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
        notes.append("the deck runs out in this game: are cards lost when the pile is recycled?")
    elif replay.recycles:
        notes.append("the deck runs out in this game: look at how the pile is recycled")
        wanted, got = _every_card(expected), _every_card(reply)
        # By a fair reading, the top card may leave the game, and a new yellow 0 may join it.
        is_lost = got.total() < wanted.total() and wanted - got != Counter(expected["pile"][:1])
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
    for top, turn, card in zip(got, [*plays, None], [*got[1:], None], strict=False):
        if turn is None and card:
            last = replay.plays[-1]
            return [f"{last.player} should win at turn {last.number}, but {card} was played later"]
        if turn and turn.card != card:
            color = next(name for name in COLORS if name[5] == turn.color)
            return [
                f"first wrong turn {turn.number}: {turn.player} should play {turn.card},"
                f" but {card or 'nothing more'} was played",
                f"the top card was then {top}, and the current colour should be {color}",
            ]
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
            yield f"{holder} has {counted(len(names), 'card')} {fault}: {_written(shown)}"
