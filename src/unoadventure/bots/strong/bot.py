"""`strong_bot`: a few firm habits settle most decisions, and a tuned score settles the rest."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from unoadventure import ColorEnum
from unoadventure.bots.simple import best_color, first_bot, random_bot
from unoadventure.bots.strong.habits import shortlist
from unoadventure.bots.strong.position import Position
from unoadventure.bots.strong.scoring import (
    Describer,
    Features,
    describe_answers,
    is_worth_weighing,
    tuned,
)
from unoadventure.engine import Move, View

# With few cards to draw, fixed habits can go round in a circle for ever. Chance breaks out of it.
DEADLOCK_IN_EVENTS = 1000
FEW_CARDS = 20


class Choice(NamedTuple):
    """The moves that habit leaves open, and the network that is to choose by their features."""

    network: str
    moves: Sequence[Move]
    features: Sequence[Features]


def strong_bot(view: View, rng: Random) -> Move:
    """Play to win: save the wilds, chain action cards, and lead the colours that rivals lack.

    It remembers nothing but what the view's history shows, and uses `rng` only in a deadlock.
    """
    choice = move_or_choice(view, rng)
    if isinstance(choice, Move):
        return choice
    scores = list(map(tuned(choice.network).score, choice.features))
    return choice.moves[scores.index(max(scores))]


def move_or_choice(view: View, rng: Random) -> Move | Choice:
    moves = view.legal_moves
    if len(moves) <= 1:
        return first_bot(view, rng)
    if view.draw_pile_size < FEW_CARDS and view.history_since(DEADLOCK_IN_EVENTS):
        return random_bot(view, rng)
    position = Position(view)
    if moves[0].kind == "catch" and view.last_player in position.partners:
        position.moves = moves[1:]
    if position.moves[0].card is None:  # The engine lists calls first, then plays.
        return _without_a_play(position)

    candidates = shortlist(position)
    if len(candidates) == 1:
        return candidates[0][0]
    describer = Describer(position)
    return Choice(
        describer.network, [move for move, _ in candidates], describer.describe(candidates)
    )


def _without_a_play(position: Position) -> Move | Choice:
    """Name a colour or weigh up a challenge. Otherwise call, catch or draw as anyone would."""
    view, moves, challenge = position.view, position.moves, position.view.open_challenge
    if moves[0].kind == "color":
        color = (
            _commonest_unseen_color(position) if view.pending_roulette else best_color(view.hand)
        )
        return next(move for move in moves if move.color == color)
    if moves[0].kind == "draw" and challenge and is_worth_weighing(position, challenge):
        return Choice("challenge", moves, describe_answers(position, challenge))
    return moves[0]


def _commonest_unseen_color(position: Position) -> ColorEnum:
    """That is the colour that a roulette is likely to turn up soonest."""
    unseen = position.unseen()
    return max(ColorEnum, key=lambda color: (unseen & position.deck.of_color[color]).bit_count())
