"""A view as plain JSON data, for a host to send to a browser or a chat."""

from dataclasses import fields, is_dataclass
from typing import Any

from unoadventure import Card, ColorEnum
from unoadventure.engine.cards.facts import format_card
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.spellings import COLOR_NAMES
from unoadventure.engine.outcome import Outcome
from unoadventure.engine.rules import options_of
from unoadventure.engine.view import View

_KNOWN_TO_ALL = (
    "seats",
    "turn",
    "direction",
    "top",
    "color",
    "pending_draw",
    "open_challenge",
    "hand_sizes",
    "draw_pile_size",
    "discard_pile",
    "history",
)
_FOR_A_SPECTATOR: dict[str, object] = {
    "seat": None,
    "hand": (),
    "decision": None,
    "drawn_card": None,
    "legal_moves": (),
}


def describe(view: View, outcome: Outcome | None, *, is_spectator: bool) -> dict[str, Any]:
    own = _FOR_A_SPECTATOR if is_spectator else {n: getattr(view, n) for n in _FOR_A_SPECTATOR}
    known = own | {name: getattr(view, name) for name in _KNOWN_TO_ALL} | {"outcome": outcome}
    plain = {name: _plain(value) for name, value in known.items()}
    return plain | {"rules": options_of(view.rules)}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Card):
        return format_card(value)
    if isinstance(value, ColorEnum):
        return COLOR_NAMES[value]
    if isinstance(value, Move):
        return str(value)
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return value
