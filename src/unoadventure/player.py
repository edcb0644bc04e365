"""The spec's Player.cs. R1 to R18 are the rulings in README.md."""

from __future__ import annotations

from collections.abc import Iterable, MutableSequence, Sequence
from typing import TypeVar

from unoadventure.cards import BasicCard, Card, JokerCard, SpecialCard
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

SomeCard = TypeVar("SomeCard", bound=Card)  # So that a list[BasicCard] can be sorted too.


class Player:
    """Someone with a name and a hand of cards. Two players may share a name (R18)."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._hand: list[Card] = []

    @property
    def name(self) -> str:
        """The player's name."""
        return self._name

    @property
    def hand(self) -> list[Card]:
        """The player's cards, as the live list. Assigning copies any iterable of cards."""
        return self._hand

    @hand.setter
    def hand(self, cards: Iterable[Card]) -> None:
        self._hand = list(cards)

    @property
    def nb_cards(self) -> int:
        """The number of cards in the hand."""
        return len(self.hand)

    def get_number_of_cards_by_color(self) -> dict[ColorEnum, int]:
        """Count the cards of each of the four colours. Jokers count for none."""
        cards_by_color = self.get_cards_by_color()
        return {color: len(cards_by_color[color]) for color in ColorEnum}

    def get_best_color(self) -> ColorEnum:
        """Return the colour with the most cards; on a tie, the one of lowest value (R6)."""
        counts = self.get_number_of_cards_by_color()
        return max(ColorEnum, key=lambda color: counts[color])  # `max` keeps the first of equals.

    def get_cards_by_color(self) -> list[list[Card]]:
        """Split the hand into five lists: one for each `ColorEnum`, then the jokers."""
        colored: list[list[Card]] = [[] for _ in ColorEnum]
        jokers: list[Card] = []
        for card in self.hand:
            if isinstance(card, BasicCard | SpecialCard):
                colored[card.color].append(card)
            else:  # A joker, or a bare Card (R8).
                jokers.append(card)
        return [*colored, jokers]

    def get_max_index_card(self, cards: Sequence[Card], start: int) -> int:
        """Return the index of the first card of greatest value, looking from `start` on (R8)."""
        if not 0 <= start < len(cards):
            raise UnoException(f"start {start} is outside a list of {len(cards)} cards")
        max_index = start
        for index in range(start + 1, len(cards)):
            # Python compares strings as C#'s `StringComparison.Ordinal` does.
            if cards[index].get_card_value() > cards[max_index].get_card_value():
                max_index = index
        return max_index

    def sort_cards_with_same_color(self, cards: list[SomeCard]) -> None:
        """Sort the list in place by descending value, with a selection sort."""
        for start in range(len(cards)):
            max_index = self.get_max_index_card(cards, start)
            cards[start], cards[max_index] = cards[max_index], cards[start]

    def sort_hand(self) -> None:
        """Sort the hand by colour, jokers last, and each colour by descending value."""
        cards_by_color = self.get_cards_by_color()
        for cards in cards_by_color:
            self.sort_cards_with_same_color(cards)
        self.hand = [card for cards in cards_by_color for card in cards]

    def draw_card(self, deck: list[Card]) -> None:
        """Move the deck's first card to the end of the hand."""
        if not deck:  # R12
            raise UnoException(f"{self.name} cannot draw: the deck is empty")
        self.hand.append(deck[0])
        del deck[0]

    def use_card(self, card: Card, stack: list[Card]) -> None:
        """Move a card from the hand to the pile: that object, or else the first equal one (R9)."""
        if card not in self.hand:
            raise UnoException(f"{self.name} does not hold the card {card!r}")
        same_object = [index for index, held in enumerate(self.hand) if held is card]
        index = same_object[0] if same_object else self.hand.index(card)
        stack.append(self.hand[index])
        del self.hand[index]

    def play(
        self,
        pile: list[Card],
        deck: list[Card],
        players: MutableSequence[Player],
        actual_color: ColorEnum,
    ) -> bool:
        """Play the leftmost playable card, or else draw one. Return whether the hand is empty.

        The caller takes this player out of `players` first, and they rejoin it here (R2).
        """
        if self in players:  # R17
            raise UnoException(f"{self.name} would be in the queue twice")

        for card in self.hand:
            if _is_playable(card, pile, actual_color):
                skips = isinstance(card, JokerCard) or card.get_card_value() in ("Skip", "PickTwo")
                if skips and not players:  # Refused before the card leaves the hand (R17).
                    raise UnoException(f"{card} acts on the next player, but the queue is empty")
                self.use_card(card, pile)
                if isinstance(card, SpecialCard | JokerCard):
                    card.use_capacity(self, players, deck)  # That puts this player back.
                else:
                    players.append(self)
                return self.nb_cards == 0

        if deck:  # The spec is silent on an empty deck: draw nothing (R12).
            self.draw_card(deck)
        players.append(self)
        return self.nb_cards == 0

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


def _is_playable(card: Card, pile: list[Card], actual_color: ColorEnum) -> bool:
    """The spec's "same number" is read as the same value, so a Skip goes on a Skip (R3)."""
    if isinstance(card, BasicCard | SpecialCard):
        same_value = bool(pile) and card.get_card_value() == pile[-1].get_card_value()
        return card.color == actual_color or same_value
    return isinstance(card, JokerCard)  # A bare Card is never playable (R16).
