"""The position as `strong_bot` sees it: the cards, its own hand, and what the others may hold.

A set of cards is an integer. Every card of the deck has a bit of its own, so that
`(hand & deck.wilds).bit_count()` is the number of wilds in a hand. The bot asks dozens of such
questions for each move, and this makes them cheap.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain

from unoadventure import Card, ColorEnum, JokerCard
from unoadventure.bots.hidden_hands import fitting, perhaps_barred, run_of
from unoadventure.engine import Event, Rules, View, color_of, parse_card

CardSet = int
ANYTHING: CardSet = -1  # Every bit is set.


class Position:
    """What the bot takes from a view for one decision. Its hand is both `cards` and a set."""

    def __init__(self, view: View) -> None:
        self.view, self.moves = view, view.legal_moves
        self.seat = view.seat
        self.others = view.others
        self.sizes = view.hand_sizes
        self.deck = deck_for(view.rules, duel=len(self.others) == 1)
        self.cards = view.hand
        self.size = len(self.cards)
        self.hand = self.deck.set_of(self.cards)
        self._runs = {run for card in self.cards if (run := self.deck.traits[card].run)}
        self.turns = self.size - self.saved_by_runs(self.hand)  # How many the hand takes to play.
        team = view.partners
        self.partners = [seat for seat in self.others if seat in team]

    def saved_by_runs(self, cards: CardSet) -> int:
        """Count those of these cards of the hand that can go down without a turn of their own."""
        return sum((cards & run).bit_count() - 1 for run in self._runs if cards & run)

    def unseen(self) -> CardSet:
        """Return the set of the cards that are neither in this hand nor among the discards."""
        return self.deck.everything & ~self.deck.set_of(self.view.discard_pile, self.hand)

    def leaders(self) -> list[int]:
        """Return the rival with the fewest cards, and then the partner with the fewest, if any."""
        rivals = [other for other in self.others if other not in self.partners]
        return [min(side, key=self.sizes.__getitem__) for side in (rivals, self.partners) if side]


class Traits:
    """What one distinct card does. A user's own counts as the standard card most like it."""

    def __init__(self, card: Card, rules: Rules, first_bit: int, count: int, *, duel: bool) -> None:
        kind = rules.kind_of(card)
        self.card, self.color = card, color_of(card)
        self.first_copy: CardSet = 1 << first_bit
        self.copies: CardSet = (2**count - 1) << first_bit
        self.followers: dict[ColorEnum | None, CardSet] = {}  # What fits on it, by colour in force.
        self.matches: CardSet = 0  # The coloured cards of its colour or value. A wild has none.
        self.run: CardSet = 0  # What `multi_play` lets go down with it, its own copies included.

        self.wild, self.draws, self.discards_color = kind.wild, kind.draws, kind.discards_color
        self.number, self.roulette = kind.is_number, kind.is_roulette
        self.reverses, self.skips_everyone = kind.reverses, kind.skips_everyone
        is_like_swap_hands = kind.wild and kind.needs_target and not kind.draws
        self.mixes = is_like_swap_hands or kind.shuffles_hands  # A wild that changes the hands.
        self.exchanges = is_like_swap_hands or kind.swaps_hands or kind.passes_hands
        self.plain = self.number and not self.exchanges
        self.rebounds = duel and kind.rebounds
        reverse_skips = kind.reverses and duel and rules.reverse_skips and not kind.draws
        self.only_skips = kind.skips or kind.skips_everyone or reverse_skips
        self.skips = self.only_skips or self.roulette or (kind.draws > 0 and not self.rebounds)

    def played_from(self, hand: CardSet, of_its_color: CardSet) -> CardSet:
        """Return what is left of the hand once this card has been played, with all of its run."""
        if self.discards_color:
            return hand & ~of_its_color
        if self.run:
            return hand & ~self.run
        held = hand & self.copies
        return hand ^ (held & -held)  # That is the lowest bit of `held`.


# A draw or a pass does as little as a plain number does, and spends nothing.
NO_CARD = Traits(parse_card("R1"), Rules(), 0, 0, duel=False)


