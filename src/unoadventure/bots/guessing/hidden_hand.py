"""A hand that cannot be seen, as a list of what each of its cards could be."""

from itertools import pairwise

from unoadventure import Card
from unoadventure.bots.guessing.options import Options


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

    def remove(self, card: Card) -> None:
        """The hand gave up this card. If it could not have held it, what was believed is dropped.

        Even a proof can fail, in a game that `from_view` dealt with no regard for its history.
        """
        proven, trusted = _without(card, self.proven), _without(card, self.trusted)
        self.proven = [self._anything] * (len(self) - 1) if proven is None else proven
        self.trusted = self.proven.copy() if trusted is None else trusted


def _without(card: Card, hand: list[Options]) -> list[Options] | None:
    """Take a card out of a hand, without knowing which of its places it was in.

    Each place that could hold it is merged with the next such place. That leaves one place fewer,
    and room for the other cards wherever this one was.
    """
    places = [place for place, options in enumerate(hand) if card in options]
    if not places:
        return None
    rest = hand.copy()
    for older, newer in pairwise(places):
        rest[newer] = hand[older] | hand[newer]
    del rest[places[0]]
    return rest
