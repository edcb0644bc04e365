"""The spec's SpecialCard.cs."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum, _checked_color, _initial
from unoadventure.exceptions import UnoException

if TYPE_CHECKING:
    from unoadventure.player import Player

_SPECIAL_VALUES = ("Skip", "PickTwo", "Reverse")


class SpecialCard(Card):
    """A coloured card with an ability: Skip, PickTwo or Reverse.

    Each ability expects `actual_player` to be out of the queue, and puts them back.
    """

    __slots__ = ("_color",)

    def __init__(self, card_value: str, card_color: ColorEnum) -> None:
        """Make a "Skip", "PickTwo" or "Reverse" card; anything else raises (R7)."""
        super().__init__(card_value)
        if card_value not in _SPECIAL_VALUES:
            raise UnoException(
                f"{card_value!r} is not a special card's value: use one of {_SPECIAL_VALUES}"
            )
        self._color = _checked_color(card_color)

    @property
    def color(self) -> ColorEnum:
        """The card's colour."""
        return self._color

    def pick_two_card(
        self, actual_player: Player, players: deque[Player], deck: list[Card]
    ) -> None:
        """Make the next player draw two cards and lose their turn."""
        penalized = _take_next(players)
        _draw_penalty(penalized, 2, deck)
        players.extend((actual_player, penalized))

    def skip_card(self, actual_player: Player, players: deque[Player]) -> None:
        """Make the next player lose their turn."""
        skipped = _take_next(players)
        players.extend((actual_player, skipped))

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

    def _arguments(self) -> tuple[object, ...]:
        return self._value, self._color

    def __str__(self) -> str:
        return _initial(self._color) + self._value


def _check_next(players: deque[Player]) -> None:
    if not players:
        raise UnoException("this card acts on the next player, but the queue is empty")


def _take_next(players: deque[Player]) -> Player:
    _check_next(players)
    return players.popleft()


def _draw_penalty(player: Player, penalty: int, deck: list[Card]) -> None:
    """Make the player draw the penalty, or as much of it as the deck holds (R12)."""
    for _ in range(penalty):
        if deck:
            player.draw_card(deck)
