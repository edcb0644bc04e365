"""The parts of the assignment, in the spec's order."""

from typing import Any, NamedTuple

# A position with a call to make, or what came of one, as it travels to and from a solution.
Case = dict[str, Any]
Reply = dict[str, Any]


class Method(NamedTuple):
    """A prototype. Each argument is the key of a case, or "actor" for the player who acts."""

    owner: str
    name: str
    arguments: tuple[str, ...] = ()
    returns: bool = False


_EFFECT = ("actor", "queue", "deck")
_PROTOTYPES: dict[str, Method | None] = {
    "ColorEnum": None,
    "Card": None,
    "BasicCard": None,
    "SpecialCard": None,
    "JokerCard": None,
    "Player": None,
    "GetNumberOfCardsByColor": Method("Player", "GetNumberOfCardsByColor", returns=True),
    "GetBestColor": Method("Player", "GetBestColor", returns=True),
    "GetCardsByColor": Method("Player", "GetCardsByColor", returns=True),
    "GetMaxIndexCard": Method("Player", "GetMaxIndexCard", ("cards", "start"), returns=True),
    "SortCardsWithSameColor": Method("Player", "SortCardsWithSameColor", ("cards",)),
    "SortHand": Method("Player", "SortHand"),
    "GameManager": None,
    "AddPlayer": Method("GameManager", "AddPlayer", ("actor",)),
    "AddPlayers": Method("GameManager", "AddPlayers", ("newcomers",)),
    "CreateDeck": Method("GameManager", "CreateDeck"),
    "DrawCard": Method("Player", "DrawCard", ("deck",)),
    "UseCard": Method("Player", "UseCard", ("held", "pile")),
    "Play": Method("Player", "Play", ("pile", "deck", "queue", "color"), returns=True),
    "PickTwoCard": Method("SpecialCard", "PickTwoCard", _EFFECT),
    "SkipCard": Method("SpecialCard", "SkipCard", ("actor", "queue")),
    "ReverseCard": Method("SpecialCard", "ReverseCard", ("actor", "queue")),
    "SpecialCard.UseCapacity": Method("SpecialCard", "UseCapacity", _EFFECT),
    "JokerCard.UseCapacity": Method("JokerCard", "UseCapacity", _EFFECT),
    "ShuffleDeck": Method("GameManager", "ShuffleDeck"),
    "CountPoints": Method("GameManager", "CountPoints", returns=True),
    "DealCards": Method("GameManager", "DealCards"),
    "PlayGame": Method("GameManager", "PlayGame", returns=True),
}

PARTS = tuple(_PROTOTYPES)
METHODS = {part: method for part, method in _PROTOTYPES.items() if method}
CLASSES = tuple(part for part in PARTS if part not in METHODS)
# What a driver is told of them.
PROTOTYPES = {part: method._asdict() for part, method in METHODS.items()}
