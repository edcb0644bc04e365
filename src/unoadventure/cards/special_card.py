"""The spec's SpecialCard.cs. R1 to R18 are the rulings in ../README.md."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import TYPE_CHECKING

from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

if TYPE_CHECKING:
    from unoadventure.player import Player

SPECIAL_VALUES = ("Skip", "PickTwo", "Reverse")


class SpecialCard(Card):
    """A Skip, PickTwo or Reverse. Each ability also puts `actual_player` back in the queue."""

    __slots__ = ("_color",)

    def __init__(self, card_value: str, card_color: ColorEnum) -> None:
        """Make a "Skip", "PickTwo" or "Reverse" card; anything else raises (R7)."""
        super().__init__(card_value)
        if card_value not in SPECIAL_VALUES:
            raise UnoException(f"{card_value!r} is not a special card: use one of {SPECIAL_VALUES}")
        if not isinstance(card_color, ColorEnum):
            raise UnoException(f"{card_color!r} is not a colour: use one like ColorEnum.ColorRed")
        self._color = card_color

    @property
    def color(self) -> ColorEnum:
        """The card's colour."""
        return self._color

    def pick_two_card(
        self, actual_player: Player, players: MutableSequence[Player], deck: list[Card]
    ) -> None:
        """Make the next player draw two cards and lose their turn."""
        next_player = take_next_player(actual_player, players)
        for _ in range(2):
            if deck:  # The spec is silent on an empty deck: draw nothing (R12).
                next_player.draw_card(deck)
        players.append(actual_player)
        players.append(next_player)

    def skip_card(self, actual_player: Player, players: MutableSequence[Player]) -> None:
        """Make the next player lose their turn."""
        next_player = take_next_player(actual_player, players)
        players.append(actual_player)
        players.append(next_player)

    def reverse_card(self, actual_player: Player, players: MutableSequence[Player]) -> None:
        """Reverse the order of play. With two players this skips nobody (R4)."""
        if actual_player in players:  # R17
            raise UnoException(f"{actual_player.name} would be in the queue twice")
        players.reverse()
        players.append(actual_player)

    def use_capacity(
        self, actual_player: Player, players: MutableSequence[Player], deck: list[Card]
    ) -> None:
        """Call the method for this card's ability."""
        if self._value == "PickTwo":
            self.pick_two_card(actual_player, players, deck)
        elif self._value == "Skip":
            self.skip_card(actual_player, players)
        else:
            self.reverse_card(actual_player, players)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SpecialCard) or type(self) is not type(other):
            return NotImplemented
        return self._value == other._value and self._color == other._color

    def __hash__(self) -> int:
        return hash((self._value, self._color))

    def __str__(self) -> str:
        return self._color.name.removeprefix("Color")[0] + self._value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._value!r}, ColorEnum.{self._color})"


def take_next_player(actual_player: Player, players: MutableSequence[Player]) -> Player:
    """C#'s `Dequeue`, for the cards that act on the next player: Skip, PickTwo and the jokers."""
    if not players:  # R17
        raise UnoException("this card acts on the next player, but the queue is empty")
    if actual_player in players:  # R17
        raise UnoException(f"{actual_player.name} would be in the queue twice")
    next_player = players[0]
    del players[0]
    return next_player
