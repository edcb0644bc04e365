"""What a Skip, a PickTwo and a joker all do to the next player."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import TYPE_CHECKING

from unoadventure._checks import check_deck, check_next_player
from unoadventure.cards.card import Card

if TYPE_CHECKING:
    from unoadventure.player import Player


def take_next(players: MutableSequence[Player]) -> Player:
    """Remove the next player from the queue, be it a deque or a list."""
    check_next_player(players)
    player = players[0]
    del players[0]
    return player


def penalize_next(players: MutableSequence[Player], penalty: int, deck: list[Card]) -> Player:
    """Remove the next player, who draws the penalty, or as much of it as the deck holds (R12)."""
    check_deck(deck)
    player = take_next(players)
    for _ in range(penalty):
        if deck:
            player.draw_card(deck)
    return player
