"""Not in the spec: refusing what C#'s types would refuse, before anything changes (R17)."""

from collections.abc import Iterable, MutableSequence, Sequence
from itertools import islice

from unoadventure.cards.card import Card
from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

_MOST_DRAWN_IN_A_TURN = 8


def checked_color(color: object) -> ColorEnum:
    if not isinstance(color, ColorEnum):
        raise UnoException(f"{color!r} is not a colour: use a ColorEnum, like ColorEnum.ColorRed")
    return color


def checked_cards(cards: Iterable[Card]) -> list[Card]:
    """Return the cards in a new list, or refuse them all."""
    if not isinstance(cards, Iterable):
        raise UnoException(f"{cards!r} is not a list of cards")
    checked = list(cards)
    _check_each_card(checked)
    return checked


def check_pile(pile: Sequence[Card]) -> None:
    _check_changeable(pile, "the pile", "a list of cards")
    _check_each_card(islice(reversed(pile), 1))


def check_deck(deck: Sequence[Card]) -> None:
    _check_changeable(deck, "the deck", "a list of cards")
    _check_each_card(islice(deck, _MOST_DRAWN_IN_A_TURN))


def check_queue(players: Sequence[object]) -> None:
    _check_changeable(players, "the queue", "a deque or a list of players")
    for player in players:
        if not hasattr(player, "draw_card"):  # Player imports this file, so it cannot be named.
            raise UnoException(f"{player!r} is in the queue, but is not a Player")


def check_next_player(players: Sequence[object]) -> None:
    check_queue(players)
    if not players:
        raise UnoException("this card acts on the next player, but the queue is empty")


def _check_changeable(container: object, role: str, remedy: str) -> None:
    if not isinstance(container, (list, MutableSequence)):  # `list` first, for speed.
        raise UnoException(f"{role} must be {remedy}, not {type(container).__name__}")


def _check_each_card(cards: Iterable[object]) -> None:
    for card in cards:
        if not isinstance(card, Card):
            raise UnoException(f"{card!r} is not a card")
