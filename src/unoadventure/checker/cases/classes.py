"""Cases for the enum and the constructors. Those that must be refused come last."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from unoadventure.checker.cases.cards import COLORS, numbers
from unoadventure.checker.parts import Case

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


MAKERS: dict[str, Callable[[Random], Iterable[Case]]] = {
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
