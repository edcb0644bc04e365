"""A move's score: the sum of its features, each times its weight.

The tuning script relies on every score being linear in the weights.
"""

from math import log

from unoadventure import ColorEnum
from unoadventure.bots.chains import skips_next
from unoadventure.bots.reading import lacking_colors
from unoadventure.bots.weights import Urge, Weights
from unoadventure.engine import CardKind, Move, View, color_of, kind_of

RECENT_DISCARDS = 40

# Set by judgement, as the tuning games have no seven-zero: the score for halving the hand is 7.
_SMALLER_HAND = 10.0


class Scorer:
    """Takes stock of a position once, and then scores any number of its moves."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights, self.rules = view, weights, view.rules
        self.seat, self.direction, self.sizes = view.seat, view.direction, view.hand_sizes
        self.seats, self.size = len(self.sizes), self.sizes[self.seat]
        self.next_size = self.sizes[self.seat_at(1)]
        self.previous_size = self.sizes[self.seat_at(-1)]

        hand = view.hand
        self.colors = list(map(color_of, hand))
        self.values = [card.get_card_value() for card in hand]
        self.cards = list(zip(self.colors, self.values, strict=True))
        self.wilds = self.colors.count(None)

        discards = view.discard_pile[-RECENT_DISCARDS:]
        self.colors_seen = self.colors + list(map(color_of, discards))
        self.values_seen = self.values + [card.get_card_value() for card in discards]
        self.lacks = lacking_colors(view.history, self.seats)

    def seat_at(self, steps: int) -> int:
        return (self.seat + steps * self.direction) % self.seats

    def score(self, move: Move) -> float:
        """Score a play, a draw, or a pass on a drawn card."""
        weights, color = self.weights, move.color
        if move.card is None or color is None:
            return self._holding_back(move)

        kind = kind_of(move.card)
        urge = self._urge_for(kind)
        score = 0.0 if urge is None else self._urge(urge, self.wilds - kind.wild)
        same_color = self.colors.count(color)
        same_value = 0 if kind.wild else self.values.count(kind.name) - 1
        if not kind.wild:
            score += self._parting_with(color, kind.name, same_color)
            same_color -= 1
        if self.rules.seven_zero and kind.name in ("7", "0"):
            score += _SMALLER_HAND * self.gain_from_exchange(move)

        skips = urge is not None and skips_next(kind, self.rules, self.seats)
        if skips and self.seats == 2:
            return score + self._moving_again(same_color, same_value, self.wilds - kind.wild)
        rival = self.seat_at(2 if skips else -1 if kind.name == "Reverse" else 1)
        if not kind.wild:
            score += weights.value_seen * (self.values_seen.count(kind.name) / 4)
        score += self._following_later(color, same_color, same_value)
        return score + self._being_answered(color, rival)

    def gain_from_exchange(self, move: Move) -> float:
        """Seven-zero: how much better the hand received is than the one given, as a logarithm."""
        received = self.previous_size if move.target is None else self.sizes[move.target]
        given = self.size - 1 - self.wilds / 2  # A wild is half as hard to be rid of.
        return log(given / received)

    def _holding_back(self, move: Move) -> float:
        weights, color = self.weights, self.view.color
        urge = weights.draw if move.kind == "draw" else weights.keep_drawn_card
        score = self._urge(urge, self.wilds)
        return score if color is None else score + self._being_answered(color, self.seat_at(1))

    def _urge_for(self, kind: CardKind) -> Urge | None:
        """A user's own card counts as the standard card that it is most like."""
        weights = self.weights
        if kind.wild:
            return weights.drawing_wild if kind.draws else weights.wild
        if kind.draws:
            return weights.drawing_card
        if kind.name == "Skip":
            return weights.skip
        if kind.name == "Reverse" and self.seats > 2:
            return weights.reverse
        return weights.skip if kind.name == "Reverse" and self.rules.reverse_skips else None

    def _urge(self, urge: Urge, wilds_left: int) -> float:
        score = urge.always + urge.next_threat / self.next_size + urge.own_threat / self.size
        if self.next_size == 1:
            score += urge.next_on_uno
        if self.seats > 2:
            score += urge.previous_threat / self.previous_size
        if wilds_left:
            score += urge.any_wild_left + urge.wild_share_left * (wilds_left / self.size)
        return score

    def _parting_with(self, color: ColorEnum, value: str, of_color: int) -> float:
        weights = self.weights
        score = weights.short_color / of_color
        if of_color == 1:
            score += weights.last_of_color_with_wild if self.wilds else weights.last_of_color
        elif self.cards.count((color, value)) > 1:
            score += weights.has_twin
        return score

    def _moving_again(self, same_color: int, same_value: int, wilds_left: int) -> float:
        weights = self.weights
        if same_value:
            return weights.then_value + weights.then_color if same_color else weights.then_value
        if same_color:
            return weights.then_color
        return weights.then_wild_only if wilds_left else weights.then_stuck

    def _following_later(self, color: ColorEnum, same_color: int, same_value: int) -> float:
        weights, left = self.weights, self.size - 1
        score = weights.holds_value if same_value else 0.0
        if same_color:
            score = score + weights.holds_color + weights.holds_color_near_end / left
            score += weights.color_share * (same_color / left)
            if (color, "PickTwo") in self.cards or (color, "Skip") in self.cards:
                score += weights.holds_action_for_threat / self.next_size
        return score

    def _being_answered(self, color: ColorEnum, rival: int) -> float:
        """`rival` is the seat that moves next."""
        weights, threat, lack = self.weights, 1 / self.sizes[rival], self.lacks[rival][color]
        # How far the colour is from its fair quarter of the cards in sight.
        seen = (self.colors_seen.count(color) - len(self.colors_seen) / 4) / 4
        score = weights.color_seen * seen + weights.color_seen_by_threat * (seen * threat)
        score += weights.rival_threat * threat
        if lack:
            score += weights.rival_lacks * lack + weights.threat_lacks * (lack * threat)
        if self.seats > 2:
            all_lack = 0.0
            for seat, size in enumerate(self.sizes):
                if seat != self.seat:
                    all_lack += self.lacks[seat][color] / size
            score += weights.all_threats_lack * all_lack
        return score
