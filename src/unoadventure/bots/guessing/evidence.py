"""What a game's history shows about each hand."""

from collections.abc import Sequence

from unoadventure import Card, ColorEnum
from unoadventure.bots.guessing.hidden_hand import HiddenHand
from unoadventure.bots.guessing.options import (
    Options,
    drawing_wilds,
    fitting,
    of_color,
    perhaps_barred,
)
from unoadventure.engine import Event, View, color_of, is_wild, kind_of

_EVENTS_THAT_ADD_CARDS = ("draw", "penalty", "join")
_EVENTS_THAT_TAKE_CARDS = ("discard", "leave", "knocked_out")
_EVENTS_THAT_END_A_STACK = ("skip", "challenge_won", "draw")
_EVENTS_THAT_PASS_THE_TURN = ("play", "draw", "pass", "leave", "knocked_out")


def hidden_hands(view: View) -> list[HiddenHand]:
    """Return what the view's history shows about each hand, by seat."""
    return _Witness(view).follow()


class _Witness:
    """Goes through the history, keeping track of the top card and of every hand."""

    def __init__(self, view: View) -> None:
        self.view, self.rules, self.events = view, view.rules, view.history
        cards = view.unseen + view.hand + view.discard_pile
        self.anything, self.card_count = frozenset(cards), len(cards)
        self.start, sizes = _rewind(self.events, view.hand_sizes)
        self.hands = [HiddenHand(self.anything, size) for size in sizes]
        self.top, self.color = _first_top(view, self.events)
        self.in_a_stack = False
        self.roulette_color: ColorEnum | None = None
        self.drawn_and_played: int | None = None  # The index of such a play, once it is foreseen.

    def follow(self) -> list[HiddenHand]:
        for index, event in enumerate(self.events):
            if index >= self.start and event.seat is not None:
                self._note_the_hand(index, event, event.seat)
            self._note_the_table(event)
        return self.hands

    def _note_the_table(self, event: Event) -> None:
        if event.kind == "turn_up" and event.card is not None:
            self.top, self.color = event.card, color_of(event.card)
        elif event.kind == "play" and event.card is not None:
            self.top, self.color = event.card, event.color
            self.in_a_stack = self.rules.stacking and kind_of(event.card).draws > 0
        elif event.kind == "color":
            self.color = event.color
        elif event.kind in _EVENTS_THAT_END_A_STACK:
            self.in_a_stack = False

    def _note_the_hand(self, index: int, event: Event, seat: int) -> None:
        hand = self.hands[seat]
        if event.kind == "play" and event.card is not None:
            self._note_a_play(index, hand, event.card)
        elif event.kind == "draw":
            self._note_a_draw(index, seat, event.count or 0)
        elif event.kind == "pass":
            hand.rule_out(self._playable(len(hand)))
        elif event.kind == "penalty" and self._is_a_roulette(index):
            self._note_a_roulette(hand, event.count or 0)
        elif event.kind in _EVENTS_THAT_ADD_CARDS:
            hand.add(self.anything, event.count or 0)
        elif event.kind in _EVENTS_THAT_TAKE_CARDS:
            for card in event.cards or ():
                hand.remove(card)
        elif event.receivers is not None:
            for receiver, given in zip(event.receivers, self.hands.copy(), strict=False):
                self.hands[receiver] = given

    def _note_a_play(self, index: int, hand: HiddenHand, card: Card) -> None:
        if index != self.drawn_and_played:
            hand.remove(card)
        if card in drawing_wilds(self.anything) and self._was_lawful(index):
            hand.rule_out(of_color(self.anything, self.color))

    def _was_lawful(self, index: int) -> bool:
        """Tell whether the drawing wild played here is known to have been lawful."""
        if self.rules.wild_draw_four == "strict":
            return not self.in_a_stack
        verdict = self._next_of(("play", "challenge_lost"), index)
        return verdict is not None and self.events[verdict].kind == "challenge_lost"

    def _note_a_draw(self, index: int, seat: int, count: int) -> None:
        rules, hand, anything = self.rules, self.hands[seat], self.anything
        hand.rule_out(self._playable(len(hand)), is_proven=not rules.voluntary_draw)

        misfits = unplayable = anything - self._playable(len(hand) + 1)
        if rules.voluntary_draw and rules.wild_draw_four == "strict":
            unplayable |= drawing_wilds(anything)  # The hand may have had the colour in force.
        hand.add(unplayable, count - 1, trusted=misfits)

        # What the last card was shows in what came next.
        following = self._next_of(_EVENTS_THAT_PASS_THE_TURN, index)
        event = None if following is None else self.events[following]
        if event is None and self.view.turn == seat:
            hand.add(fitting(anything, self.top, self.color))  # The seat is pausing over it.
        elif event is not None and event.kind in ("leave", "knocked_out"):
            hand.add(anything)  # The history does not say whose turn it was by then.
        elif event is not None and event.seat == seat:
            self.drawn_and_played = following
        elif rules.drawn_card == "must_play":
            hand.add(unplayable, trusted=misfits)
        elif rules.drawn_card == "may_play" and not rules.draw_until_playable:
            hand.add(anything, trusted=misfits)
        else:
            hand.add(anything)

    def _is_a_roulette(self, index: int) -> bool:
        """A roulette's cards are drawn as soon as its colour is named."""
        before = [event.kind for event in self.events[max(index - 2, 0) : index]]
        return before[-1:] == ["color"] or before == ["color", "reshuffle"]

    def _note_a_roulette(self, hand: HiddenHand, count: int) -> None:
        named = of_color(self.anything, self.color)
        hand.add(self.anything - named, count - 1)
        left_to_draw = self.card_count - 1 - sum(map(len, self.hands))  # The top card stays.
        hand.add(named if left_to_draw > 1 else self.anything)

    def _next_of(self, kinds: Sequence[str], index: int) -> int | None:
        later = range(index + 1, len(self.events))
        return next((place for place in later if self.events[place].kind in kinds), None)

    def _playable(self, hand_size: int) -> Options:
        """Return the cards with which a hand of this size is sure to have a play."""
        barred = perhaps_barred(self.anything, self.rules.last_card, is_only_card=hand_size == 1)
        return fitting(self.anything, self.top, self.color) - barred


def _rewind(events: Sequence[Event], hand_sizes: Sequence[int]) -> tuple[int, list[int]]:
    """Return the index from which the hands can be followed, and their sizes at that point."""
    sizes = list(hand_sizes)
    for index, event in reversed(list(enumerate(events))):
        if event.seat is None:
            continue
        if event.receivers is not None:
            sizes[: len(event.receivers)] = [sizes[receiver] for receiver in event.receivers]
        elif event.kind == "hands_moved":  # A user's own card mixed the hands.
            return index + 1, sizes
        elif event.kind in _EVENTS_THAT_ADD_CARDS:
            sizes[event.seat] -= event.count or 0
        elif event.kind == "play" or event.kind in _EVENTS_THAT_TAKE_CARDS:
            sizes[event.seat] += event.count or 1
    return 0, sizes


def _first_top(view: View, events: Sequence[Event]) -> tuple[Card | None, ColorEnum | None]:
    """Return the top card and the colour before the first play, or `None` where they are lost.

    A game that starts from a position has no event for them.
    """
    kinds = [event.kind for event in events]
    if "play" not in kinds:
        return view.top, view.color
    if "reshuffle" in kinds[kinds.index("play") :]:
        return None, None
    covering = sum(event.count or 1 for event in events if event.kind in ("play", "discard"))
    top = view.discard_pile[-1 - covering]
    return (None, None) if is_wild(top) else (top, color_of(top))
