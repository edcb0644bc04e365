"""`strong_bot`: a few firm habits settle most decisions, and a tuned score settles the rest."""

from collections.abc import Sequence
from random import Random

from unoadventure.bots.chains import start_of_winning_chain
from unoadventure.bots.reading import chance_of_bluff
from unoadventure.bots.scoring import Scorer
from unoadventure.bots.simple import first_bot
from unoadventure.bots.tuned import MORE_SEATS, TWO_SEATS
from unoadventure.engine import Move, View, color_of, kind_of

# Past these, it plays whenever it can, so that it neither hoards cards nor stalls a game.
PATIENCE_IN_EVENTS = 250
FULL_HAND = 12

# A won challenge saves four cards and a turn, and gives the cards to a rival. A lost one costs two.
_WORTH_A_CHALLENGE = 0.25

_NUMBERS = frozenset("0123456789")
_NUMBERS_THAT_MOVE_NO_HANDS = _NUMBERS - {"7", "0"}


def strong_bot(view: View, rng: Random) -> Move:
    """Play to win: save the wilds, chain action cards, and lead the colours that rivals lack.

    It remembers nothing but what the view's history shows, and makes no use of `rng`.
    """
    moves = view.legal_moves
    if len(moves) < 2 or moves[0].card is None:  # The engine lists calls first, then plays.
        return _without_a_play(view, rng)
    moves_worth_scoring = shortlist(view)
    if len(moves_worth_scoring) == 1:
        return moves_worth_scoring[0]
    weights = TWO_SEATS if len(view.hand_sizes) == 2 else MORE_SEATS
    return max(moves_worth_scoring, key=Scorer(view, weights).score)


def _without_a_play(view: View, rng: Random) -> Move:
    """Challenge a likely bluff. Otherwise call, catch, draw or name a colour as anyone would."""
    moves = view.legal_moves
    if len(moves) == 1:
        return moves[0]
    may_challenge = [move.kind for move in moves] == ["draw", "challenge"]
    if may_challenge and chance_of_bluff(view) > _WORTH_A_CHALLENGE:
        return moves[-1]
    return first_bot(view, rng)


def shortlist(view: View) -> Sequence[Move]:
    """Return the moves worth scoring, for a seat whose first legal move is a play."""
    moves, sizes = view.legal_moves, view.hand_sizes
    size = sizes[view.seat]
    if size == 1:
        return moves[:1]
    plays = _sound_plays(view)
    if not plays:  # All that it may play is a drawn card, and that would be a bluff.
        return moves[-1:] if moves[-1].card is None else moves[:1]

    plain = _NUMBERS_THAT_MOVE_NO_HANDS if view.rules.seven_zero else _NUMBERS
    numbers = [move for move in plays if move.card and move.card.get_card_value() in plain]
    if len(numbers) == len(plays):
        return plays
    if len(sizes) == 2 and (winner := start_of_winning_chain(view, plays)):
        return [winner]
    if not numbers:
        return [*plays, moves[-1]] if _may_hold_back(view) else plays
    if size > 3 and sizes[(view.seat + view.direction) % len(sizes)] > 2:
        # Nobody's end is near, so a wild is too good to spend where a number will do.
        return [move for move in plays if move.card and color_of(move.card)]
    return plays


def _sound_plays(view: View) -> list[Move]:
    """Return the plays that call UNO if they can, aim at the shortest hand, and are no bluff."""
    moves = view.legal_moves
    uno = moves[0].uno
    plays = [
        move
        for move in moves
        if move.card and move.uno is uno and (move.target is None or move.target == _leader(view))
    ]
    if view.rules.wild_draw_four == "challenge" and not view.pending_draw:
        honest = [move for move in plays if not _is_drawing_wild(move)]
        if len(honest) < len(plays) and view.color and view.color in map(color_of, view.hand):
            return honest
    return plays


def _is_drawing_wild(move: Move) -> bool:
    return move.card is not None and color_of(move.card) is None and kind_of(move.card).draws > 0


def _leader(view: View) -> int:
    """Return the other seat with the fewest cards, and of equals the one that moves first."""
    sizes = view.hand_sizes
    others = [(view.seat + step * view.direction) % len(sizes) for step in range(1, len(sizes))]
    return min(others, key=sizes.__getitem__)


def _may_hold_back(view: View) -> bool:
    """Tell whether to consider drawing, or keeping a drawn card, to save a good card for later."""
    last, rules = view.legal_moves[-1], view.rules
    if last.card is not None or view.pending_draw:
        return False
    if view.decision == "interrupt":  # Jumping in is a free turn, unless it gives the hand away.
        return rules.seven_zero and view.top.get_card_value() in ("7", "0")
    if last.kind == "draw" and rules.draw_until_playable:
        return False
    return view.hand_sizes[view.seat] < FULL_HAND and len(view.history) < PATIENCE_IN_EVENTS
