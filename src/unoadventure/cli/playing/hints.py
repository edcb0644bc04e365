"""A hint: `strong_bot`'s move, and the plainest true thing that speaks for it.

No rule is repeated here. The move is tried, and the reason is read off the position that follows.
The trial deals the hidden cards at random, so a reason uses nothing that depends on them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from unoadventure import Card, ColorEnum
from unoadventure._common.text import color_name, counted
from unoadventure.bots import strong_bot
from unoadventure.cli.playing.roster import Roster
from unoadventure.engine import (
    Event,
    Game,
    Move,
    View,
    color_of,
    format_card,
    is_wild,
    kind_of,
    points_of,
)

_NO_REASON = "the strong bot prefers it, for no single reason"


def hint_for(view: View, roster: Roster) -> Move:
    move = strong_bot(view, Random(0))  # Its own randomness, so that the game's is unspent.
    if move.kind == "challenge" and _is_honest(view, roster):
        return Move(kind="draw")
    return move


def reason_for(move: Move, view: View, roster: Roster) -> str:
    """Return the strongest reason. Often only the bot's score tells the moves apart."""
    if len(view.legal_moves) == 1:
        return "it is your only move"
    if move.card is not None and kind_of(move.card).effect and len(view.hand) > 1:
        return _NO_REASON  # What a user's own card does may depend on the hidden cards.
    trial = Game.from_view(view, Random(0))
    trial.apply(move, seat=view.seat)
    after, news = trial.view(view.seat), trial.history_since(len(view.history))
    if move.card is None:
        reasons = _reasons_without_a_card(move, view, news, roster)
    else:
        reasons = _reasons_to_play(move.card, view, after, news, roster.names)
    return next(reasons, _NO_REASON)


def _is_honest(view: View, roster: Roster) -> bool:
    """Tell whether the seat that could be challenged is one that avoids bluffs."""
    challenge = view.open_challenge
    return challenge is not None and roster.bot_at(challenge.accused).lower() == "strong"


def _reasons_without_a_card(
    move: Move, view: View, news: Sequence[Event], roster: Roster
) -> Iterator[str]:
    if move.color is not None and view.pending_roulette:
        unseen = sum(color_of(card) is move.color for card in view.unseen)
        yield f"you have not seen {counted(unseen, f'{color_name(move.color)} card')}"
    elif move.color is not None:
        yield from _longest_color(view.hand, move.color)
    elif move.kind == "uno":
        yield "once you have called, nobody can catch you"
    elif move.kind == "catch":
        yield from _effects_on_rivals(view, news, roster.names)
    elif (challenge := view.open_challenge) is not None and view.decision == "penalty":
        accused = roster.names[challenge.accused]
        if move.kind == "challenge":
            yield f"{accused} may have bluffed, and would then draw in your place"
        elif _is_honest(view, roster):
            yield f"{accused} plays as the strong bot, which avoids bluffs"
        else:
            yield f"a lost challenge would raise the penalty to {challenge.cost}"
    elif any(map(is_wild, view.playable_cards)) and (
        move.kind == "pass" or not view.rules.hand_limit
    ):
        yield "it saves your wild for later"  # With a limit, a draw could cost the whole hand.


def _reasons_to_play(
    card: Card, view: View, after: View, news: Sequence[Event], names: Sequence[str]
) -> Iterator[str]:
    seat, alternatives = view.seat, set(view.playable_cards) - {card}
    own_news = {event.kind: event for event in news if event.seat == seat}
    if "out" in own_news:
        yield "you go out with it"
    if seat not in after.seats:
        return
    if "discard" in own_news:
        yield f"it gets rid of {1 + (own_news['discard'].count or 0)} cards at once"
    if view.decision == "penalty" and after.pending_draw and after.turn != seat:
        yield f"it passes the penalty on to {names[after.turn]}"
    if view.decision == "interrupt":
        yield "it gets rid of a card out of turn"
    if view.decision == "another":
        yield "it gets rid of one more card in this turn"
    if after.decision == "another":
        yield f"you can lay another {kind_of(card).title} after it"

    moved, new_size = own_news.get("hands_moved"), counted(len(after.hand), "card")
    if moved and len(after.hand) < len(view.hand) - 1:
        if moved.receivers is None:
            yield f"it leaves you only {new_size}"
        else:
            yield f"you get {names[moved.receivers.index(seat)]}'s hand, of only {new_size}"
    if not alternatives and not is_wild(card):
        yield "you can play no other card"
    yield from _effects_on_the_turn(view, after, names)
    yield from _effects_on_rivals(view, news, names)

    is_the_same_hand = not moved and "penalty" not in own_news
    if is_the_same_hand and after.color is not None:
        yield from _longest_color(after.hand, after.color)
    if not alternatives:
        yield "you can play no other card"
    if is_the_same_hand and not is_wild(card) and any(map(is_wild, alternatives)):
        yield "it saves your wild for later"
    if all(points_of(c) < points_of(card) and not kind_of(c).discards_color for c in alternatives):
        yield "it is worth more points than any other card that you can play"
    if len(view.seats) == 2 and all(kind_of(other).rebounds for other in alternatives):
        for other in alternatives:
            yield f"with two players, the penalty of {format_card(other)} would fall on you"
    if moved:
        yield f"the strong bot prefers it, and you then hold {new_size}"


def _effects_on_the_turn(view: View, after: View, names: Sequence[str]) -> Iterator[str]:
    if after.turn == view.seat:
        if after.decision == "turn":
            yield "you play again"
    elif after.pending_draw and after.turn not in view.partners:
        yield f"{names[after.turn]} faces a penalty of {counted(after.pending_draw, 'card')}"
    elif after.pending_roulette and after.turn not in view.partners:
        yield f"{names[after.turn]} faces the roulette"
    elif after.direction != view.direction and (passed_over := view.others[0]) not in view.partners:
        size = after.hand_sizes[passed_over]
        if 0 < size < after.hand_sizes[after.turn]:
            yield f"it turns play away from {names[passed_over]}, who has {counted(size, 'card')}"


def _effects_on_rivals(view: View, news: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    for event in news:
        if event.seat is not None and event.seat not in (view.seat, *view.partners):
            if event.kind == "penalty" and event.count:
                yield f"it hits {names[event.seat]} with {counted(event.count, 'card')}"
            elif event.kind == "skip":
                yield f"{names[event.seat]} misses a turn"


def _longest_color(hand: Sequence[Card], color: ColorEnum) -> Iterator[str]:
    counts = Counter(color_of(card) for card in hand if not is_wild(card))
    count = counts.pop(color, 0)
    if count > max(counts.values(), default=0):
        yield f"{color_name(color)} is the colour that you have most of"
    elif count > 0 and count == max(counts.values()):
        yield f"{color_name(color)} is one of the colours that you have most of"
