"""The cases of each part: the spec's examples, then seeded ones from small to large.

Cards are written as `str` writes them. Whoever acts is Alice. No case asks what the spec leaves
unsaid about an empty deck or a bad argument.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, product
from random import Random

import unoadventure
from unoadventure import GameManager
from unoadventure.checker.interpretations import (
    JOKER_COLOR,
    RECYCLED_TOP,
    Replay,
    penalty_of,
)
from unoadventure.checker.parts import CARDS, CLASSES, COLORS, METHODS, Case, Reply
from unoadventure.checker.solutions.python_driver.classes import Classes
from unoadventure.checker.solutions.python_driver.trial import perform

NAMES = ["Alice", "Bob", "Charlie", *(f"Player{number}" for number in range(4, 11))]


def _full_deck() -> list[str]:
    game = GameManager()
    game.create_deck()
    return [str(card) for card in game.deck]


FULL_DECK = _full_deck()
JOKERS = [f"Joker{penalty}" for penalty in range(0, 9, 2)]
NUMBERS = [card for card in dict.fromkeys(FULL_DECK) if len(card) == 2]
SPECIALS = [card for card in dict.fromkeys(FULL_DECK) if card not in NUMBERS + JOKERS]
EVERY_CARD = NUMBERS + SPECIALS + JOKERS
_CLASS_OF = dict.fromkeys(NUMBERS, "BasicCard") | dict.fromkeys(SPECIALS, "SpecialCard")
_CLASS_OF |= dict.fromkeys(JOKERS, "JokerCard")
_HARMLESS = [card for card in SPECIALS if "Pick" not in card] + ["Joker0"] * 4
_PORT = Classes({name: getattr(unoadventure, name) for name in CLASSES})


@functools.cache
def cases_of(part: str) -> list[tuple[Case, Reply]]:
    """Return each case with what the port makes of it."""
    cases = {repr(case): Case(part=part) | case for case in _MAKERS[part](Random(part))}
    return [(case, port_reply(case)) for case in cases.values()]


@functools.cache
def short_games() -> list[tuple[Case, Reply]]:
    """Return the games for a solution whose own `Play` must be asked about every turn."""
    return [(case, port_reply(case)) for case in _short_games(Random(0))]


def port_reply(case: Case) -> Reply:
    return perform(_PORT, case)


def cards_in(case: Case) -> set[str]:
    lists = [case.get("hand", []), case.get("deck", []), case.get("pile", [])]
    lists += [case.get("cards", []), case.get("earlier", []), *case.get("hands", {}).values()]
    cards = {card for cards in lists for card in cards}
    return cards | {case["card"]} if "card" in case else cards


def classes_in(case: Case) -> set[str]:
    """Return the classes that it takes to set a case up, run it and read the reply."""
    part = case["part"]
    classes = {_CLASS_OF[card] for card in (FULL_DECK if part == "CreateDeck" else cards_in(case))}
    classes.add(METHODS[part].owner if part in METHODS else part)
    if case.get("hands"):
        classes.add("Player")
    if classes.intersection(CARDS):
        classes.add("Card")
    if (
        classes & {"BasicCard", "SpecialCard"}
        or "Color" in part
        or "color" in case
        or part == "SortHand"
    ):
        classes.add("ColorEnum")
    return classes


def some_cards(random: Random, count: int) -> list[str]:
    """Draw from numbers alone, from every card, or from so few that twins and ties are likely."""
    pools = (NUMBERS, EVERY_CARD, EVERY_CARD + SPECIALS + JOKERS, random.sample(EVERY_CARD, 5))
    return random.choices(random.choice(pools), k=count)


def numbers(random: Random, count: int) -> list[str]:
    """Return different number cards, for a place where only the order matters."""
    return random.sample(NUMBERS, count)


# The classes. What must be refused comes last.


def _cards(values: Iterable[object], next_card: str) -> list[Case]:
    """Make each card, and the first again before another, with which it must share nothing."""
    cases: list[Case] = [{"value": value} for value in values]
    return [*cases, cases[0] | {"next_card": next_card}]


def _colored(valid: Iterable[str], next_card: str, invalid: Iterable[str]) -> list[Case]:
    colors = (COLORS[1], *COLORS)
    cases = [case | {"color": color} for case in _cards(valid, next_card) for color in colors]
    return cases + [{"value": value, "color": COLORS[1]} for value in invalid]


def _players(random: Random) -> Iterator[Case]:
    yield from (Case(name=name) for name in ("Alice", "Bob", " charlie the 2nd, of Orleans "))
    yield from (Case(name="Alice", hand=cards) for cards in _assigned(random))


def _managers(random: Random) -> Iterator[Case]:
    yield {}
    yield from (Case(deck=cards) for cards in _assigned(random))


def _assigned(random: Random) -> list[list[str]]:
    others = [["R6", "R6"], ["Joker4", "BSkip", "G0"], FULL_DECK, NUMBERS * 7]
    return [numbers(random, size) for size in (1, 2, 3, 7, 8, 30)] + others


# The methods. Each argument varies apart from the others.


def _sizes(each: int, smallest: int = 1) -> list[int]:
    return [size for size in (*range(smallest, 11), 13, 17, 24, 40) for _ in range(each)]


def _alice(hand: str | list[str]) -> Case:
    return {"hands": {"Alice": hand.split() if isinstance(hand, str) else hand}}


def _table(random: Random, hand: list[str], others: int, most_held: int) -> Case:
    """Alice is out of the queue, where the others wait in any order."""
    waiting = NAMES[1 : others + 1]
    hands = {name: numbers(random, random.randint(0, most_held)) for name in waiting}
    queue = random.sample(waiting, others) if others > 2 else waiting
    return {"hands": {"Alice": hand, **hands}, "queue": queue}


def _hands(examples: list[str], random: Random) -> Iterator[Case]:
    yield from map(_alice, [*examples, "", *EVERY_CARD[::3], *JOKERS])
    yield from (_alice(f"{first}1 {second}2") for first, second in product("GRBY", repeat=2))
    yield from (_alice(some_cards(random, size)) for size in _sizes(5, smallest=2))
    yield from (_alice(_of_one_color(random, size)) for size in (4, 7, 9, 14))
    yield _alice(FULL_DECK)
    for first, second in product("GRBY", repeat=2):  # One card decides, however many there are.
        extra = ["YSkip"] if first == "Y" else []
        yield _alice([f"{first}9"] * 20 + [f"{second}0"] * 20 + extra)
    yield _alice("B2 Y1 Y3") | {"earlier": ["R1", "R2", "R3"]}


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
    for size in _sizes(1, smallest=2):  # Colour plays no part.
        yield _alice("") | {"cards": random.sample(NUMBERS + SPECIALS, size), "start": 0}


def _sort(random: Random) -> Iterator[Case]:
    for cards in (["R7", "RReverse", "R2"], [], *_lists(random), _LONG_LIST):
        yield _alice(numbers(random, len(cards) % 3)) | {"cards": cards}


def _add_player(_: Random) -> Iterator[Case]:
    for count in range(len(NAMES)):
        yield {"hands": {name: [] for name in NAMES[: count + 1]}, "queue": NAMES[1 : count + 1]}
    yield {"hands": {"Alice": ["R1"], "Bob": ["G2"]}, "queue": ["Bob"]}


def _add_players(random: Random) -> Iterator[Case]:
    for seated, added in product((0, 1, 3), (2, 1, 0, 3, 4, 5, 7, 10)):
        names = NAMES[: seated + added]
        order = random.sample(names, len(names)) if added > 2 else names
        hands: dict[str, list[str]] = {name: [] for name in names}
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
        deck = numbers(random, max(1, *map(penalty_of, hand)) + random.randint(0, spare))
        return table | {"pile": pile, "deck": deck, "color": color}

    yield turn(["B6"], ["R6"], "ColorRed", 2, 0) | {"deck": ["B6", "G6"]}
    kinds = ["R6", "R0", "RSkip", "RPickTwo", "RReverse", "Joker0", "Joker4"]
    tops = ["R1", "B1", "B6", "B0", "BSkip", "BPickTwo", "BReverse", "Joker4", "Joker0"]
    for rest, card, top in product((["G9"], []), kinds, tops):
        for color in ("ColorRed", "ColorBlue")[:: 1 if top[0] == "R" else -1]:
            yield turn([card, *rest], [top], color, 2, 0)
    for card, top in product(SPECIALS[:3] + JOKERS + NUMBERS[:10], ("Joker2", "Joker8", "Y8")):
        yield turn([card, "R1"], [top], "ColorBlue", 1 + 2 * (top == "Y8"), 1)
    yield from (turn([f"G{it}", "R1"], [f"Y{it}"], "ColorYellow", 1, 1) for it in range(10))
    for size in _sizes(16):
        hand, pile = some_cards(random, size), some_cards(random, random.randint(1, 4))
        color = random.choice(COLORS)
        if random.random() < 0.4:  # Put off the first playable card, perhaps for good.
            misfits = [it for it in NUMBERS if it[0] != color[5] and it[1:] != pile[-1][1:]]
            count = random.randint(size // 2, size)
            hand[:count] = random.choices(misfits, k=count)
        yield turn(hand, pile, color, random.randint(1, min(size + 1, 6)), min(size, 8))


def _effects(cards: list[str], random: Random) -> Iterator[Case]:
    for card in cards[:5]:
        hands = {"Alice": ["R7"], "Bob": ["Y0"], "Charlie": []}
        deck = ["R6", "B6", "G6", *numbers(random, 6 if card in JOKERS[2:] else 0)]
        yield {"card": card, "hands": hands, "queue": NAMES[1:3], "deck": deck}
    for others, _ in product(range(1, len(NAMES)), range(8)):
        card = random.choice(cards)
        case = _table(random, numbers(random, random.randint(0, 3)), others, most_held=2 * others)
        needed = max(1, int(card[-1])) if card in JOKERS else 2
        deck = some_cards(random, needed + random.choice((0, 1, 2, 12)))
        yield case | {"card": card, "deck": deck}


def _turns(cards: list[str], random: Random) -> Iterator[Case]:
    for case in _effects(cards, random):
        del case["deck"]
        yield case


def _shuffle(random: Random) -> Iterator[Case]:
    yield {"deck": ["R1", "B2", "G3", "Y4", "R5", "B6", "G7", "Y8", "R9"]}
    yield from (Case(deck=NUMBERS[:size]) for size in range(1, 41))
    yield from (Case(deck=some_cards(random, size)) for size in _sizes(1, smallest=6))
    yield from (Case(deck=(FULL_DECK * 2)[:size]) for size in (*range(41, 109, 6), 109, 110, 111))
    yield {"deck": NUMBERS[:7], "earlier": NUMBERS[10:30]}


def _count(random: Random) -> Iterator[Case]:
    hands = {"Alice": ["R6", "B6", "G6"], "Bob": ["RPickTwo", "BSkip", "GReverse"]}
    yield {"hands": hands, "queue": list(hands)}
    for hand in ([], *([card] for card in NUMBERS[:10] + SPECIALS[:3] + JOKERS)):
        yield {"hands": {"Alice": hand, "Bob": ["G1"]}, "queue": list(hands)}
    for size in _sizes(3):
        names = NAMES[: random.randint(2, min(size + 1, len(NAMES)))]
        dealt = {name: some_cards(random, random.randint(0, size)) for name in names}
        yield {"hands": dealt, "queue": random.sample(names, len(names))}
    yield {"hands": {"Alice": FULL_DECK, "Bob": []}, "queue": list(hands)}
    yield {"hands": hands, "queue": list(hands), "earlier": ["R1"]}


def _deal(random: Random) -> Iterator[Case]:
    for count, spare in product(range(2, len(NAMES) + 1), (2, 0, 40)):
        names, size = NAMES[:count], 7 * count + spare
        deck = NUMBERS[:size] if size <= len(NUMBERS) else random.sample(FULL_DECK, size)
        queue = random.sample(names, count) if spare > 2 else names
        yield {"hands": {name: [] for name in names}, "queue": queue, "deck": deck}
    yield {"hands": {"Alice": ["Y8"], "Bob": ["Y7"]}, "queue": NAMES[:2], "deck": NUMBERS[:20]}


def _valued(value: str) -> list[str]:
    return [card for card in SPECIALS if card[1:] == value]


# Whole games: first those that every interpretation plays alike, then those that tell them apart.


def _games(random: Random) -> Iterator[Case]:
    some = partial(_some_games, random)
    with_jokers = NUMBERS + SPECIALS[::2] + JOKERS[:3] * 2
    yield from some(6, NUMBERS, range(2, 3), _plain)
    yield from some(10, NUMBERS + SPECIALS, range(2, 4), _plain)
    yield from some(16, with_jokers, range(2, 5), _plain)
    yield from some(10, FULL_DECK + JOKERS * 2, range(2, 5), _with_a_draw_on_a_joker)
    yield from some(4, FULL_DECK, range(5, 9), _unrecycled)
    yield from (it | {"own_cards": True} for it in some(6, FULL_DECK, range(2, 5), _unrecycled))
    yield from some(6, NUMBERS * 2, range(2, 5), _recycled_in_any_order)
    yield from some(8, NUMBERS + JOKERS * 2 + SPECIALS, range(2, 5), _recycled_under_a_joker)
    # With no card that makes anyone draw, the deck runs out between turns, as the spec expects.
    yield from some(6, NUMBERS, range(2, 4), partial(_recycled, 1))
    yield from some(5, NUMBERS + _HARMLESS, range(2, 5), partial(_recycled, 3))
    yield from some(1, NUMBERS * 2, range(2, 4), _long)


def _short_games(random: Random) -> Iterator[Case]:
    """With few kinds of card, a game soon ends even if `Play` misses some of the matches."""
    some = partial(_some_games, random)
    cards = [f"{color}{value}" for color in "RYB" for value in (0, 1, 2, "Skip", "Reverse")] * 2
    with_jokers = cards * 2 + ["Joker0"] * 12
    yield from some(14, [*with_jokers, "Joker2", "YPickTwo"], range(2, 4), _unrecycled)
    yield from some(6, with_jokers, range(3, 4), _with_a_draw_on_a_joker)
    yield from some(1, with_jokers, range(5, 6), _unrecycled)
    yield from some(6, cards, range(2, 3), partial(_recycled, 1, spare=3))
    yield from some(8, with_jokers, range(2, 3), partial(_recycled, 1, spare=3))
    yield from some(12, cards + ["Joker2"] * 3, range(2, 3), _recycled_by_a_penalty)
    yield from some(6, cards, range(2, 5), partial(_recycled, 3, spare=1))


def _some_games(
    random: Random,
    count: int,
    cards: list[str],
    players: range,
    wanted: Callable[[Case], Case | None],
) -> list[Case]:
    games = map(wanted, iter(partial(_game, random, cards, players), None))
    return sorted(islice(filter(None, games), count), key=lambda case: len(case["deck"]))


def _game(random: Random, cards: list[str], players: range) -> Case:
    names, deck = NAMES[: random.choice(players)], random.sample(cards, len(cards))
    hands: dict[str, list[str]] = {name: [] for name in names}
    return {"part": "PlayGame", "hands": hands, "queue": names, "deck": deck, "pile": []}


def _cut(game: Case, spare: int) -> Case | None:
    """Leave that many of the cards that nobody draws, if the game ends before the deck does."""
    replay = Replay(game, {})
    if not replay.reply or replay.recycles:
        return None
    return game | {"deck": game["deck"][: len(game["deck"]) - len(replay.reply["deck"]) + spare]}


def _unrecycled(game: Case) -> Case | None:
    return _cut(game, spare=len(game["deck"]))


def _plain(game: Case) -> Case | None:
    return None if Replay(game, {}).answers else _cut(game, spare=1)


def _with_a_draw_on_a_joker(game: Case) -> Case | None:
    return _unrecycled(game) if JOKER_COLOR in Replay(game, {}).answers else None


def _recycled_in_any_order(game: Case) -> Case | None:
    """The deck runs out at the game's last draw, so the recycled cards stay as they were put."""
    if (cut := _cut(game, spare=0)) is None:
        return None
    for replay in (Replay(cut, {RECYCLED_TOP: top}) for top in (0, 1)):
        if not replay.reply or replay.draws_recycled_cards:
            return None
        if len(replay.reply["deck"]) < 10 or len(replay.reply["pile"]) < 3:
            return None
    return cut


