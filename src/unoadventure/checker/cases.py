"""The cases of each part: the spec's examples, then seeded ones from small to large.

Cards are written as `str` writes them. Whoever acts is Alice. No case asks what the spec leaves
unsaid about an empty deck or a bad argument.
"""

import functools
import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, product
from random import Random

from unoadventure import ColorEnum, GameManager
from unoadventure.checker.interpretations import JOKER_COLOR, Run, by_reading, port_driver
from unoadventure.checker.parts import METHODS, Case, Reply

NAMES = ("Alice", "Bob", "Charlie", *(f"Player{number}" for number in range(4, 11)))
COLORS = tuple(color.name for color in ColorEnum)


def _full_deck() -> list[str]:
    game = GameManager()
    game.create_deck()
    return [str(card) for card in game.deck]


FULL_DECK = _full_deck()
JOKERS = [f"Joker{penalty}" for penalty in range(0, 9, 2)]
NUMBERS = [card for card in dict.fromkeys(FULL_DECK) if len(card) == 2]
SPECIALS = [card for card in dict.fromkeys(FULL_DECK) if card not in NUMBERS + JOKERS]
EVERY_CARD = NUMBERS + SPECIALS + JOKERS


def class_of(card: str) -> str:
    return "JokerCard" if card in JOKERS else "BasicCard" if card in NUMBERS else "SpecialCard"


def some_cards(random: Random, count: int) -> list[str]:
    """Draw from numbers alone, from every card, or from so few that twins and ties are likely."""
    pools = (NUMBERS, EVERY_CARD, EVERY_CARD + SPECIALS + JOKERS, random.sample(EVERY_CARD, 5))
    return random.choices(random.choice(pools), k=count)


def numbers(random: Random, count: int) -> list[str]:
    """Return different number cards, for a place where only the order matters."""
    return random.sample(NUMBERS, count)


# What the spec says of inheritance, and of who may see and assign a member.
DECLARED: dict[str, Case] = {
    "ColorEnum": {"public": []},
    "Card": {"public": ["GetCardValue"], "hidden": ["Value"]},
    "BasicCard": {"base": "Card", "public": ["Color"]},
    "SpecialCard": {"base": "Card", "public": ["Color"]},
    "JokerCard": {"base": "Card", "hidden": ["_penalty"]},
    "Player": {
        "public": ["Name", "Hand", "NbCards"],
        "read_only": ["Name", "NbCards"],
        "assignable": ["Hand"],
    },
    "GameManager": {
        "public": ["Players", "Deck", "DiscardPile"],
        "read_only": ["Players", "DiscardPile"],
        "assignable": ["Deck"],
    },
}


def _colored(valid: Iterable[str], invalid: Iterable[str]) -> list[Case]:
    colors = (COLORS[1], *COLORS)
    cases = [{"value": value, "color": color} for value in valid for color in colors]
    return cases + [{"value": value, "color": COLORS[1]} for value in invalid]


def _players(random: Random) -> Iterator[Case]:
    yield from ({"name": name} for name in ("Alice", "Bob", "charlie the 2nd"))
    yield {"name": "Alice", "other_hand": ["R7"]}
    yield from ({"name": "Alice", "hand": numbers(random, size)} for size in (1, 2, 3, 7, 8, 30))


def _games(random: Random) -> Iterator[Case]:
    yield from ({}, {"other_deck": ["R7"]})
    yield from ({"deck": numbers(random, size)} for size in (1, 3, 30))


_CLASS_MAKERS: dict[str, Callable[[Random], Iterable[Case]]] = {
    "ColorEnum": lambda _: [{}],
    "Card": lambda _: [{"value": value} for value in ("7", "Reverse", "0", "PickTwo", "Joker4")],
    "BasicCard": lambda _: _colored(
        "7012345689",
        ("Reverse", "10", "a", "Z", "/", ":", " ", "-1", "07", "7a", "a7", " 7", "123"),
    ),
    "SpecialCard": lambda _: _colored(
        ("Reverse", "Skip", "PickTwo"),
        ("2", "Joker4", "Draw", "skip", "REVERSE", "Pick", "Pick Two", "Skips", "SkipReverse", ""),
    ),
    "JokerCard": lambda _: [
        {"value": penalty} for penalty in (4, 0, 2, 6, 8, 7, 1, 3, 5, 9, 10, 11, 12, 16, 100)
    ],
    "Player": _players,
    "GameManager": _games,
}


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


_METHOD_MAKERS: dict[str, Callable[[Random], Iterable[Case]]] = {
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


_MAKERS = _CLASS_MAKERS | _METHOD_MAKERS | {"PlayGame": games}


@functools.cache
def cases_of(part: str) -> list[tuple[Case, Reply]]:
    """Return each case with what the port makes of it."""
    declared = DECLARED.get(part) or {"public": [METHODS[part].name]}
    made = [*_MAKERS[part](random.Random(part)), {"declared": declared}]
    cases = {repr(case): {"part": part, **case} for case in made}
    port = port_driver()
    return [(case, port.perform(case)) for case in cases.values()]
