"""What the standard cards do, in the same verbs that a user's own cards have."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unoadventure.engine.round.table import Table


def skip(table: Table) -> None:
    table.skip()


def reverse(table: Table) -> None:
    table.reverse()


def swap_hands(table: Table) -> None:
    """Seven-zero: a 7 swaps hands with the seat named in the move."""
    assert table.target is not None
    hands = list(table.hands)
    hands[table.seat], hands[table.target] = hands[table.target], hands[table.seat]
    table.set_hands(hands)


def pass_hands_on(table: Table) -> None:
    """Seven-zero: a 0 passes every hand on in the direction of play."""
    givers, receivers = (table.seat, *table.others), (*table.others, table.seat)
    before = table.hands
    hands = list(before)
    for giver, receiver in zip(givers, receivers, strict=True):
        hands[receiver] = before[giver]
    table.set_hands(hands)


def house_effects(
    seven_zero: bool, wild_skips: bool
) -> dict[str, tuple[Callable[[Table], object], bool]]:
    """Return the effects that these options give to cards, and whether each needs a target."""
    found: dict[str, tuple[Callable[[Table], object], bool]] = {}
    if seven_zero:
        found |= {"7": (swap_hands, True), "0": (pass_hands_on, False)}
    if wild_skips:
        found |= {"Joker0": (skip, False)}
    return found
