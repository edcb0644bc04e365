"""Scoring a move: its features, and the small neural network that turns them into a score.

A seat's threat is 1 over its number of cards. Changing any feature means tuning again.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from operator import mul

from unoadventure import ColorEnum
from unoadventure.bots.strong.habits import Candidate
from unoadventure.bots.strong.position import (
    NO_CARD,
    CardSet,
    Position,
    Traits,
    chance_of_none,
    read_hands,
)
from unoadventure.engine import Move, OpenChallenge

Features = tuple[float, ...]

# Older events say little about the hands of now, and reading them would slow the bot down.
EVENTS_READ = 24
EVENTS_READ_FOR_A_CHALLENGE = 200


class Network:
    """One layer of units. Each adds `worth * max(0, bias + weights · features)` to the score."""

    def __init__(self, rows: Iterable[Sequence[float]]) -> None:
        """Each row is a unit: its worth, its bias, and a weight for each feature."""
        self._units = [(worth, bias, weights) for worth, bias, *weights in rows]

    def score(self, features: Features) -> float:
        inputs = list(map(float, features))  # Once, rather than in every product.
        return sum(
            worth * max(0.0, sum(map(mul, weights, inputs), bias))
            for worth, bias, weights in self._units
        )


@cache
def tuned(name: str) -> Network:
    """Return a network that tests/benchmarks/tune_strong_bot.py has written."""
    text = (resources.files(__package__) / "tuned" / f"{name}.csv").read_text(encoding="utf-8")
    return Network([*map(float, line.split(","))] for line in text.splitlines())


class Describer:
    """Takes stock of a position once, to describe its moves.

    Every network gets the features of the card and of the colour. Those for harsh rules, for a
    crowd and for teams follow where they apply.
    """

    def __init__(self, position: Position) -> None:
        self.position, self.deck, view = position, position.deck, position.view
        self.beliefs = read_hands(view.history_since(-EVENTS_READ), self.deck, position.seat)
        self.unseen = position.unseen()
        self.by_size = sorted(position.others, key=position.sizes.__getitem__)
        self.is_harsh = self.deck.is_harsh or bool(position.partners)

        # The unseen cards that one card of the hand would fit on, and those that two would.
        once = twice = 0
        for card in position.cards:
            matches = self.deck.traits[card].matches
            twice |= once & matches
            once |= matches
        self.answered_once, self.answered_twice = once & self.unseen, twice & self.unseen

    @property
    def network(self) -> str:
        """The name of the network that these features are for."""
        if self.position.partners:
            return "teams"
        return ("duel" if self.deck.duel else "crowd") + ("_harsh" if self.is_harsh else "")

    def describe(self, candidates: list[Candidate]) -> list[Features]:
        position, deck = self.position, self.deck
        described: list[Features] = []
        previous = None
        for move, traits in candidates:
            if traits is None:
                card, rest, color = NO_CARD, position.hand, position.view.color
                following = deck.traits[position.view.top].followers[color]
            else:
                card, color = traits, move.color if traits.wild else traits.color
                following = traits.followers[color]
                rest = traits.played_from(position.hand, deck.of_color[traits.color])
            # A wild comes once for each colour, and most of its features are the same for all.
            if card is not previous or move.target is not None:
                previous, of_the_card = card, self._of_the_card(move, card, rest)
                order = position.others[::-1] if card.reverses else position.others
                answerer = (
                    order[1] if card.skips and not (deck.duel or card.skips_everyone) else order[0]
                )
                harsh = self._under_harsh_rules(move, card, rest, order[0]) if self.is_harsh else ()

            features = of_the_card + self._of_the_color(rest, color, following, answerer) + harsh
            if not deck.duel:
                features += self._in_a_crowd(card, following, order, answerer)
            if position.partners:
                features += self._in_a_team(move, order[0], answerer)
            described.append(features)
        return described

    def _of_the_card(self, move: Move, card: Traits, rest: CardSet) -> Features:
        """What sort of move it is, and the hand that it leaves."""
        position, deck = self.position, self.deck
        colors = stranded = 0
        for of_color in deck.colors:
            if held := rest & of_color:
                colors += 1
                if not held & deck.numbers:
                    stranded += held.bit_count()
        numbers = (rest & deck.numbers).bit_count() - position.saved_by_runs(rest)
        answered = self.answered_once & ~card.matches | self.answered_twice
        next_size = position.sizes[position.others[0]]
        return (
            position.turns,
            1 / position.turns,
            next_size,
            1 / next_size,
            card.only_skips,
            card.draws > 0 and not card.wild,
            card.wild,
            card.draws > 0 and card.wild,
            card is NO_CARD,
            move.kind == "pass",
            (rest & deck.wilds).bit_count(),
            (rest & deck.drawing_wilds).bit_count(),
            (rest & deck.actions).bit_count(),
            stranded,  # Action cards with no number of their colour to follow them.
            numbers,
            1 / (1 + numbers),
            colors,
            answered.bit_count() / (self.unseen.bit_count() + 1),  # The chance of a play next turn.
        )

    def _of_the_color(
        self, rest: CardSet, color: ColorEnum | None, following: CardSet, answerer: int
    ) -> Features:
        """Can the bot follow the move, and can the seat that is to answer it?"""
        deck = self.deck
        kept = rest & deck.of_color[color]
        is_stuck = self._lacks(answerer, following)
        return (
            kept != 0,
            kept & deck.numbers != 0,
            kept.bit_count(),
            kept.bit_count() / self.position.turns,
            (rest & following & deck.actions).bit_count(),
            is_stuck,
            is_stuck / self.position.sizes[answerer],
        )

    def _in_a_crowd(
        self, card: Traits, following: CardSet, order: tuple[int, ...], answerer: int
    ) -> Features:
        sizes = self.position.sizes
        second = order[(order.index(answerer) + 1) % len(order)]
        # Of the seats that may meet the colour later, the one nearest to going out matters most.
        threat = self.by_size[1] if self.by_size[0] == answerer else self.by_size[0]
        is_stuck = self._lacks(threat, following)
        return (
            card.reverses,
            1 / len(order),
            1 / sizes[order[0]],
            1 / sizes[answerer],
            1 / sizes[second],
            1 / sizes[order[-1]],
            is_stuck / sizes[threat],
            is_stuck / sizes[threat] if threat == second else 0,
        )

    def _under_harsh_rules(self, move: Move, card: Traits, rest: CardSet, victim: int) -> Features:
        """Stacks, exchanges of hands, the hand limit and No Mercy's cards."""
        position, deck, rules = self.position, self.deck, self.deck.rules
        sizes, left, owed = position.sizes, rest.bit_count(), position.view.pending_draw
        giver = position.others[-1] if move.target is None else move.target
        penalty = owed + card.draws if card.draws and not card.rebounds else 0
        limit = rules.hand_limit
        return (
            rules.stacking,
            rules.draw_until_playable,
            card.exchanges,
            (left - sizes[giver]) * card.exchanges,
            (1 / (left + 1) - 1 / (sizes[giver] + 1)) * card.exchanges,
            (position.size - left - 1) * card.discards_color,
            card.roulette,
            card.rebounds,
            card.skips_everyone,
            card.draws,
            owed,
            self._lacks(victim, deck.drawing_at_least[card.draws])
            if rules.stacking and penalty
            else 0,
            limit and (left + owed) / limit,
            limit and (sizes[victim] + penalty) / limit,
            0 < limit <= sizes[victim] + penalty,
            max(
                (draws for draws, cards in deck.drawing_at_least.items() if rest & cards), default=0
            ),
            (rest & deck.drawing_at_least[1]).bit_count(),
            (rest & deck.exchangers).bit_count(),
            (rest & deck.roulettes).bit_count(),
            (rest & deck.discarders).bit_count(),
        )

    def _in_a_team(self, move: Move, victim: int, answerer: int) -> Features:
        position = self.position
        rival, partner = position.leaders()
        return (
            1 / position.sizes[rival],
            1 / position.sizes[partner],
            victim in position.partners,
            answerer in position.partners,
            move.target in position.partners,
        )

    def _lacks(self, seat: int, wanted: CardSet) -> float:
        size = self.position.sizes[seat]
        return chance_of_none(self.beliefs.get(seat), size, wanted, self.unseen)


