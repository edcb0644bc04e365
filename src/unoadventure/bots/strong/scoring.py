"""A move's score: the sum of its features, each times its weight.

The tuning script relies on every score being linear in the weights.
"""

from collections.abc import Sequence
from math import log

from unoadventure import Card, ColorEnum
from unoadventure.bots.strong.chains import skips_next
from unoadventure.bots.strong.reading import Reading, read_colors
from unoadventure.bots.strong.weights import Urge, Weights
from unoadventure.engine import Move, View, color_of, kind_of

NUMBERS = frozenset("0123456789")

# Set by judgement, as the tuning games have no seven-zero: halving the hand scores about 14.
_SMALLER_HAND = 20.0


def has_twin(card: Card, hand: Sequence[Card]) -> bool:
    """Tell whether the hand holds the card twice."""
    copies = 0
    for held in hand:  # A view has one object for each distinct card, and `==` is far slower.
        if held is card:
            copies += 1
    return copies > 1


class Scorer:
    """Takes stock of a position once, to score its moves."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights = view, weights
        self.seat = seat = view.seat
        self.sizes = sizes = view.hand_sizes
        self.size = sizes[seat]
        self.next_seat = view.others[0]
        self.hand = hand = view.hand
        self.colors = colors = list(map(color_of, hand))
        self.wilds = colors.count(None)
        self.reading: Reading | None = None

    def scores(self, moves: Sequence[Move]) -> list[float]:
        """Score each play, and a draw or a pass that would take the place of one."""
        for move in moves:
            # Reading the table is slow, and says nothing about moves that are all of one colour.
            if move.color is not moves[0].color:
                self.reading = read_colors(self.view.history, len(self.sizes))
                break

        scores: list[float] = []
        card = None
        for move in moves:
            color = move.color
            if move.card is None or color is None:
                scores.append(self._holding_back(move))
                continue
            if move.card is not card:  # A wild comes once for each colour.
                card = move.card
                for_card, rival, spent = self._playing(card, color, move.target)
            if rival == self.seat:
                scores.append(for_card + self._moving_again(card, color, spent))
            else:
                scores.append(for_card + self._handing_over(color, spent, rival))
        return scores

    def _playing(self, card: Card, color: ColorEnum, target: int | None) -> tuple[float, int, int]:
        """Return the card's own score, who moves next, and how many of the colour it spends."""
        value, rules = card.get_card_value(), self.view.rules
        if value in NUMBERS:
            score = self._parting_with(card, color)
            if rules.seven_zero and value in ("7", "0"):
                score = score + _SMALLER_HAND * self._gain_from_exchange(target)
            return score, self.next_seat, 1

        # A user's own card counts as the standard one that it is most like.
        kind, weights, seats = kind_of(card), self.weights, len(self.view.seats)
        skips = skips_next(kind, rules, seats)
        rival = self._seat_at(2) if skips else self.next_seat
        if kind.wild:
            urge = weights.drawing_wild if kind.draws else weights.wild
            return self._urge(urge, self.wilds - 1), rival, 0
        if skips:
            urge = weights.drawing_card if kind.draws else weights.skip
        elif value == "Reverse" and seats > 2:
            urge, rival = weights.reverse, self._seat_at(-1)
        else:
            return self._parting_with(card, color), rival, 1
        return self._urge(urge, self.wilds) + self._parting_with(card, color), rival, 1

    def _holding_back(self, move: Move) -> float:
        weights, color = self.weights, self.view.color
        score = self._urge(weights.draw if move.kind == "draw" else weights.keep_card, self.wilds)
        return score if color is None else score + self._being_answered(color, self.next_seat)

    def _urge(self, urge: Urge, wilds_left: int) -> float:
        next_size = self.sizes[self.next_seat]
        score = urge.always + urge.next_threat / next_size + urge.own_threat / self.size
        if next_size == 1:
            score += urge.next_on_uno
        if wilds_left:
            score += urge.any_wild_left + urge.wild_share_left * (wilds_left / self.size)
        return score

    def _parting_with(self, card: Card, color: ColorEnum) -> float:
        weights = self.weights
        if self.colors.count(color) == 1:
            return weights.last_of_color_with_wild if self.wilds else weights.last_of_color
        return weights.has_twin if has_twin(card, self.hand) else 0.0

    def _moving_again(self, card: Card, color: ColorEnum, spent: int) -> float:
        weights, value = self.weights, card.get_card_value()
        if spent and [held.get_card_value() for held in self.hand].count(value) > 1:
            return weights.then_value
        if self.colors.count(color) > spent:
            return weights.then_color
        wilds_left = self.wilds if spent else self.wilds - 1
        return weights.then_wild_only if wilds_left else weights.then_stuck

    def _handing_over(self, color: ColorEnum, spent: int, rival: int) -> float:
        """The play spends that many cards of the colour, and `rival` moves next."""
        score, weights = self._being_answered(color, rival), self.weights
        if kept := self.colors.count(color) - spent:
            score += (weights.holds_color + weights.color_share * kept) / (self.size - 1)
        return score

    def _being_answered(self, color: ColorEnum, rival: int) -> float:
        """Whatever hinders a seat counts by its threat."""
        weights, sizes = self.weights, self.sizes
        if self.reading is None:
            return weights.rival_threat / sizes[rival]
        played, lacks = self.reading
        seen_above_average = played[color] - sum(played) / 4
        score = (weights.rival_threat + weights.color_seen * seen_above_average) / sizes[rival]
        for seat, lack in lacks[color].items():
            if seat != self.seat and sizes[seat]:
                weight = weights.rival_lacks if seat == rival else weights.other_lacks
                score += weight * (lack / sizes[seat])
        return score

    def _gain_from_exchange(self, target: int | None) -> float:
        """Seven-zero: how much smaller the hand received is than the one given, as a logarithm."""
        received = self.sizes[self._seat_at(-1) if target is None else target]
        given = self.size - 1 - self.wilds / 2  # A wild is half as hard to be rid of.
        return log(given / received)

    def _seat_at(self, steps: int) -> int:
        circle = (self.seat, *self.view.others)
        return circle[steps % len(circle)]