class Deck:
    """The traits and the sets for one set of rules. In a `duel`, only two seats are in play."""

    def __init__(self, rules: Rules, *, duel: bool) -> None:
        self.rules, self.duel = rules, duel
        counts = Counter(rules.deck)
        self.traits: dict[Card, Traits] = {}
        bits = 0
        for card in dict.fromkeys([*counts, *_standard_cards()]):
            self.traits[card] = Traits(card, rules, bits, counts[card] or 1, duel=duel)
            bits += counts[card] or 1
        self._cards = frozenset(self.traits)

        self.everything = self._where(lambda traits: traits.card in counts)
        self.wilds = self._where(lambda traits: traits.wild)
        self.numbers = self._where(lambda traits: traits.number)
        self.actions = self._where(lambda traits: not traits.number and not traits.wild)
        self.drawing_wilds = self._where(lambda traits: traits.wild and traits.draws > 0)
        self.skippers = self._where(lambda traits: traits.skips)
        self.exchangers = self._where(lambda traits: traits.exchanges)
        self.roulettes = self._where(lambda traits: traits.roulette)
        self.discarders = self._where(lambda traits: traits.discards_color)
        barred = perhaps_barred(self._cards, rules.last_card, is_only_card=True)
        self.last_cards = self._where(lambda traits: traits.card not in barred)

        self.of_color: dict[ColorEnum | None, CardSet] = {None: 0}
        self.drawing_at_least: dict[int, CardSet] = {
            1: self._where(lambda traits: traits.draws > 0)
        }
        for traits in self.traits.values():
            self._describe(traits)
        self.colors = [self.of_color[color] for color in ColorEnum]
        self.is_harsh = bool(
            rules.stacking
            or rules.draw_until_playable
            or rules.hand_limit
            or rules.seven_zero
            or self.everything & (self.roulettes | self.discarders)
        )

    def set_of(self, cards: Iterable[Card], taken: CardSet = 0) -> CardSet:
        """Add the cards to a set that this method made. Copies beyond the deck's are left out."""
        for card in cards:
            traits = self.traits[card]
            taken |= (taken + traits.first_copy) & traits.copies  # The carry finds a free bit.
        return taken

    def _where(self, test: Callable[[Traits], bool]) -> CardSet:
        return sum(traits.copies for traits in self.traits.values() if test(traits))

    def _describe(self, top: Traits) -> None:
        if top.color not in self.of_color:
            self.of_color[top.color] = self._where(lambda traits: traits.color == top.color)
        if top.draws not in self.drawing_at_least:
            self.drawing_at_least[top.draws] = self._where(lambda traits: traits.draws >= top.draws)
        for color in [None, *ColorEnum] if top.wild else [top.color]:
            top.followers[color] = self._all_copies_of(fitting(self._cards, top.card, color))
        if not top.wild:
            top.matches = top.followers[top.color] & ~self.wilds
        if top.plain:
            top.run = self._all_copies_of(run_of(top.card, self._cards, self.rules.multi_play))

    def _all_copies_of(self, cards: Iterable[Card]) -> CardSet:
        return sum(self.traits[card].copies for card in cards)


@cache
def _standard_cards() -> list[Card]:
    """A position may hold any of these, whatever its rules' deck. No preset has a Wild Draw Two."""
    decks = (Rules.preset(name).deck for name in Rules.preset_names())
    return [*chain(*decks), JokerCard(2)]


_deck_for_equal_rules = lru_cache(maxsize=32)(Deck)
_latest: dict[bool, tuple[Rules, Deck]] = {}


def deck_for(rules: Rules, *, duel: bool) -> Deck:
    """Hashing rules takes longer than a decision, so the latest are recognised by identity."""
    latest = _latest.get(duel)
    if latest is None or latest[0] is not rules:
        latest = _latest[duel] = rules, _deck_for_equal_rules(rules, duel=duel)
    return latest[1]


# What each card of a hand could be, oldest first. The first entry stands for all the older cards.
Hand = list[CardSet]


def read_hands(events: Sequence[Event], deck: Deck, reader: int) -> dict[int, Hand]:
    """Return what is believed of the hand of each seat that has drawn, but for the reader's.

    This is a quick and trusting cousin of `guess_hands`: any draw means that nothing fitted.
    """
    hands: dict[int, Hand] = {}
    top = color = drawer = None
    for event in events:
        seat, kind = event.seat, event.kind
        if kind == "play" and (top := event.card) is not None:
            if seat in hands:
                if seat == drawer:
                    hands[seat].pop()
                elif not hands[seat][0] & (copies := deck.traits[top].copies):
                    _take_a_newer_card(hands, seat, copies)
            color, drawer = event.color, None
        elif kind == "draw":
            drawer = seat
            if seat != reader and seat is not None and top is not None:
                misfits = ~deck.traits[top].followers[color]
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
