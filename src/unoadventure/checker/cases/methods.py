"""Cases for every method but `PlayGame`. Each argument varies apart from the others."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from random import Random

from unoadventure.checker.cases.cards import (
    COLORS,
    EVERY_CARD,
    FULL_DECK,
    JOKERS,
    NAMES,
    NUMBERS,
    SPECIALS,
    numbers,
    some_cards,
)
from unoadventure.checker.parts import Case


def _sizes(each: int, smallest: int = 1) -> list[int]:
    return [size for size in (*range(smallest, 11), 13, 17, 24, 40) for _ in range(each)]


def _alice(hand: str | list[str]) -> Case:
    return {"hands": {"Alice": hand.split() if isinstance(hand, str) else hand}}


def _table(random: Random, hand: list[str], others: int, most_held: int) -> Case:
    """Alice is out of the queue, where the others wait in any order."""
    waiting = list(NAMES[1 : others + 1])
    hands = {name: numbers(random, random.randint(0, most_held)) for name in waiting}
    queue = random.sample(waiting, others) if others > 2 else waiting
    return {"hands": {"Alice": hand, **hands}, "queue": queue}


def _hands(examples: list[str], random: Random) -> Iterator[Case]:
    yield from map(_alice, [*examples, "", *EVERY_CARD[::3], *JOKERS])
    yield from (_alice(f"{first}1 {second}2") for first, second in product("GRBY", repeat=2))
    yield from (_alice(some_cards(random, size)) for size in _sizes(5, smallest=2))
    yield from (_alice(_of_one_color(random, size)) for size in (4, 7, 9, 14))
    yield _alice(FULL_DECK)


def _of_one_color(random: Random, size: int) -> list[str]:
    initial = random.choice("GRBY")
    pool = [card for card in random.choice((NUMBERS, NUMBERS + SPECIALS)) if card[0] == initial]
    is_distinct = size <= len(pool) and random.random() < 0.6
    return random.sample(pool, size) if is_distinct else random.choices(pool, k=size)


def _lists(random: Random) -> Iterator[list[str]]:
    yield from (_of_one_color(random, size) for size in _sizes(8))
    yield from (random.choices(JOKERS, k=size) for size in (2, 2, 3, 3, 4, 6))


def _max_index(random: Random) -> Iterator[Case]:
    for start in (0, 2):
        yield _alice("") | {"cards": ["R7", "RReverse", "R2"], "start": start}
    for cards in _lists(random):
        for start in (0, random.randrange(len(cards))):
            yield _alice(numbers(random, len(cards) % 3)) | {"cards": cards, "start": start}


def _sort(random: Random) -> Iterator[Case]:
    for cards in (["R7", "RReverse", "R2"], [], *_lists(random)):
        yield _alice(numbers(random, len(cards) % 3)) | {"cards": cards}


def _add_player(_: Random) -> Iterator[Case]:
    for count in range(len(NAMES)):
        yield {"hands": {name: [] for name in NAMES[: count + 1]}, "queue": NAMES[1 : count + 1]}


def _add_players(random: Random) -> Iterator[Case]:
    for seated, added in product((0, 1, 3), (2, 1, 3, 4, 5, 7)):
        names = NAMES[: seated + added]
        order = random.sample(names, len(names)) if added > 2 else names
        hands: Case = {name: [] for name in names}
        yield {"hands": hands, "queue": order[:seated], "newcomers": order[seated:]}


def _draw(random: Random) -> Iterator[Case]:
    yield _alice("") | {"deck": ["R6", "B6", "G6"]}
    for size in _sizes(5, smallest=0):
        deck = some_cards(random, random.randint(1, size + 3))
        yield _alice(some_cards(random, size)) | {"deck": deck}
    yield _alice("R1") | {"deck": FULL_DECK}


def _use(random: Random) -> Iterator[Case]:
    yield _alice("R6 B6") | {"held": 0, "pile": []}
    for hand, held in product(("R6 B6 R1", "R6 G1 R6", "Joker4 G1 Joker4"), range(3)):
        yield _alice(hand) | {"held": held, "pile": ["Y0"]}
    for size in _sizes(7):
        pile = some_cards(random, random.randint(0, min(size, 8)))
        yield _alice(some_cards(random, size)) | {"held": random.randrange(size), "pile": pile}
    for card in ("R6", "BSkip", "Joker4"):
        yield _alice([card, "G1", card]) | {"held": 0, "pile": ["Y0"], "own_cards": True}


def _play(random: Random) -> Iterator[Case]:
    def turn(hand: list[str], pile: list[str], color: str, others: int, spare: int) -> Case:
        table = _table(random, hand, others, most_held=spare)
        penalties = (int(card[-1]) if card in JOKERS else 2 * ("Pick" in card) for card in hand)
        deck = numbers(random, max(1, *penalties) + random.randint(0, spare))
        return table | {"pile": pile, "deck": deck, "color": color}

    yield turn(["B6"], ["R6"], "ColorRed", 2, 0) | {"deck": ["B6", "G6"]}
    kinds = ["R6", "R0", "RSkip", "RPickTwo", "RReverse", "Joker0", "Joker4"]
    tops = ["R1", "B1", "B6", "B0", "BSkip", "BPickTwo", "BReverse", "Joker4", "Joker0"]
    for rest, card, top in product((["G9"], []), kinds, tops):
        for color in ("ColorRed", "ColorBlue")[:: 1 if top[0] == "R" else -1]:
            yield turn([card, *rest], [top], color, 2, 0)
    for size in _sizes(16):
        hand, pile = some_cards(random, size), some_cards(random, random.randint(1, 4))
        color = random.choice(COLORS)
        if random.random() < 0.4:  # Put off the first playable card, perhaps for good.
            misfits = [it for it in NUMBERS if it[0] != color[5] and it[1:] != pile[-1][1:]]
            count = random.randint(size // 2, size)
            hand[:count] = random.choices(misfits, k=count)
        yield turn(hand, pile, color, random.randint(1, min(size + 1, 6)), min(size, 8))


def _effects(cards: list[str], random: Random, *, draws: bool = True) -> Iterator[Case]:
    for card in cards[:5]:
        hands = {"Alice": ["R7"], "Bob": ["Y0"], "Charlie": []}
        deck = ["R6", "B6", "G6", *numbers(random, 6 if card in JOKERS[2:] else 0)]
        yield {"card": card, "hands": hands, "queue": NAMES[1:3]} | (
            {"deck": deck} if draws else {}
        )
    for others, _ in product(range(1, len(NAMES)), range(8)):
        card = random.choice(cards)
        case = _table(random, numbers(random, random.randint(0, 3)), others, most_held=2 * others)
        needed = max(1, int(card[-1])) if card in JOKERS else 2
        deck = some_cards(random, needed + random.choice((0, 1, 2, 12)))
        yield {"card": card, **case} | ({"deck": deck} if draws else {})


def _shuffle(random: Random) -> Iterator[Case]:
    yield {"deck": ["R1", "B2", "G3", "Y4", "R5", "B6", "G7", "Y8", "R9"]}
    yield from ({"deck": NUMBERS[:size]} for size in range(1, 41))
    yield from ({"deck": some_cards(random, size)} for size in _sizes(1, smallest=6))
    yield from ({"deck": (FULL_DECK * 2)[:size]} for size in (*range(41, 109, 6), 109, 110, 111))


def _count(random: Random) -> Iterator[Case]:
    hands = {"Alice": ["R6", "B6", "G6"], "Bob": ["RPickTwo", "BSkip", "GReverse"]}
    yield {"hands": hands, "queue": list(hands)}
    for hand in ([], *([card] for card in NUMBERS[:10] + SPECIALS[:3] + JOKERS)):
        yield {"hands": {"Alice": hand, "Bob": ["G1"]}, "queue": list(hands)}
    for size in _sizes(3):
        names = NAMES[: random.randint(2, min(size + 1, len(NAMES)))]
        dealt = {name: some_cards(random, random.randint(0, size)) for name in names}
        yield {"hands": dealt, "queue": random.sample(names, len(names))}


def _deal(random: Random) -> Iterator[Case]:
    for count, spare in product(range(2, len(NAMES) + 1), (2, 0, 40)):
        names, size = NAMES[:count], 7 * count + spare
        deck = NUMBERS[:size] if size <= len(NUMBERS) else random.sample(FULL_DECK, size)
        queue = random.sample(names, count) if spare > 2 else names
        yield {"hands": {name: [] for name in names}, "queue": queue, "deck": deck}


def _valued(value: str) -> list[str]:
    return [card for card in SPECIALS if card[1:] == value]


MAKERS: dict[str, Callable[[Random], Iterable[Case]]] = {
    "GetNumberOfCardsByColor": partial(_hands, ["R7 BReverse"]),
    "GetBestColor": partial(_hands, ["R7 BReverse", "RPickTwo B7 B8", "Y1 B1 R1 G1"]),
    "GetCardsByColor": partial(_hands, ["R7 R2 BReverse Joker4"]),
    "GetMaxIndexCard": _max_index,
    "SortCardsWithSameColor": _sort,
    "SortHand": partial(_hands, ["R7 BReverse R2", "Joker0 R1 Joker8"]),
    "AddPlayer": _add_player,
    "AddPlayers": _add_players,
    "CreateDeck": lambda _: [{"deck": []}, {"deck": ["R7"]}, {"deck": FULL_DECK}],
    "DrawCard": _draw,
    "UseCard": _use,
    "Play": _play,
    "PickTwoCard": partial(_effects, _valued("PickTwo")),
    "SkipCard": partial(_effects, _valued("Skip"), draws=False),
    "ReverseCard": partial(_effects, _valued("Reverse"), draws=False),
    "SpecialCard.UseCapacity": partial(_effects, SPECIALS),
    "JokerCard.UseCapacity": partial(_effects, JOKERS),
    "ShuffleDeck": _shuffle,
    "CountPoints": _count,
    "DealCards": _deal,
}
