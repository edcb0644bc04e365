"""Saving and loading. RECORDS.md describes the format."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure._common.limits import (
    MAX_RECORD_BYTES,
    MAX_RECORD_MOVES,
    MAX_SEAT_NUMBERS,
)
from unoadventure._common.text import listed
from unoadventure.engine.cards.facts import format_card, format_cards, kind_of
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.cards.spellings import COLOR_NAMES, squash
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.errors import RecordError
from unoadventure.engine.moves import Move
from unoadventure.engine.round import ending, setup
from unoadventure.engine.round.host_calls import ARGUMENT_COUNTS, HostCall, LoggedStep
from unoadventure.engine.round.state import State, turn_order
from unoadventure.engine.rules import CLASSIC, Rules, deck_of, options_of

FORMAT = 3  # The one that is written. The earlier ones are read too.
MAX_DEPTH = 100

_KIND_FIELDS = ("name", "code", "points", "wild", "draws", "needs_target")

Json = dict[str, Any]
Value = TypeVar("Value")
_TYPE_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}

_SEAT_IN_FRONT = re.compile(r"\s*([0-9]{1,3})\s*:(.*)", re.DOTALL)
_HOST_IN_FRONT = re.compile(r"\s*host\s*:(.*)", re.DOTALL | re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,1000}")


def write_round(start: State, log: list[LoggedStep], now: State, meta: Json) -> Json:
    record = {
        "format": FORMAT,
        "rules": _write_rules(start.rules),
        "start": _write_cards(start),
        "shuffle_key": start.shuffle_key,
        "meta": meta,
        "moves": list(map(write_step, log)),
    }
    if now.deck.catalog.reader.own_kinds:
        record["end"] = _write_end(now)
    return record


# "moves": `R5` by the seat on turn, `2: catch` by another, and `host: leave 2`.


def write_step(logged: LoggedStep) -> str:
    seat, step, is_off_turn = logged
    if seat is None:
        return f"host: {step}"
    return f"{seat}: {step}" if is_off_turn else str(step)


def replay(record: Json, table: Any, state: State, start: int = 0, stop: int | None = None) -> None:
    """Make those of the record's moves in the game or the match that has this state."""
    for number, text in enumerate(record["moves"][start:stop], start=start + 1):
        try:
            redo(table, *_read_step(text))
        except UnoException as error:
            raise _failure(state, f"move {number} of the record, {quoted(text)}: {error}") from None
    if stop is None and "end" in record and record["end"] != _write_end(state):
        raise _failure(state, 'the moves do not lead to the record\'s "end"')


def _failure(state: State, problem: str) -> RecordError:
    """A user's own effects are code, which may have changed, so name those that have run."""
    played = {kind_of(e.card) for e in state.history.since(0) if e.kind == "play" and e.card}
    if names := [kind.name for kind in state.deck.catalog.reader.own_kinds if kind in played]:
        problem = f"the effect of {listed(names, 'or')} may have changed since the save: {problem}"
    return RecordError(problem)


def redo(table: Any, seat: int | None, step: Move | HostCall | str) -> None:
    if not isinstance(step, HostCall):
        table.apply(step, seat=seat)
    elif hasattr(table, step.kind):
        getattr(table, step.kind)(*step.arguments)
    else:
        raise UnoException(f"only a match has {step.kind}")


def _read_step(text: object) -> tuple[int | None, HostCall | str]:
    """Return the host's call, or else the seat, if there is one in front, and the move's text."""
    if not isinstance(text, str):
        raise UnoException("a move is written as a string")
    if found := _HOST_IN_FRONT.match(text):
        return None, _read_call(found[1].casefold().split())
    found = _SEAT_IN_FRONT.match(text)
    return (int(found[1]), found[2]) if found else (None, text)


def _read_call(words: list[str]) -> HostCall:
    kind, *numbers = words or [""]
    if ARGUMENT_COUNTS.get(kind) != len(numbers) or not all(map(_NUMBER.fullmatch, numbers)):
        raise UnoException(
            "the host's calls are leave SEAT, join, rejoin SEAT, penalize SEAT COUNT and end"
        )
    return HostCall(kind, tuple(map(int, numbers)))


# "start" and "end": a deal or a position, with every card.


def _write_end(state: State) -> Json:
    hands = [" ".join(sorted(map(format_card, cards_of(hand)))) for hand in state.hands]
    return _write_cards(state) | {"hands": hands}


