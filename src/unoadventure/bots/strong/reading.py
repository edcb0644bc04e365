"""Reading the table: what the other seats' draws suggest about their hands.

This is a quick and trusting cousin of `guess_hands`. It looks at recent events only, and it takes
any draw to mean that nothing fitted.
"""

from collections.abc import Sequence

from unoadventure.bots.strong.deck import CardSet, Deck
from unoadventure.engine import Event

ANYTHING: CardSet = -1  # Every bit is set.

# What each card of a hand could be, oldest first. The first entry stands for all the older cards.
Hand = list[CardSet]


def read_hands(events: Sequence[Event], deck: Deck, reader: int) -> dict[int, Hand]:
    """Return what is believed of the hand of each seat that has drawn, but for the reader's."""
    hands: dict[int, Hand] = {}
    top = color = drawer = None
    for event in events:
        seat, kind = event.seat, event.kind
        if kind == "play" and (top := event.card) is not None:
            if seat in hands:
                if seat == drawer:
                    hands[seat].pop()
                elif not hands[seat][0] & (copies := deck.traits(top).copies):
                    _take_a_newer_card(hands, seat, copies)
            color, drawer = event.color, None
        elif kind == "draw":
            drawer = seat
            if seat != reader and seat is not None and top is not None:
                misfits = ~deck.traits(top).followers[color]
                held = (
                    [options & misfits for options in hands[seat]] if seat in hands else [misfits]
                )
                hands[seat] = held + [misfits] * (event.count or 0)
        elif kind == "penalty":
            if seat in hands:
                hands[seat] += [ANYTHING] * (event.count or 0)
        elif kind == "color" and top is not None:
            color = event.color
        elif kind == "hands_moved":
            receivers = event.receivers
            hands = {receivers[giver]: hands[giver] for giver in hands} if receivers else {}
            hands.pop(reader, None)
    return hands


def _take_a_newer_card(hands: dict[int, Hand], seat: int, copies: CardSet) -> None:
    for place, options in enumerate(hands[seat]):
        if options & copies:
            del hands[seat][place]
            return
    del hands[seat]  # The seat held what it seemed to lack, so it draws by choice.


def chance_of_none(hand: Hand | None, size: int, wanted: CardSet, unseen: CardSet) -> float:
    """Return the chance that such a hand has none of the wanted cards."""
    chance, unwanted, older = 1.0, unseen & ~wanted, ANYTHING
    if hand:
        older = hand[0]
        for options in hand[:0:-1][:size]:  # The newest first.
            chance *= (options & unwanted).bit_count() / ((options & unseen).bit_count() or 1)
            size -= 1
    if size:
        chance *= ((older & unwanted).bit_count() / ((older & unseen).bit_count() or 1)) ** size
    return chance
