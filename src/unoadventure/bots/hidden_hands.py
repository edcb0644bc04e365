"""`guess_hands`: what the history shows about the hidden cards, and a deal that fits it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise
from random import Random

from unoadventure import Card, ColorEnum
from unoadventure.engine import Event, View, color_of, fits, is_wild, kind_of

# What one hidden card could be.
Options = frozenset[Card]

_EVENTS_THAT_ADD_CARDS = ("draw", "penalty", "join")
_EVENTS_THAT_TAKE_CARDS = ("discard", "leave", "knocked_out")
_EVENTS_THAT_END_A_STACK = ("skip", "challenge_won", "draw")
_EVENTS_THAT_PASS_THE_TURN = ("play", "draw", "pass", "leave", "knocked_out")


def guess_hands(
    view: View, rng: Random, *, trust_draws: bool = False
) -> tuple[tuple[Card, ...], ...]:
    """Return random hands that fit what the view's history proves, for `Game.from_view`.

    With `trust_draws`, a seat that chose to draw is also taken to have had nothing that fitted,
    unless that leaves no possible deal.
    """
    others = [hand for seat, hand in enumerate(evidence_in(view)) if seat != view.seat]
    proven = [options for hand in others for options in hand.proven]
    trusted = [options for hand in others for options in hand.trusted]
    for places in (trusted, proven) if trust_draws else (proven,):
        if (cards := _deal(view.unseen, places, rng)) is not None:
            break
    else:  # Only a game that `from_view` dealt can contradict its own history.
        cards = rng.sample(view.unseen, len(proven))

    dealt = iter(cards)
    return tuple(
        view.hand if seat == view.seat else tuple(islice(dealt, size))
        for seat, size in enumerate(view.hand_sizes)
    )


def _deal(unseen: Sequence[Card], places: Sequence[Options], rng: Random) -> list[Card] | None:
    """Give each place one of its options, or return `None` if the cards do not allow that."""
    pool = list(unseen)
    dealt: dict[int, Card] = {}

    def fill(place: int, tried: set[Card]) -> bool:
        card = _pick(pool, places[place], rng)
        if card is not None:
            dealt[place] = card
            return True
        # Other places have every card that would do, so one of them must make do with another.
        for card in list(dealt.values()):
            if card in places[place] and card not in tried:
                tried.add(card)
                holders = [holder for holder, held in dealt.items() if held == card]
                if any(fill(holder, tried) for holder in holders):
                    dealt[place] = card
                    return True
        return False

    fewest_options_first = sorted(range(len(places)), key=lambda place: len(places[place]))
    if all(fill(place, set()) for place in fewest_options_first):
        return [dealt[place] for place in range(len(places))]
    return None


def _pick(pool: list[Card], options: Options, rng: Random) -> Card | None:
    """Take a random card that is among the options out of the pool, if it has one."""
    for untried in range(len(pool), 0, -1):
        index = rng.randrange(untried)
        if pool[index] in options:
            return pool.pop(index)
        pool[index], pool[untried - 1] = pool[untried - 1], pool[index]
    return None


class HiddenHand:
    """The options for each card of a hand, oldest card first.

    `proven` has what the rules leave open, and `trusted` what is left if nobody draws by choice.
    """

    def __init__(self, anything: Options, size: int) -> None:
        self._anything = anything
        self.proven = [anything] * size
        self.trusted = [anything] * size

    def __len__(self) -> int:
        return len(self.proven)

    def add(self, proven: Options, count: int = 1, *, trusted: Options | None = None) -> None:
        self.proven += [proven] * count
        self.trusted += [proven if trusted is None else trusted] * count

    def rule_out(self, cards: Options, *, is_proven: bool = True) -> None:
        self.trusted = [options - cards for options in self.trusted]
        if is_proven:
            self.proven = [options - cards for options in self.proven]

    def include_one_of(self, cards: Options) -> None:
        """The hand has shown that it holds one of these cards, but not which."""
        proven = cards & frozenset().union(*self.proven) or cards
        trusted = cards & frozenset().union(*self.trusted) or proven
        self.remove_one_of(cards)
        self.add(proven, trusted=trusted)

    def remove_one_of(self, cards: Options) -> None:
        """If the hand could hold none of them, what was believed of it is dropped.

        Even a proof can fail, in a game that `from_view` dealt with no regard for its history.
        """
        proven, trusted = _without(cards, self.proven), _without(cards, self.trusted)
        self.proven = [self._anything] * (len(self) - 1) if proven is None else proven
        self.trusted = self.proven.copy() if trusted is None else trusted


def _without(cards: Options, hand: list[Options]) -> list[Options] | None:
    """Take one of the cards out of a hand, without knowing which of its places it was in.

    Each place that could hold it is merged with the next such place. That leaves one place fewer,
    and room for the other cards wherever this one was.
    """
    places = [place for place, options in enumerate(hand) if not options.isdisjoint(cards)]
    if not places:
        return None
    rest = hand.copy()
    for older, newer in pairwise(places):
        rest[newer] = hand[older] | hand[newer]
    del rest[places[0]]
    return rest


def evidence_in(view: View) -> list[HiddenHand]:
    """Return what the view's history shows about each hand, by seat."""
    return _Witness(view).follow()