def is_worth_weighing(position: Position, challenge: OpenChallenge) -> bool:
    """Never challenge a partner, or a seat that has proved honest more often than not."""
    caught, cleared = _verdicts(position, challenge.accused)
    return challenge.accused not in position.partners and cleared <= caught


def describe_answers(position: Position, challenge: OpenChallenge) -> list[Features]:
    """Return the features of drawing, and those of challenging."""
    deck, accused = position.deck, challenge.accused
    events = position.view.history_since(-EVENTS_READ_FOR_A_CHALLENGE)
    belief = read_hands(events, deck, position.seat).get(accused)
    of_color = deck.of_color[challenge.color_before]
    held = 1 - chance_of_none(belief, challenge.cards_held, of_color, position.unseen())
    caught, cleared = _verdicts(position, accused)
    challenging = (
        held,  # The chance that it held the colour, and so could have bluffed.
        caught > 0,
        cleared,
        1 / position.size,
        1 / position.sizes[accused],
        1 / len(position.others),
    )
    return [(0,) * (1 + len(challenging)), (1, *challenging)]


def _verdicts(position: Position, accused: int) -> tuple[int, int]:
    """Count the recent challenges that caught the seat bluffing, and those that cleared it."""
    events = position.view.history_since(-EVENTS_READ_FOR_A_CHALLENGE)
    kinds = [event.kind for event in events if event.target == accused]
    return kinds.count("challenge_won"), kinds.count("challenge_lost")
