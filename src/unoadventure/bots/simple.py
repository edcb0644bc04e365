"""The two plain bots, and the habits that all of our bots share."""

from collections.abc import Iterable, Sequence
from random import Random

from unoadventure import Card, ColorEnum, UnoException
from unoadventure.engine import Move, View, color_of


def random_bot(view: View, rng: Random) -> Move:
    """Pick evenly among the distinct playable cards, then among their colours or targets.

    It draws only when it can play nothing, and never challenges. It takes every chance to call UNO,
    catch, stack, deflect, jump in or lay another. Others are measured by it, so it is fixed.
    """
    moves = view.legal_moves
    if len(moves) == 1:
        return moves[0]
    choices = _choices_in(view)
    ways = choices[0] if len(choices) == 1 else rng.choice(choices)
    return ways[0] if len(ways) == 1 else rng.choice(ways)


def first_bot(view: View, rng: Random) -> Move:
    """Play as the spec's `Player` does: the leftmost card, and after a wild its best colour.

    It names the first target, and otherwise has the habits of `random_bot`.
    """
    ways = _choices_in(view)[0]
    if len(ways) == 1:
        return ways[0]
    color = best_color(view.hand)
    return next((move for move in ways if move.color == color), ways[0])


def _choices_in(view: View) -> Sequence[Sequence[Move]]:
    """Return what is worth choosing from: for each playable card, the ways to play it.

    Without a card to play, or with a call or a catch to make first, there is only one choice.
    """
    moves = view.legal_moves
    if not moves:
        viewer = "a spectator" if view.seat is None else "this seat"
        raise UnoException(f"{viewer} has no decision to make: ask game.next_to_ask")
    first = moves[0]  # The engine lists calls first, then plays, and `draw` before `challenge`.
    if first.kind == "color":
        return (moves,)
    if first.card is None:
        return ((first,),)
    return ways_to_play(moves)


def ways_to_play(moves: Iterable[Move]) -> list[list[Move]]:
    """Return a list of plays for each card, without those that leave out an UNO call."""
    by_card: list[list[Move]] = []
    card = None
    for move in moves:
        if move.card is None:
            continue
        if move.card is not card:  # The engine lists a card's plays together, with one object.
            card = move.card
            by_card.append([move])
        elif move.uno == by_card[-1][0].uno:  # The first way has the call, if any does.
            by_card[-1].append(move)
    return by_card


def best_color(hand: Iterable[Card]) -> ColorEnum:
    """The port's `get_best_color`, which cannot be used here as it knows no user's own cards."""
    return max(ColorEnum, key=[color_of(card) for card in hand].count)
