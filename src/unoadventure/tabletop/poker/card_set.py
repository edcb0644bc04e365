"""The deck."""

from unoadventure.tabletop.checks import rng_from, whole_number
from unoadventure.tabletop.poker.super_card import PokerError, Rank, Suit, SuperCard


class CardSet:
    """The 52 cards of `card_array`. They never move: giving one out marks it `inplay`."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = rng_from(seed, PokerError)
        self.card_array = [SuperCard(rank, suit) for suit in Suit for rank in Rank]

    def get_cards(self, n: int) -> list[SuperCard]:
        """Give out `n` cards that are not in play, or raise if there are not so many."""
        n = whole_number("the number of cards", n, PokerError)
        self._check_available(n)
        return [self.get_one_card() for _ in range(n)]

    def get_one_card(self) -> SuperCard:
        """Pick cards at random until one is not in play, and give that one out."""
        self._check_available(1)
        card = self._rng.choice(self.card_array)
        while card.inplay:
            card = self._rng.choice(self.card_array)
        card.inplay = True
        return card

    def reset_usage(self) -> None:
        """Take every card back, for a new round."""
        for card in self.card_array:
            card.inplay = False

    def _check_available(self, wanted: int) -> None:
        left = sum(not card.inplay for card in self.card_array)
        if not 0 <= wanted <= left:
            raise PokerError(f"cannot give out {wanted} of the {left} cards that are left")
