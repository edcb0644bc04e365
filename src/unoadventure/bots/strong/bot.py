"""`strong_bot`: a few firm habits settle most decisions, and a tuned score settles the rest."""

from collections.abc import Sequence
from random import Random

from unoadventure.bots.simple import first_bot, random_bot
from unoadventure.bots.strong.reading import chance_of_bluff
from unoadventure.bots.strong.scoring import Scorer
from unoadventure.bots.strong.shortlist import shortlist
from unoadventure.bots.strong.tuned import MORE_SEATS, TWO_SEATS
from unoadventure.engine import Move, View

# With few cards to draw, fixed habits can go round in a circle for ever. Chance breaks out of it.
DEADLOCK_IN_EVENTS = 1000
FEW_CARDS = 20

# A won challenge saves four cards and a turn, and gives the cards to a rival. A lost one costs two.
_WORTH_A_CHALLENGE = 0.25


def strong_bot(view: View, rng: Random) -> Move:
    """Play to win: save the wilds, chain action cards, and lead the colours that rivals lack.

    It remembers nothing but what the view's history shows, and uses `rng` only in a deadlock.
    """
    moves: Sequence[Move] = view.legal_moves
    if len(moves) == 1:
        return moves[0]
    if not moves or moves[0].card is None:  # The engine lists calls first, then plays.
        return _without_a_play(view, rng)
    if view.draw_pile_size < FEW_CARDS and len(view.history) > DEADLOCK_IN_EVENTS:
        return random_bot(view, rng)
    moves = shortlist(view)
    if len(moves) == 1:
        return moves[0]
    weights = TWO_SEATS if len(view.seats) == 2 else MORE_SEATS
    scores = Scorer(view, weights).scores(moves)
    return moves[scores.index(max(scores))]


def _without_a_play(view: View, rng: Random) -> Move:
    """Challenge a likely bluff. Otherwise call, catch, draw or name a colour as anyone would."""
    may_challenge = [move.kind for move in view.legal_moves] == ["draw", "challenge"]
    if may_challenge and chance_of_bluff(view) > _WORTH_A_CHALLENGE:
        return view.legal_moves[-1]
    return first_bot(view, rng)
