"""The spec's SpecialCard.cs. R1 to R18 are the rulings in ../README.md."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from unoadventure._not_in_spec import ColoredCardMixin, checked, checked_color, dequeue
from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

if TYPE_CHECKING:
    from unoadventure.player import Player

SPECIAL_VALUES = ("Skip", "PickTwo", "Reverse")


class SpecialCard(Card, ColoredCardMixin):
    """A coloured card with an ability: Skip, PickTwo or Reverse.

    Each ability expects `actual_player` to be out of the queue, and puts them back.
    """

    __slots__ = ("_color",)

    def __init__(self, card_value: str, card_color: ColorEnum) -> None:
        """Make a "Skip", "PickTwo" or "Reverse" card; anything else raises (R7)."""
        super().__init__(card_value)
        if card_value not in SPECIAL_VALUES:
            raise UnoException(f"{card_value!r} is not a special card: use one of {SPECIAL_VALUES}")
        self._color = checked_color(card_color)

    @property
    def color(self) -> ColorEnum:
        """The card's colour."""
        return self._color

    @checked
    def pick_two_card(
        self, actual_player: Player, players: deque[Player], deck: list[Card]
    ) -> None:
        """Make the next player draw two cards and lose their turn."""
        next_player = dequeue(players)
        for _ in range(2):
            if deck:  # The spec is silent on an empty deck: draw nothing (R12).
                next_player.draw_card(deck)
        players.append(actual_player)
        players.append(next_player)

    @checked
    def skip_card(self, actual_player: Player, players: deque[Player]) -> None:
        """Make the next player lose their turn."""
        next_player = dequeue(players)
        players.append(actual_player)
        players.append(next_player)

    @checked
    def reverse_card(self, actual_player: Player, players: deque[Player]) -> None:
        """Reverse the order of play. With two players this skips nobody (R4)."""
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
