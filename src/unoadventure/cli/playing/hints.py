"""A hint: `strong_bot`'s move, and the plainest true thing that speaks for it."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from unoadventure import Card, ColorEnum
from unoadventure._common.text import color_name, counted
from unoadventure.bots import strong_bot
from unoadventure.engine import CardKind, Move, View, color_of, is_wild, kind_of, points_of


def hint_for(view: View) -> Move:
    return strong_bot(view, random.Random(0))  # Its own randomness, so that the game's is unspent.


def reason_for(move: Move, view: View, names: Sequence[str]) -> str:
    if len(view.legal_moves) == 1:
        return "it is your only move"
    if move.card is not None:
        return next(_reasons_to_play(move, move.card, view, names))
    if move.color is not None:
        if move.color in _commonest(view.hand):
            return f"{color_name(move.color)} is your longest colour"
        unseen = sum(color_of(card) is move.color for card in view.unseen)
        return f"{unseen} of the cards that you have not seen are {color_name(move.color)}"
    if move.kind == "draw" and view.open_challenge is not None:
        return "a challenge is more likely to cost than to pay"
    playable = [way.card for way in view.legal_moves if way.card is not None]
    if move.kind in ("draw", "pass") and playable and all(map(is_wild, playable)):
        return "it saves your wild for later"
    return {
        "catch": f"a missed call costs them {counted(view.rules.uno_penalty, 'card')}",
        "uno": "once you have called, nobody can catch you",
        "challenge": "a bluff is likely enough to be worth the risk",
    }.get(move.kind, "what you could play is worth more later")


def _reasons_to_play(move: Move, card: Card, view: View, names: Sequence[str]) -> Iterator[str]:
    """Yield what speaks for the play, the weightiest first."""
    kind, rest = kind_of(card), list(view.hand)
    rest.remove(card)
    if kind.discards_color:
        rest = [other for other in rest if color_of(other) is not color_of(card)]
    alternatives = {way.card for way in view.legal_moves if way.card is not None} - {card}

    if not rest:
        yield "you go out with it"
    if len(view.hand) - len(rest) > 1:
        yield f"it sheds {len(view.hand) - len(rest)} cards at once"
    if view.decision == "penalty":
        yield "it answers the penalty, and adds to it"
    if view.decision == "interrupt":
        yield "it sheds a card out of turn"
    is_a_zero = view.rules.seven_zero and kind.name == "0"
    giver = view.others[-1] if is_a_zero else move.target
    if giver is not None and (size := view.hand_sizes[giver]) < len(rest):
        yield f"you get {names[giver]}'s hand, of only {counted(size, 'card')}"
    if not alternatives and not kind.wild:
        yield "no other card fits"
    yield from _effects_on_others(kind, view, names)
    if move.color is not None and move.color in _commonest(rest):
        yield f"{color_name(move.color)} is your longest colour"
    if not alternatives:
        yield "no other card fits"
    if not kind.wild and any(map(is_wild, alternatives)):
        yield "it saves your wild for later"
    if all(points_of(other) < points_of(card) for other in alternatives):
        yield "it sheds the most points"
    yield "it leaves you the best hand to go on with"


def _effects_on_others(kind: CardKind, view: View, names: Sequence[str]) -> Iterator[str]:
    next_seat, is_a_duel = view.others[0], len(view.others) == 1
    skips = kind.name == "Skip" or (
        kind.name == "Reverse" and is_a_duel and view.rules.reverse_skips
    )
    if kind.name == "SkipEveryone" or (skips and is_a_duel):
        yield "you play again"
    elif skips:
        yield f"{names[next_seat]} misses a turn"
    elif kind.name in ("Reverse", "WildReverseDrawFour"):
        if (size := view.hand_sizes[next_seat]) < view.hand_sizes[view.others[-1]]:
            yield f"it turns play away from {names[next_seat]}, who has {counted(size, 'card')}"
    elif kind.draws:
        yield f"it hits {names[next_seat]} with {counted(kind.draws, 'card')}"
    elif kind.name == "WildColorRoulette":
        yield f"{names[next_seat]} must draw, and misses a turn"


def _commonest(cards: Iterable[Card]) -> list[ColorEnum]:
    counts = Counter(color for card in cards if (color := color_of(card)) is not None)
    return [color for color, count in counts.items() if count == max(counts.values())]