class _Witness:
    """Goes through the history, keeping track of the top card and of every hand."""

    def __init__(self, view: View) -> None:
        self.view, self.rules, self.events = view, view.rules, view.history
        self.anything = frozenset(view.unseen + view.hand + view.discard_pile)
        self.start, sizes = _rewind(self.events, view.hand_sizes)
        self.hands = [HiddenHand(self.anything, size) for size in sizes]
        self.top, self.color = _first_top(view, self.events)
        self.in_a_stack = False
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
        elif event.kind == "deflect":
            self.in_a_stack = True
        elif event.kind == "color":
            self.color = event.color
        elif event.kind in _EVENTS_THAT_END_A_STACK:
            self.in_a_stack = False

    def _note_the_hand(self, index: int, event: Event, seat: int) -> None:
        hand = self.hands[seat]
        if event.kind == "play" and event.card is not None:
            self._note_a_play(index, seat, event.card)
        elif event.kind == "draw":
            self._note_a_draw(index, seat, event.count or 0)
        elif event.kind == "pass":
            hand.rule_out(self._playable(len(hand)))
        elif event.kind == "penalty" and event.cards:  # A roulette's are turned up.
            for card in event.cards:
                hand.add(frozenset([card]))
        elif event.kind in _EVENTS_THAT_ADD_CARDS:
            hand.add(self.anything, event.count or 0)
        elif event.kind in _EVENTS_THAT_TAKE_CARDS:
            for card in event.cards or ():
                hand.remove_one_of(frozenset([card]))
        elif event.receivers is not None:
            for receiver, given in zip(event.receivers, self.hands.copy(), strict=False):
                self.hands[receiver] = given

    def _note_a_play(self, index: int, seat: int, card: Card) -> None:
        hand = self.hands[seat]
        if index != self.drawn_and_played:
            hand.remove_one_of(frozenset([card]))
        if card in _drawing_wilds(self.anything) and self._was_lawful(index):
            hand.rule_out(_of_color(self.anything, self.color))
        if hand and self._is_pausing(seat, index) and kind_of(card).is_number:
            hand.include_one_of(run_of(card, self.anything, self.rules.multi_play))

    def _is_pausing(self, seat: int, index: int) -> bool:
        """Tell whether the seat is still on turn after what it did here."""
        return self.view.turn == seat and self._next_of(_EVENTS_THAT_PASS_THE_TURN, index) is None

    def _was_lawful(self, index: int) -> bool:
        """Tell whether the drawing wild played here is known to have been lawful."""
        if self.rules.wild_draw_four == "strict":
            return not self.in_a_stack
        verdict = self._next_of(("play", "challenge_lost"), index)
        return verdict is not None and self.events[verdict].kind == "challenge_lost"

    def _note_a_draw(self, index: int, seat: int, count: int) -> None:
        rules, hand, anything = self.rules, self.hands[seat], self.anything
        hand.rule_out(self._playable(len(hand)), is_proven=not rules.voluntary_draw)

        # Under "strict", a drawn wild is unlawful if the hand has the colour in force. A seat may
        # have it and draw by choice, or because that card is no number and so cannot be its last.
        unlawful = _drawing_wilds(anything) if rules.wild_draw_four == "strict" else frozenset()
        misfits = anything - self._playable(len(hand) + 1)
        if rules.last_card == "number":
            misfits |= unlawful
        unplayable = misfits | unlawful if rules.voluntary_draw else misfits
        hand.add(unplayable, count - 1, trusted=misfits)

        # What the last card was shows in what came next.
        following = self._next_of(_EVENTS_THAT_PASS_THE_TURN, index)
        event = None if following is None else self.events[following]
        if self._is_pausing(seat, index):
            hand.add(fitting(anything, self.top, self.color))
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
        elif event.kind == "hands_moved":  # The hands were shuffled together.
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


# A search asks for the same few sets of cards again and again.
_remembered = lru_cache(maxsize=512)


@_remembered
def _of_color(cards: Options, color: ColorEnum | None) -> Options:
    """Return the cards of the colour in force. Without one there are none."""
    return frozenset(card for card in cards if color is not None and color_of(card) == color)


@_remembered
def _drawing_wilds(cards: Options) -> Options:
    return frozenset(card for card in cards if is_wild(card) and kind_of(card).draws)


@_remembered
def fitting(cards: Options, top: Card | None, color: ColorEnum | None) -> Options:
    """Return the cards that fit. If the top card is not known, only the wilds are sure to."""
    return frozenset(c for c in cards if (is_wild(c) if top is None else fits(c, top, color)))


@_remembered
def run_of(number: Card, cards: Options, multi_play: str) -> Options:
    """Return the cards that the rule `multi_play` lets a seat lay after this number card."""
    if multi_play == "number":
        return frozenset(card for card in cards if kind_of(card) == kind_of(number))
    return cards & {number} if multi_play == "twins" else frozenset()


@_remembered
def perhaps_barred(cards: Options, last_card: str, *, is_only_card: bool) -> Options:
    """Return the cards that the rule `last_card` might keep a seat from playing."""
    if last_card == "any":
        return frozenset()
    if last_card == "no_wild":
        return frozenset(card for card in cards if is_only_card and is_wild(card))
    if is_only_card:
        return frozenset(card for card in cards if not kind_of(card).is_number)
    return frozenset(card for card in cards if kind_of(card).discards_color)
