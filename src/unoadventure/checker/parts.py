"""The parts of the assignment, in the spec's order, as the spec declares them."""

from typing import Any, NamedTuple, TypedDict

COLORS = ("ColorGreen", "ColorRed", "ColorBlue", "ColorYellow")

CARDS = ("Card", "BasicCard", "SpecialCard", "JokerCard")


class Case(TypedDict, total=False):
    """A position and a call to make in it. Cards are text, such as "R7"."""

    part: str  # The class to make, or the method to call.

    # For a class.
    value: object  # The first argument of a card's constructor.
    next_card: str  # A card to make after it, with which it must share nothing.
    name: str  # The new player's name.
    hand: list[str]  # What is then assigned to that player's `Hand`.

    # For a method.
    actor: str  # The player who acts, if it is not Alice.
    hands: dict[str, list[str]]  # Every player, with the cards that they hold.
    queue: list[str]  # The players who wait, the next one first.
    deck: list[str]  # The next card first. For `GameManager`, what is assigned to `Deck`.
    pile: list[str]  # The top card last.
    color: str  # The current colour or, for a class, the new card's.
    card: str  # The card whose method is called.
    cards: list[str]  # The list to search or to sort.
    start: int  # Where that search starts.
    held: int  # The place in the actor's hand of the card to use.
    newcomers: list[str]  # The players to add.
    earlier: list[str]  # The hands and the deck in an earlier call, which must leave no trace.

    # Instructions for the driver. One that does not apply is left out.
    own_cards: bool  # Take the cards from the solution's own `CreateDeck`.
    only_set_up: bool  # Reply with the position, and make no call.
    watch_sort: bool  # Reply with how the list was sorted, too.
    usual_containers: bool  # Use lists and a deque, and do not ask a new game for its own kinds.
    plain_queue: bool  # The usual queue is a list too.
    reversed_queue: bool  # The solution keeps the next player last.
    reversed_pile: bool  # The solution keeps the top card first.


# What came of a case: the position after it, or a problem. solutions/process.py has the details.
Reply = dict[str, Any]


class Class(NamedTuple):
    """A class, with the members that are not parts of their own."""

    members: tuple[str, ...]
    base: str = ""


class Method(NamedTuple):
    """A method. Each of its `arguments` is the key of a case, or "actor" for the player who acts.

    It `must_call` those parts that the spec tells it to use.
    """

    owner: str
    name: str
    returns: str
    parameters: str = ""
    arguments: tuple[str, ...] = ()
    must_call: tuple[str, ...] = ()

    @property
    def prototype(self) -> str:
        return f"public {self.returns} {self.name}({self.parameters})"


def _colored(name: str) -> Class:
    constructor = f"public {name}(string cardValue, ColorEnum cardColor)"
    return Class((constructor, "public ColorEnum Color"), base="Card")


def _effect(owner: str, name: str, *must_call: str) -> Method:
    parameters = "Player actualPlayer, Queue<Player> players, List<Card> deck"
    return Method(owner, name, "void", parameters, ("actor", "queue", "deck"), must_call)


_TURN = "Player actualPlayer, Queue<Player> players", ("actor", "queue")
_POINTS = "Dictionary<Player, int>"
_SPEC: dict[str, Class | Method] = {
    "ColorEnum": Class(()),
    "Card": Class(
        ("public Card(string cardValue)", "public string GetCardValue()", "private string Value")
    ),
    "BasicCard": _colored("BasicCard"),
    "SpecialCard": _colored("SpecialCard"),
    "JokerCard": Class(("public JokerCard(ushort penalty)", "private ushort _penalty"), "Card"),
    "Player": Class(
        (
            "public Player(string name)",
            "public string Name { get; }",
            "public Card[] Hand { get; set; }",
            "public ushort NbCards { get; }",
        )
    ),
    "GetNumberOfCardsByColor": Method(
        "Player", "GetNumberOfCardsByColor", "Dictionary<ColorEnum, ushort>"
    ),
    "GetBestColor": Method("Player", "GetBestColor", "ColorEnum"),
    "GetCardsByColor": Method("Player", "GetCardsByColor", "List<Card>[]"),
    "GetMaxIndexCard": Method(
        "Player", "GetMaxIndexCard", "int", "List<Card> cards, int start", ("cards", "start")
    ),
    "SortCardsWithSameColor": Method(
        "Player", "SortCardsWithSameColor", "void", "List<Card> cards", ("cards",)
    ),
    "SortHand": Method(
        "Player", "SortHand", "void", must_call=("GetCardsByColor", "SortCardsWithSameColor")
    ),
    "GameManager": Class(
        (
            "public GameManager()",
            "public Queue<Player> Players { get; private set; }",
            "public List<Card> Deck { get; set; }",
            "public Stack<Card> DiscardPile { get; private set; }",
        )
    ),
    "AddPlayer": Method("GameManager", "AddPlayer", "void", "Player player", ("actor",)),
    "AddPlayers": Method("GameManager", "AddPlayers", "void", "Player[] players", ("newcomers",)),
    "CreateDeck": Method("GameManager", "CreateDeck", "void"),
    "DrawCard": Method("Player", "DrawCard", "void", "List<Card> deck", ("deck",)),
    "UseCard": Method(
        "Player", "UseCard", "void", "Card card, Stack<Card> stack", ("held", "pile")
    ),
    "Play": Method(
        "Player",
        "Play",
        "bool",
        "Stack<Card> pile, List<Card> deck, Queue<Player> players, ColorEnum actualColor",
        ("pile", "deck", "queue", "color"),
    ),
    "PickTwoCard": _effect("SpecialCard", "PickTwoCard"),
    "SkipCard": Method("SpecialCard", "SkipCard", "void", *_TURN),
    "ReverseCard": Method("SpecialCard", "ReverseCard", "void", *_TURN),
    "SpecialCard.UseCapacity": _effect(
        "SpecialCard", "UseCapacity", "PickTwoCard", "SkipCard", "ReverseCard"
    ),
    "JokerCard.UseCapacity": _effect("JokerCard", "UseCapacity"),
    "ShuffleDeck": Method("GameManager", "ShuffleDeck", "void"),
    "CountPoints": Method("GameManager", "CountPoints", _POINTS),
    "DealCards": Method("GameManager", "DealCards", "void", must_call=("DrawCard",)),
    "PlayGame": Method(
        "GameManager",
        "PlayGame",
        _POINTS,
        must_call=("GetBestColor", "Play", "ShuffleDeck", "CountPoints", "DealCards"),
    ),
}

PARTS = tuple(_SPEC)
CLASSES = {part: it for part, it in _SPEC.items() if isinstance(it, Class)}
METHODS = {part: it for part, it in _SPEC.items() if isinstance(it, Method)}


def letters(name: str) -> str:
    """Return the same text for `GetBestColor` and `get_best_color`."""
    return name.replace("_", "").lower()


def color_meant(name: str) -> str | None:
    """Return "ColorRed" for that name, for `COLOR_RED` and for `RED`."""
    wanted = "color" + letters(name).removeprefix("color")
    return next((color for color in COLORS if letters(color) == wanted), None)
