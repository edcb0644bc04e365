"""What `strong_bot` takes from a view, once for each decision."""

from unoadventure.bots.strong.deck import CardSet, deck_for
from unoadventure.engine import View


class Position:
    """The view's fields, with the hand both as `cards` and as a set."""

    def __init__(self, view: View) -> None:
        self.view, self.moves = view, view.legal_moves
        self.seat = seat = view.seat
        self.others = others = view.others
        self.sizes = view.hand_sizes
        self.size = self.sizes[seat]
        self.deck = deck = deck_for(view.rules, duel=len(others) == 1)
        self.cards = view.hand
        self.hand = deck.set_of(self.cards)
        teams = deck.rules.teams
        self.partners = [other for other in others if (other - seat) % teams == 0] if teams else []

    def unseen(self) -> CardSet:
        """Return the set of the cards that are neither in this hand nor among the discards."""
        return self.deck.everything & ~self.deck.set_of(self.view.discard_pile, self.hand)

    def leaders(self) -> list[int]:
        """Return the rival with the fewest cards, and then the partner with the fewest, if any."""
        rivals = [other for other in self.others if other not in self.partners]
        return [min(side, key=self.sizes.__getitem__) for side in (rivals, self.partners) if side]
