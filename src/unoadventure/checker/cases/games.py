"""Whole games: first those that every reading plays alike, then those that tell readings apart."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from unoadventure.checker.cases.cards import FULL_DECK, JOKERS, NAMES, NUMBERS, SPECIALS
from unoadventure.checker.parts import Case
from unoadventure.checker.reference import JOKER_COLOR, Run, by_reading

_HARMLESS = [card for card in SPECIALS if "Pick" not in card] + ["Joker0"] * 4


def games(random: Random) -> Iterator[Case]:
    def some(count: int, cards: list[str], wanted: Callable[[Run], bool], **how: int) -> list[Case]:
        found = islice(_games_of(random, cards, wanted, **how), count)
        return sorted(found, key=lambda case: len(case["deck"]))

    def is_plain(run: Run) -> bool:
        return not run.asked

    yield from some(6, NUMBERS, is_plain, most_players=2)
    yield from some(10, NUMBERS + SPECIALS, is_plain, most_players=3)
    yield from some(16, NUMBERS + SPECIALS[::2] + JOKERS[:3] * 2, is_plain, most_players=4)
    yield from some(10, FULL_DECK + JOKERS * 2, lambda run: JOKER_COLOR in run.asked)
    yield from some(4, FULL_DECK, lambda run: not run.recycles, most_players=8)
    for case in some(6, FULL_DECK, lambda run: not run.recycles):
        yield case | {"own_cards": True}
    # With no card that makes anyone draw, the deck runs out between turns, as the spec expects.
    yield from some(8, NUMBERS, lambda run: run.recycles, most_players=3, spare=8)
    yield from some(4, NUMBERS + _HARMLESS, lambda run: run.recycles, spare=12)


def _games_of(
    random: Random,
    cards: list[str],
    wanted: Callable[[Run], bool],
    most_players: int = 4,
    spare: int | None = None,
) -> Iterator[Case]:
    """Yield games that the spec defines to the end, with `spare` cards to draw, or else all."""
    while True:
        names = NAMES[: random.randint(2, most_players)]
        deck = random.sample(cards, len(cards) if spare is None else 7 * len(names) + spare)
        hands: Case = {name: [] for name in names}
        case = {"part": "PlayGame", "hands": hands, "queue": names, "deck": deck, "pile": []}
        run = by_reading(case, {})
        if run.is_defined and run.recycles == (spare is not None) and wanted(run):
            if not run.asked:  # Leave out the cards that nobody draws, but for one.
                del deck[len(deck) - len(run.outcome["deck"]) + 1 :]
            yield case