def _recycled_under_a_joker(game: Case) -> Case | None:
    cut = _cut(game, spare=0)
    reply = Replay(cut, {}).reply if cut else None
    return cut if reply and reply["pile"][0] in JOKERS and len(reply["pile"]) > 2 else None


def _recycled(times: int, game: Case, spare: int = 8) -> Case | None:
    short = game | {"deck": game["deck"][: 7 * len(game["queue"]) + spare]}
    replay = Replay(short, {})
    return short if replay.reply and replay.recycles >= times else None


def _recycled_by_a_penalty(game: Case) -> Case | None:
    """With only two cards to draw, this happens under a joker however the cards are dealt."""
    short = _recycled(1, game, spare=2)
    reply = Replay(short, {}).reply if short else None
    return short if reply and reply["pile"][0] in JOKERS else None


def _long(game: Case) -> Case | None:
    """For over a hundred turns, nobody has or draws a card that goes on the first."""
    misfits = [card for card in game["deck"] if card[0] != "Y" and card[1] != "0"]
    return _cut(game | {"deck": (misfits * 3)[:130] + game["deck"] * 2}, spare=1)


_MAKERS: dict[str, Callable[[Random], Iterable[Case]]] = {
    "ColorEnum": lambda _: [{}],
    "Card": lambda _: _cards(("7", "Reverse", "0", "PickTwo", "Joker4", "10", "any text"), "G1"),
    "BasicCard": lambda _: _colored(
        "7012345689",
        "G1",
        ("Reverse", *"aZ/: +-.", "10", "-1", "+1", "07", "7a", "a7", " 7", "7 ", "123", "Skip"),
    ),
    "SpecialCard": lambda _: _colored(
        ("Reverse", "Skip", "PickTwo"),
        "GSkip",
        (
            *("2", "0", "10", "", "Joker", "Joker4", "Wild", "Draw", "DrawTwo", "PickFour"),
            *("skip", "reverse", "picktwo", "Picktwo", "REVERSE", "Pick", "Pick Two", "Rev"),
            *("Skips", "Skip ", " Skip", "SkipReverse", "xReverse", "PickTwos"),
        ),
    ),
    "JokerCard": lambda _: [
        *_cards((4, 0, 2, 6, 8), "Joker2"),
        *(Case(value=it) for it in (7, 1, 3, 5, 9, 10, 11, 12, 14, 16, 100, 260, 65534)),
    ],
    "Player": _players,
    "GameManager": _managers,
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
    "SkipCard": partial(_turns, _valued("Skip")),
    "ReverseCard": partial(_turns, _valued("Reverse")),
    "SpecialCard.UseCapacity": partial(_effects, SPECIALS),
    "JokerCard.UseCapacity": partial(_effects, JOKERS),
    "ShuffleDeck": _shuffle,
    "CountPoints": _count,
    "DealCards": _deal,
    "PlayGame": _games,
}

# Not judged, but worth a note.
EMPTY_DECK: Case = {"part": "DrawCard", "hands": {"Alice": []}, "deck": []}

# A long list, on which the way of sorting shows.
_LONG_LIST = Random(0).sample([card for card in FULL_DECK * 2 if card[0] == "R"], 52)
LONG_SORT: Case = {"part": "SortCardsWithSameColor", "cards": _LONG_LIST}
LONG_SORT |= _alice("")
