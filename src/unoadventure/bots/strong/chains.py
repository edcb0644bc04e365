"""Chains: with two seats, a card that costs the other its turn lets its player move again."""

from collections.abc import Sequence

from unoadventure import Card, ColorEnum
from unoadventure.bots.strong.deck import CardSet, Deck, Traits

# The search grows fast with each card, and a longer chain is very rare.
LONGEST_CHAIN = 7


def may_go_in_a_chain(hand: CardSet, deck: Deck) -> bool:
    """A quick test. Only the last card of a chain can be one that skips nobody."""
    has_one_end = (hand & ~deck.skippers).bit_count() <= 1 or hand & deck.discarders != 0
    return deck.duel and has_one_end and hand.bit_count() <= LONGEST_CHAIN


def goes_out(
    cards: Sequence[Card], hand: CardSet, played: Traits, color: ColorEnum | None, deck: Deck
) -> bool:
    """Tell whether the whole hand can go down in one turn, starting with this card and colour."""
    rest = played.played_from(hand, deck.of_color[played.color])
    if not rest:
        return played.copies & deck.last_cards != 0
    if not played.skips or played.roulette:  # A roulette's colour is the other seat's to name.
        return False
    playable = rest & played.followers[color]
    if deck.rules.wild_draw_four != "free" and rest & deck.of_color[color]:
        playable &= ~deck.drawing_wilds
    return any(
        goes_out(cards, rest, following, its_color, deck)
        for following in dict.fromkeys(map(deck.traits, cards))
        if following.copies & playable
        for its_color in (ColorEnum if following.wild else [following.color])
    )
