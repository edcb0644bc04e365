"""The firm habits of `strong_bot`, which leave only a few moves to be scored, and often one."""

from unoadventure.bots.strong.chains import start_of_winning_chain
from unoadventure.bots.strong.scoring import NUMBERS, has_twin
from unoadventure.engine import Move, View, color_of, kind_of

# Past these, it plays whenever it can, so that it neither hoards cards nor stalls a game.
PATIENCE_IN_EVENTS = 250
FULL_HAND = 12

_NUMBERS_THAT_MOVE_NO_HANDS = NUMBERS - {"7", "0"}


def shortlist(view: View) -> list[Move]:
    """Return the moves worth scoring, for a seat whose first legal move is a play."""
    numbers, actions, wilds = _plays_by_sort(view)
    if not actions and not wilds:
        return numbers if len(numbers) == 1 else _one_if_alike(view, numbers)
    moves, sizes = view.legal_moves, view.hand_sizes
    size, two_seats = sizes[view.seat], len(view.seats) == 2
    if size == 1:
        return [moves[0]]
    if wilds and _could_be_caught_bluffing(view):
        wilds = [move for move in wilds if move.card and not kind_of(move.card).draws]
        if not (numbers or actions or wilds):  # It has just drawn the wild, and keeps it if it may.
            return [moves[-1] if moves[-1].kind == "pass" else moves[0]]
    if two_seats and (winner := start_of_winning_chain(view, actions + wilds)):
        return [winner]

    # An action card is worth saving only for a chain, or if it would give the hand away.
    worth_saving = not actions or two_seats or view.rules.seven_zero
    if not numbers and worth_saving and _may_hold_back(view):
        return [*actions, *wilds, moves[-1]]
    end_is_near = size <= 3 or sizes[view.others[0]] <= 2
    if not end_is_near and (numbers or (actions and not view.rules.seven_zero)):
        return numbers + actions  # A wild is too good to spend where another card will do.
    return numbers + actions + wilds


def _plays_by_sort(view: View) -> tuple[list[Move], list[Move], list[Move]]:
    """Return the plays of plain numbers, of other coloured cards, and of wilds.

    Plays that leave out the UNO call, or that name any seat but the leader, are dropped.
    """
    moves = view.legal_moves
    plain = _NUMBERS_THAT_MOVE_NO_HANDS if view.rules.seven_zero else NUMBERS
    numbers, actions, wilds = [], [], []
    calling = [move.card for move in moves if move.uno]
    for move in moves:
        card = move.card
        if card is None or (not move.uno and card in calling):
            continue
        if card.get_card_value() in plain:
            numbers.append(move)
        elif move.target is not None and move.target != _leader(view):
            continue
        elif color_of(card) is None:
            wilds.append(move)
        else:
            actions.append(move)
    return numbers, actions, wilds


def _one_if_alike(view: View, numbers: list[Move]) -> list[Move]:
    """Numbers of one colour differ only in that a twin, once played, leaves its value in hand."""
    for move in numbers:
        if move.color is not numbers[0].color:
            return numbers
    hand = view.hand
    for move in numbers:
        if move.card and has_twin(move.card, hand):
            return [move]
    return numbers[:1]


def _could_be_caught_bluffing(view: View) -> bool:
    """Tell whether a drawing wild played now would lose a challenge."""
    if view.rules.wild_draw_four != "challenge" or view.pending_draw or view.color is None:
        return False
    return view.color in map(color_of, view.hand)


def _leader(view: View) -> int:
    """Return the other seat with the fewest cards, and of equals the one that moves first."""
    return min(view.others, key=view.hand_sizes.__getitem__)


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
