"""A record's "start": a deal or a position, with every card."""

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_SEAT_NUMBERS
from unoadventure.engine.cards.facts import format_cards
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.notation.spellings import COLOR_NAMES, COLOR_SPELLINGS, squash
from unoadventure.engine.records.json_text import Json, blaming, field
from unoadventure.engine.round import ending, setup
from unoadventure.engine.round.state import State, turn_order
from unoadventure.engine.rules import Rules


def write_start(start: State) -> Json:
    cards = {
        "hands": [_write_faces(hand) for hand in start.hands],
        "draw_pile": _write_faces(start.draw_pile[::-1]),
    }
    if start.discards:
        entry = {
            "kind": "position",
            **cards,
            "discard_pile": _write_faces(start.discards),
            "color": "none" if start.color is None else COLOR_NAMES[start.color],
            "turn": start.turn,
            "direction": start.order.direction,
        }
    else:
        entry = {"kind": "deal", **cards, "first": start.turn}
        if start.exits:
            entry["absent"] = [exit.seat for exit in start.exits]
    return {"start": entry, "shuffle_key": start.shuffle_key}


def read_start(record: Json, rules: Rules) -> State:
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

        color = squash(field(entry, "color", str))
        if color != "none" and color not in COLOR_SPELLINGS:
            raise UnoException(f"{quoted(color)} is not a colour")
        return setup.position(
            hands,
            _read_cards(entry, "discard_pile", rules),
            draw_pile,
            COLOR_SPELLINGS.get(color),
            field(entry, "turn", int),
            field(entry, "direction", int),
            rules,
            key,
        )


def _read_deal(
    entry: Json, hands: list[list[Card]], draw_pile: list[Card], rules: Rules, key: int
) -> State:
    listed = field(entry, "absent", list) if "absent" in entry else []
    absent = tuple(checks.seat_number(seat, len(hands), "an absent seat") for seat in listed)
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
    return rules._catalog.reader.cards(field(parent, name, str))
