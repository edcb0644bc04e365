"""The rules, which the spec keeps in Program.cs. Its main loop is `unoadventure poker`."""

from collections.abc import Sequence

from unoadventure.tabletop.checks import check_type, whole_number
from unoadventure.tabletop.poker.card_set import CardSet
from unoadventure.tabletop.poker.super_card import PokerError, Rank, SuperCard


def flush(hand: Sequence[SuperCard]) -> bool:
    """Tell whether all the cards are of one suit."""
    _check_hand(hand)
    return all(hand[0].equals(card) for card in hand[1:])


def player_draws_one(hand: list[SuperCard], deck: CardSet, position: int) -> None:
    """Replace the card at `position`, counted from 1. Position 0 keeps the hand."""
    _check_draw(hand, deck)
    position = whole_number("position", position, PokerError)
    if not 0 <= position <= len(hand):
        raise PokerError(f"there is no card {position}: choose 1 to {len(hand)}, or 0 for none")
    if position > 0:
        hand[position - 1] = deck.get_one_card()


def computer_draws_one(hand: list[SuperCard], deck: CardSet) -> None:
    """Replace the first lowest card if it is under an 8, unless the hand is a flush."""
    _check_draw(hand, deck)
    lowest = min(range(len(hand)), key=lambda index: hand[index].rank)
    if hand[lowest].rank < Rank.Eight and not flush(hand):
        hand[lowest] = deck.get_one_card()


def compare_hands(computer_hand: Sequence[SuperCard], player_hand: Sequence[SuperCard]) -> bool:
    """Tell whether the player wins.

    The computer's flush beats everything, then the player's, then the higher sum of ranks.
    The computer wins ties.
    """
    computer_has_flush, player_has_flush = flush(computer_hand), flush(player_hand)
    if computer_has_flush:
        return False
    if player_has_flush:
        return True
    return sum(card.rank for card in player_hand) > sum(card.rank for card in computer_hand)


def _check_hand(hand: Sequence[SuperCard]) -> None:
    check_type(hand, Sequence, PokerError)
    if not hand:
        raise PokerError("the hand is empty")
    for card in hand:
        check_type(card, SuperCard, PokerError)


def _check_draw(hand: list[SuperCard], deck: CardSet) -> None:
    check_type(hand, list, PokerError)
    check_type(deck, CardSet, PokerError)
    _check_hand(hand)
