"""Dealing the hidden cards so that they fit the evidence."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure.bots.guessing.evidence import hidden_hands
from unoadventure.bots.guessing.options import Options
from unoadventure.engine import View


def guess_hands(
    view: View, rng: Random, *, trust_draws: bool = False
) -> tuple[tuple[Card, ...], ...]:
    """Return random hands that fit what the view's history proves, for `Game.from_view`.

    With `trust_draws`, a seat that chose to draw is also taken to have had nothing that fitted,
    unless that leaves no possible deal.
    """
    if not isinstance(view, View):
        raise UnoException(f"guess_hands needs a View, not {checks.quoted(view)}")
    checks.rng(rng)
    checks.flag("trust_draws", trust_draws)

    others = hidden_hands(view)
    del others[view.seat]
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
