"""The spec's JokerCard.cs. R1 to R18 are the rulings in ../README.md."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import TYPE_CHECKING

from unoadventure.cards.card import Card
from unoadventure.cards.special_card import take_next_player
from unoadventure.exceptions import UnoException

if TYPE_CHECKING:
    from unoadventure.player import Player

_PENALTIES = (0, 2, 4, 6, 8)


class JokerCard(Card):
    """A card of no colour, which goes on any other and makes the next player draw."""

    __slots__ = ("_penalty",)

    def __init__(self, penalty: int) -> None:
        """Make the card "Joker{penalty}". The penalty is 0, 2, 4, 6 or 8 (R7)."""
        # `isinstance` would accept False as 0, and ColorBlue as 2.
        if type(penalty) is not int or penalty not in _PENALTIES:
            raise UnoException(f"{penalty!r} is not a joker's penalty: use one of {_PENALTIES}")
        super().__init__(f"Joker{penalty}")
        self._penalty = penalty

    def use_capacity(
        self, actual_player: Player, players: MutableSequence[Player], deck: list[Card]
    ) -> None:
        """Make the next player draw the penalty and lose their turn, even for 0 cards (R4)."""
        next_player = take_next_player(actual_player, players)
        for _ in range(self._penalty):
            if deck:  # The spec is silent on an empty deck: draw nothing (R12).
                next_player.draw_card(deck)
        players.append(actual_player)
        players.append(next_player)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._penalty})"
