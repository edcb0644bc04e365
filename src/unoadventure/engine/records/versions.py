"""Which format a record is written in: the oldest that can hold the game."""

from collections.abc import Iterable

from unoadventure.engine.cards.standard import NoMercyCard
from unoadventure.engine.round.host_calls import HostCall
from unoadventure.engine.round.state import State
from unoadventure.engine.round.turns import LoggedStep
from unoadventure.engine.rules import changed_options

NEWEST_FORMAT = 2

FORMAT_1_SEATS = 10
FORMAT_1_OPTIONS = (
    "hand_size",
    "opening",
    "voluntary_draw",
    "drawn_card",
    "wild_draw_four",
    "uno_penalty",
    "reverse_skips",
    "wild_skips",
    "stacking",
    "seven_zero",
    "jump_in",
    "draw_until_playable",
)


def format_for(start: State, log: Iterable[LoggedStep]) -> int:
    rules = start.rules
    needs_format_2 = (
        len(start.hands) > FORMAT_1_SEATS
        or start.exits
        or changed_options(rules).keys() - FORMAT_1_OPTIONS
        or rules.opening == "number"
        or any(
            isinstance(face.card, NoMercyCard) or face.discards_color
            for face in (*rules._census, *start.census)
        )
        or any(isinstance(step, HostCall) for _, step, _ in log)
    )
    return 2 if needs_format_2 else 1