def _write_cards(state: State) -> Json:
    cards = {
        "hands": [_write_faces(hand) for hand in state.hands],
        "draw_pile": _write_faces(state.draw_pile[::-1]),
    }
    if state.discards:
        return {
            "kind": "position",
            **cards,
            "discard_pile": _write_faces(state.discards),
            "color": "none" if state.color is None else COLOR_NAMES[state.color],
            "turn": state.turn,
            "direction": state.order.direction,
        }
    absent = {"absent": [exit.seat for exit in state.exits]} if state.exits else {}
    return {"kind": "deal", **cards, "first": state.turn, **absent}


def read_start(record: Json, given_rules: Rules | None) -> State:
    rules = _read_rules(record, given_rules)
    entry, key = field(record, "start", dict), field(record, "shuffle_key", int)
    with blaming("start"):
        texts = field(entry, "hands", list)
        checks.integer("the number of hands", len(texts), 0, MAX_SEAT_NUMBERS)
        hands = [_read_cards({"hands": text}, "hands", rules) for text in texts]
        draw_pile = _read_cards(entry, "draw_pile", rules)

        kind = field(entry, "kind", str)
        if kind == "deal":
            return _read_deal(entry, hands, draw_pile, rules, key)
        if kind != "position":
            raise UnoException(f'its kind must be "deal" or "position", not {quoted(kind)}')

        color = field(entry, "color", str)
        return setup.position(
            hands,
            _read_cards(entry, "discard_pile", rules),
            draw_pile,
            None if squash(color) == "none" else color,
            field(entry, "turn", int),
            field(entry, "direction", int),
            rules,
            key,
        )


def _read_deal(
    entry: Json, hands: list[list[Card]], draw_pile: list[Card], rules: Rules, key: int
) -> State:
    named = field(entry, "absent", list) if "absent" in entry else []
    absent = tuple(checks.seat_number(seat, len(hands), "an absent seat") for seat in named)
    if len(set(absent)) < len(absent) or any(hands[seat] for seat in absent):
        raise UnoException('a seat that is "absent" is listed once, and has no cards')
    present = tuple(seat for seat in range(len(hands)) if seat not in absent)
    checks.player_count(len(present))
    if any(len(hands[seat]) != rules.hand_size for seat in present):
        raise UnoException(f"every hand must be dealt {quoted(rules.hand_size)} cards")
    if ending.are_one_team(present, rules):
        raise UnoException("its seats are all of one team")
    first = checks.seat_number(field(entry, "first", int), len(hands), "first")
    if first in absent:
        raise UnoException(f"seat {first} is absent, so it cannot be first")

    seats = (first, *turn_order(present, len(hands)).others[first])
    dealt = [hands[seat][place] for place in range(rules.hand_size) for seat in seats]
    return setup.deal(len(hands), rules, key, dealt + draw_pile, first, absent)


def _write_faces(faces: list[Face]) -> str:
    return format_cards(cards_of(faces))


def _read_cards(parent: Json, name: str, rules: Rules) -> list[Card]:
    return deck_of(rules).catalog.reader.cards(field(parent, name, str))


# "rules": an option that is left out has its default.


def _write_rules(rules: Rules) -> Json:
    return {key: value for key, value in _in_full(rules).items() if value != _DEFAULTS[key]}


def _read_rules(record: Json, given: Rules | None) -> Rules:
    """Return the record's rules. A user's own cards are code, so they come from `given` alone."""
    base = CLASSIC if given is None else given
    entry = _DEFAULTS | field(record, "rules", dict)
    if unknown := entry.keys() - _DEFAULTS:
        advice = "if it is a newer rule, upgrade unoadventure"
        raise RecordError(f'the record\'s "rules" have an unknown {quoted(min(unknown))}: {advice}')
    if difference := _difference(field(entry, "own_cards", list), _in_full(base)["own_cards"]):
        if given is not None:
            raise RecordError(f"the record cannot load, as its own cards differ: {difference}")
        error = RecordError("the record has cards of a user's own: load it with its `rules`")
        error.needs_rules = True
        raise error

    del entry["own_cards"]
    with blaming("rules"):
        entry["deck"] = deck_of(base).catalog.reader.cards(field(entry, "deck", str))
        rules = type(base)(**entry)
    if given is not None and rules != given:
        saved = options_of(rules).items() - options_of(given).items()
        changes = ", ".join(sorted(f"{name}={value}" for name, value in saved)) or "another deck"
        raise RecordError(f"the record was played under other rules: it has {changes}")
    return rules


