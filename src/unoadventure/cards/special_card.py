"""The spec's SpecialCard.cs."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from unoadventure._checks import check_queue, checked_color
from unoadventure.cards._next_player import penalize_next, take_next
from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

if TYPE_CHECKING:
    from unoadventure.player import Player

SPECIAL_VALUES = ("Skip", "PickTwo", "Reverse")


class SpecialCard(Card):
    """A coloured card with an ability: Skip, PickTwo or Reverse.

    Each ability expects `actual_player` to be out of the queue, and puts them back.
    """

    __slots__ = ("_color",)
    _color: ColorEnum

    def __init__(self, card_value: str, card_color: ColorEnum) -> None:
        """Make a "Skip", "PickTwo" or "Reverse" card; anything else raises (R7)."""
        super().__init__(card_value)
        if card_value not in SPECIAL_VALUES:
            raise UnoException(
                f"{card_value!r} is not a special card's value: use one of {SPECIAL_VALUES}"
            )
        self._color = checked_color(card_color)

    @property
    def color(self) -> ColorEnum:
        """The card's colour."""
        return self._color

    def pick_two_card(
        self, actual_player: Player, players: deque[Player], deck: list[Card]
    ) -> None:
        """Make the next player draw two cards and lose their turn."""
        penalized = penalize_next(players, 2, deck)
        players.extend((actual_player, penalized))

    def skip_card(self, actual_player: Player, players: deque[Player]) -> None:
        """Make the next player lose their turn."""
        skipped = take_next(players)
        players.extend((actual_player, skipped))

    def reverse_card(self, actual_player: Player, players: deque[Player]) -> None:
        """Reverse the order of play. With two players this skips nobody (R4)."""
        check_queue(players)
        players.reverse()
        players.append(actual_player)

    def use_capacity(self, actual_player: Player, players: deque[Player], deck: list[Card]) -> None:
        """Call the method for this card's ability."""
        if self._value == "PickTwo":
            self.pick_two_card(actual_player, players, deck)
        elif self._value == "Skip":
            self.skip_card(actual_player, players)
        else:
            self.reverse_card(actual_player, players)
