"""Chains: with two seats, a card that costs the other its turn lets its player move again."""

from collections.abc import Sequence

from unoadventure import Card, ColorEnum
from unoadventure.engine import CardKind, Move, Rules, View, color_of, kind_of

# The search doubles with each card, and a longer chain is very rare.
LONGEST_CHAIN = 7


def skips_next(kind: CardKind, rules: Rules, seats: int) -> bool:
    """Tell whether such a card is known to cost the next seat its turn."""
    if kind.name == "Reverse":
        return seats == 2 and rules.reverse_skips
    return kind.draws > 0 or kind.name == "Skip" or (kind.name == "Joker0" and rules.wild_skips)


def start_of_winning_chain(view: View, plays: Sequence[Move]) -> Move | None:
    """Return a play from which the whole hand goes down before the other seat has a turn."""
    hand, rules = view.hand, view.rules
    if len(hand) > LONGEST_CHAIN:
        return None
    numbers = 0
    for card in hand:
        numbers += card.get_card_value().isdigit()
        if numbers > 1:  # A number can only be the last card, so this is the usual way out.
            return None
    for move in plays:
        if move.card is not None and _goes_out(hand, move.card, move.color, rules):
            return move
    return None


def _goes_out(hand: Sequence[Card], card: Card, color: ColorEnum | None, rules: Rules) -> bool:
    """Tell whether the rest of the hand can follow this card, played as that colour."""
    rest, kind = list(hand), kind_of(card)
    rest.remove(card)
    if not rest:
        return True
    if not skips_next(kind, rules, 2):
        return False
    colors = {color_of(other) for other in rest}
    for following in dict.fromkeys(rest):
        its_kind, its_color = kind_of(following), color_of(following)
        if not its_kind.wild:
            ways = {its_color} if its_color is color or its_kind.name == kind.name else set()
        elif its_kind.draws and color in colors and rules.wild_draw_four != "free":
            ways = set()
        else:
            ways = {next((held for held in ColorEnum if held not in colors), color)}
            ways |= colors - {None}
        if any(_goes_out(rest, following, way, rules) for way in ways):
            return True
    return False