def _difference(saved: list[Any], given: list[Json]) -> str | None:
    """Name the first card, and its field, that is not the same in both lists of own cards."""
    unmatched = {kind["name"]: kind for kind in given}
    for before in saved:
        name = field(before if isinstance(before, dict) else {}, "name", str)
        if (now := unmatched.pop(name, None)) is None:
            return f"{quoted(name)} is no longer in the deck"
        for key in (*_KIND_FIELDS, "discards_color"):
            if (old := before.get(key, False)) != (new := now.get(key, False)):
                return f"{name} had {key}={quoted(old)}, and now has {key}={quoted(new)}"
    return f"{min(unmatched)} was not in the deck" if unmatched else None


def _in_full(rules: Rules) -> Json:
    own_cards = [_described(kind) for kind in deck_of(rules).catalog.reader.own_kinds]
    return {"deck": format_cards(rules.deck), "own_cards": own_cards, **options_of(rules)}


def _described(kind: CardKind) -> Json:
    names = (*_KIND_FIELDS, "discards_color") if kind.discards_color else _KIND_FIELDS
    return {name: getattr(kind, name) for name in names}


_DEFAULTS = _in_full(CLASSIC)


# The JSON text, within the limits.


def dump(record: Json, *, one_line: bool = False) -> str:
    """Write a record, or refuse one that would not load as it was."""
    _check_contents(record)
    try:
        if one_line:
            text = json.dumps(record, separators=(",", ":")) + "\n"
        else:
            text = json.dumps(record, indent=2) + "\n"
    except ValueError as error:
        raise RecordError(f"the record cannot be written as JSON: {error}") from None
    _check_size(len(text))
    return text


def load(text: str | bytes) -> Json:
    _check_size(len(text))
    try:
        # Given bytes, json itself tells UTF-8 from UTF-16 and drops a byte-order mark.
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        _check_size(len(data))
        record = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise _too_deep() from None
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError(f"the record is not valid JSON: {error}") from None

    if not isinstance(record, dict) or "format" not in record:
        raise RecordError('this is not a UNO record: it has no "format"')
    version = field(record, "format", int)
    if not 1 <= version <= FORMAT:
        problem = "which does not exist" if version < 1 else "which is newer: upgrade unoadventure"
        raise RecordError(f"the record has format {quoted(version)}, {problem}")
    _check_contents(record)
    return record


def field(parent: Json, name: str, kind: type[Value]) -> Value:
    if name not in parent:
        raise RecordError(f'the record lacks "{name}"')
    value = parent[name]
    if type(value) is not kind:
        raise RecordError(
            f'the record\'s "{name}" must be {_TYPE_NAMES[kind]}, not {quoted(value)}'
        )
    return value


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Turn any refusal into a `RecordError` that says where in the record it arose."""
    try:
        yield
    except RecordError:
        raise
    except UnoException as error:
        raise RecordError(f'the record\'s "{part}" is damaged: {error}') from None


def _check_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise RecordError(f"the record is larger than the limit of {MAX_RECORD_BYTES // 10**6} MB")


def _check_contents(record: Json) -> None:
    moves = len(field(record, "moves", list))
    if moves > MAX_RECORD_MOVES:
        raise RecordError(f"the record has {moves:,} moves, and the limit is {MAX_RECORD_MOVES:,}")
    field(record, "meta", dict)
    _check_is_json(record, depth=1)


def _check_is_json(value: object, depth: int) -> None:
    if isinstance(value, dict | list | tuple):
        if depth > MAX_DEPTH:
            raise _too_deep()
        if isinstance(value, dict):
            for key in value:
                if not isinstance(key, str):
                    raise RecordError(f"JSON cannot keep the key {quoted(key)}: use a string")
        for item in value.values() if isinstance(value, dict) else value:
            _check_is_json(item, depth + 1)
    elif not (
        isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    ):
        raise RecordError(f"a record holds only JSON, and {quoted(value)} is none")


def _too_deep() -> RecordError:
    return RecordError(f"the record is nested more than {MAX_DEPTH} levels deep")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"the record has {quoted(key)} twice")
        found[key] = value
    return found
