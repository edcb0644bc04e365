"""The parts of a record, to and from JSON: the rules, the start and the moves."""

import re
from dataclasses import replace

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import format_cards
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.errors import RecordError
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.words import COLOR_NAMES, COLOR_SPELLINGS, squash
from unoadventure.engine.records.json_text import Json, blaming, field
from unoadventure.engine.round import setup
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules, options_of

# A move by the seat on turn, or another seat and its move.
LoggedMove = Move | tuple[int, Move]

_SEAT_IN_FRONT = re.compile(r"\s*([0-9]{1,3})\s*:(.*)", re.DOTALL)
_KIND_FIELDS = ("name", "code", "points", "wild", "draws", "needs_target")


def write_rules(rules: Rules) -> Json:
    own_cards = [
        {name: getattr(kind, name) for name in _KIND_FIELDS} for kind in rules._catalog.own_kinds
    ]
    return {"deck": format_cards(rules.deck), "own_cards": own_cards, **options_of(rules)}


def read_rules(record: Json, given: Rules | None) -> Rules:
    """Return the record's rules. A user's own cards are code, so they come from `given` alone."""
    base = CLASSIC if given is None else checked_rules(given)
    written, expected = dict(field(record, "rules", dict)), write_rules(base)
    if missing := expected.keys() - written.keys():
        raise RecordError(f'the record\'s "rules" lack {", ".join(sorted(missing))}')
    if unknown := written.keys() - expected.keys():
        raise RecordError(f'the record\'s "rules" have an unknown {quoted(min(unknown))}')
    if field(written, "own_cards", list) != expected["own_cards"]:
        raise RecordError(
            "the record has cards of a user's own: load it from Python, with its `rules`"
            if given is None
            else "the record was played under other rules: its own cards differ"
        )

    del written["own_cards"]
    with blaming("rules"):
        written["deck"] = _read_cards(written, "deck", base)
        rules = replace(base, **written)
    if given is not None and rules != given:
        differing = [name for name in written if getattr(rules, name) != getattr(given, name)]
        raise RecordError(f"the record was played under other rules: see {', '.join(differing)}")
    return rules


def write_start(start: State) -> Json:
    cards = {
        "hands": [_write_faces(hand) for hand in start.hands],
        "draw_pile": _write_faces(start.draw_pile[::-1]),
    }
    if start.discards:
        described = {
            "kind": "position",
            **cards,
            "discard_pile": _write_faces(start.discards),
            "color": "none" if start.color is None else COLOR_NAMES[start.color],
            "turn": start.turn,
            "direction": start.direction,
        }
    else:
        described = {"kind": "deal", **cards, "first": start.turn}
    return {"start": described, "shuffle_key": start.shuffle_key}


def read_start(record: Json, rules: Rules) -> State:
    start, key = field(record, "start", dict), field(record, "shuffle_key", int)
    with blaming("start"):
        texts = field(start, "hands", list)
        checks.player_count(len(texts))
        hands = [_read_cards({"hands": text}, "hands", rules) for text in texts]
        draw_pile = _read_cards(start, "draw_pile", rules)

        kind = field(start, "kind", str)
        if kind == "deal":
            first = checks.seat_number(field(start, "first", int), len(hands), "first")
            if any(len(hand) != rules.hand_size for hand in hands):
                raise UnoException(f"every hand must be dealt {rules.hand_size} cards")
            in_order = zip(*hands[first:], *hands[:first], strict=True)
            order = [card for one_each in in_order for card in one_each] + list(draw_pile)
            return setup.deal(len(hands), rules, key, order, first)
        if kind != "position":
            raise UnoException(f'its kind must be "deal" or "position", not {quoted(kind)}')

        color = squash(field(start, "color", str))
        if color != "none" and color not in COLOR_SPELLINGS:
            raise UnoException(f"{quoted(color)} is not a colour")
        return setup.position(
            hands,
            _read_cards(start, "discard_pile", rules),
            draw_pile,
            COLOR_SPELLINGS.get(color),
            field(start, "turn", int),
            field(start, "direction", int),
            rules,
            key,
        )


def write_move(logged: LoggedMove) -> str:
    return f"{logged[0]}: {logged[1]}" if isinstance(logged, tuple) else str(logged)


def read_move(text: object) -> tuple[int | None, str]:
    """Split a move's text from the seat in front of it, if there is one."""
    if not isinstance(text, str):
        raise UnoException("a move is written as a string")
    found = _SEAT_IN_FRONT.match(text)
    return (int(found[1]), found[2]) if found else (None, text)


def _write_faces(faces: list[Face]) -> str:
    return format_cards(cards_of(faces))


def _read_cards(parent: Json, name: str, rules: Rules) -> tuple[Card, ...]:
    text = field(parent, name, str)
    checks.card_count(max(text.count(","), len(text.split())))  # Before the work of reading them.
    return cards_of(rules._catalog.faces(text))
