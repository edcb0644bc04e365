"""A view as plain JSON data, for a host to send to a browser or a chat."""

from dataclasses import fields, is_dataclass
from typing import Any

from unoadventure import Card, ColorEnum
from unoadventure._common import checks
from unoadventure.engine.cards.facts import format_card
from unoadventure.engine.cards.spellings import COLOR_NAMES
from unoadventure.engine.moves import Move
from unoadventure.engine.rules import options_of
from unoadventure.engine.view import View

_FIELDS = (
    *("seat", "hand", "decision", "drawn_card", "legal_moves"),
    *("seats", "turn", "direction", "top", "color", "pending_draw", "open_challenge"),
    *("hand_sizes", "draw_pile_size", "discard_pile", "outcome"),
)


def describe(view: View, since: int, event_count: int) -> dict[str, Any]:
    return {name: plain(getattr(view, name)) for name in _FIELDS} | {
        "history": plain(view.history_since(checks.integer("since", since, 0))),
        "event_count": event_count,
        "rules": options_of(view.rules),
    }


def plain(value: object) -> object:
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Card):
        return format_card(value)
    if isinstance(value, ColorEnum):
        return COLOR_NAMES[value]
    if isinstance(value, Move):
        return str(value)
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value
