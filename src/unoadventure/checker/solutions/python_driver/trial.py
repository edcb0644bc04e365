"""Set up a case with Python classes, make the call, and say what came of it."""

import contextlib
import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal

from unoadventure.checker.parts import COLORS, METHODS, Case, Reply
from unoadventure.checker.solutions.python_driver.classes import HELD_AS, Classes
from unoadventure.checker.solutions.python_driver.containers import (
    MOST_SHOWN,
    contents_of,
    drained,
    put,
)
from unoadventure.checker.solutions.python_driver.watching import telling_calls, watch_sort


def perform(classes: Classes, case: Case, on_use: Callable[[str], object] | None = None) -> Reply:
    """Return the reply, having told of each method among the parts as the call reached it."""
    trial = _Trial(classes, case)
    try:
        if case["part"] in METHODS:
            return trial.call(on_use)
        return trial.construct()
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not classes.folder:
            raise
        return classes.problem(error) | trial.pile_left()


class _Trial:
    """One case."""

    def __init__(self, classes: Classes, case: Case) -> None:
        self._classes, self._case = classes, case
        self._players: dict[str, Any] = {}
        self._actor = case.get("actor", "Alice")
        self._played: Any = None
        self._own_cards: list[tuple[str, Any]] | None = None

    # The parts that are classes.

    def construct(self) -> Reply:
        part, case, classes = self._case["part"], self._case, self._classes
        if part == "ColorEnum":
            colors = classes.colors.items()
            return {name: self._shown(getattr(it, "value", it), 0) for name, it in colors}
        if part == "Player":
            player, other = classes[part](case["name"]), classes[part]("another player")
            return self._holder(player, other, "hand", ["Name", "Hand", "NbCards"])
        if part == "GameManager":
            return self._holder(classes[part](), classes[part](), "deck", [*HELD_AS.values()])
        color = [classes.colors[case["color"]]] if "color" in case else []
        card = classes[part](case["value"], *color)
        if "next_card" in case:  # Card must not rest on the classes that come after it.
            (classes[part] if part == "Card" else self._card)(case["next_card"])
        members = {"GetCardValue()": self._shown(classes.get(card, "GetCardValue"))}
        if part == "JokerCard":
            members["_penalty"] = self._shown(self._penalty(card, case["value"]))
        return members | ({"Color": self._color(classes.get(card, "Color"))} if color else {})

    def _holder(
        self, holder: Any, other: Any, key: Literal["hand", "deck"], names: list[str]
    ) -> Reply:
        def members() -> Reply:
            return {name: self._shown(self._classes.get(holder, name)) for name in names}

        members()  # A count that is remembered once read would go stale.
        if key in self._case:
            self._classes.set(holder, key.title(), self._cards(self._case[key], key))
        reply = members()
        for name in names:  # Fill the other's containers for a moment, to see if ours change.
            container = self._classes.held(other, name)
            if contents_of(container) is not None and not isinstance(container, tuple):
                with contextlib.suppress(Exception):  # It may take nothing but cards.
                    put(container, [other])
                is_shared = members() != reply
                drained(container)
                if is_shared:
                    return {"shared": name}
        return reply

    def _penalty(self, joker: object, otherwise: object) -> object:
        """A joker may do without the field, but not if `use_capacity` reads it."""
        spelling = self._classes.spelling
        name = spelling(joker, "Penalty", is_private=True)
        method = getattr(joker, spelling(joker, "UseCapacity") or "", None)
        if not name and inspect.ismethod(method) and "_penalty" in method.__code__.co_names:
            return None
        penalty = getattr(joker, name or spelling(joker, "Penalty") or "", None)
        return penalty if isinstance(penalty, int) else otherwise

    # The parts that are methods.

    def call(self, on_use: Callable[[str], object] | None) -> Reply:
        case, classes = self._case, self._classes
        method = METHODS[case["part"]]
        self._players = {name: classes["Player"](name) for name in case.get("hands", ())}
        for player in self._players.values():
            classes.supply(player, "Hand", [])
        is_game = method.owner == "GameManager"
        game = self._game() if is_game or "own_cards" in case else None
        if "own_cards" in case:
            classes.get(game, "CreateDeck")
            deck = contents_of(classes.get(game, "Deck")) or []
            self._own_cards = [(self._shown(card), card) for card in deck]
        values = {"card": self._card(case["card"])} if "card" in case else {}
        target = game if is_game else values.get("card", self._players.get(self._actor))
        if "earlier" in case and "only_set_up" not in case:
            self._deal(game, dict.fromkeys(self._players, case["earlier"]), case["earlier"])
            with telling_calls(classes, on_use):
                classes.get(target, method.name)
        self._deal(game, case.get("hands", {}), case.get("deck") if is_game else None)
        if not is_game:
            for key in ("deck", "pile", "cards"):
                if key in case:
                    values[key] = self._cards(case[key], key)
            if "queue" in case:
                values["queue"] = self._held("queue", self._named("queue"))
        if "only_set_up" in case:
            return self._position(game if is_game else None, values)

        arguments = [values.get(key, self._argument(key)) for key in method.arguments]
        function = classes.member(target, method.name)
        self._played = game if case["part"] == "PlayGame" else None
        if "watch_sort" in case:
            return watch_sort(classes, function, values["cards"])
        with telling_calls(classes, on_use):
            returned = function(*arguments)

        reply = self._position(game if is_game else None, values)
        if counts := dict(self._stale_counts(reply.get("hands", {}))):
            reply["counts"] = counts
        return reply | ({} if method.returns == "void" else {"returned": self._result(returned)})

    def pile_left(self) -> Reply:
        """After a game has crashed, its pile tells how far it was right."""
        with contextlib.suppress(Exception):
            pile = self._shown(self._classes.get(self._played, "DiscardPile"))
            return {"pile": self._turned("pile", pile)}
        return {}

    def _game(self) -> Any:
        """Seat the players through `add_player`, or behind its back if it does not work."""
        game, players = self._classes["GameManager"](), self._named("queue")
        for key, name in HELD_AS.items():
            self._classes.supply(game, name, self._held(key, []))
        with contextlib.suppress(Exception, SystemExit):
            for player in players:
                self._classes.member(game, "AddPlayer")(player)
        seated, wanted = self._classes.held(game, "Players"), self._turned("queue", players)
        if self._shown(seated) != self._shown(wanted):
            drained(seated)
            put(seated, wanted)
        return game

    def _deal(self, game: object, hands: Mapping[str, list[str]], deck: list[str] | None) -> None:
        for name, hand in hands.items():
            # A hand that players share may still hold the cards of an earlier case.
            if hand or contents_of(self._classes.get(self._players[name], "Hand")) != []:
                self._fill(self._players[name], "hand", hand)
        if deck and game:
            self._fill(game, "deck", deck)

    def _fill(self, owner: object, key: str, texts: list[str]) -> None:
        """Assign a hand or a deck, or fill it behind the back of a class that has no setter."""
        cards = self._cards(texts, key)
        try:
            self._classes.set(owner, key.title(), cards)
        except AttributeError:
            drained(container := self._classes.held(owner, key.title()))
            put(container, contents_of(cards) or ())

    def _argument(self, key: str) -> Any:
        match key:
            case "actor":
                return self._players[self._actor]
            case "held":
                hand = self._classes.get(self._players[self._actor], "Hand")
                return (contents_of(hand) or [])[self._case[key]]
            case "newcomers":
                return self._named("newcomers")
            case "color":
                return self._classes.colors[self._case[key]]
        return self._case.get(key)

    def _position(self, game: object, values: dict[str, Any]) -> Reply:
        case, get = self._case, self._classes.get
        if game is not None:
            values = {key: get(game, name) for key, name in HELD_AS.items() if key in case}
        position = {key: self._turned(key, self._shown(it)) for key, it in values.items()}
        hands = {name: self._shown(get(player, "Hand")) for name, player in self._players.items()}
        return position | ({"hands": hands} if "hands" in case else {})

    def _stale_counts(self, hands: Mapping[str, list[str]]) -> Iterator[tuple[str, object]]:
        for name, hand in hands.items():
            with contextlib.suppress(Exception):
                if (stored := self._classes.get(self._players[name], "NbCards")) != len(hand):
                    yield name, self._shown(stored)

    def _result(self, returned: Any) -> Any:
        """Whatever is equal to a colour serves as one, and a `Counter` need not hold its zeros."""
        if self._case["part"] == "GetBestColor":
            return self._color(returned)
        if self._case["part"] == "GetNumberOfCardsByColor" and isinstance(returned, Mapping):
            colors = self._classes.colors.items()
            with contextlib.suppress(LookupError):
                return {name: self._shown(returned[color]) for name, color in colors}
        return self._shown(returned)

    # From text to the solution's objects, and back.

    def _named(self, key: Literal["queue", "newcomers"]) -> list[Any]:
        return [self._players[name] for name in self._case.get(key, [])]

    def _turned(self, key: str, items: Any) -> Any:
        """Some solutions keep the front of the queue last, or the top of the pile first."""
        is_reversed = f"reversed_{key}" in self._case and isinstance(items, list)
        return items[::-1] if is_reversed else items

    def _held(self, key: str, items: list[Any]) -> Any:
        """Put the items in the kind of container that the solution uses for them."""
        usual = deque if key == "queue" and "plain_queue" not in self._case else list
        kinds = {} if "usual_containers" in self._case else self._classes.kinds
        return kinds.get(key, usual)(self._turned(key, items))

    def _cards(self, texts: list[str], key: str = "") -> Any:
        return self._held(key, [self._card(text) if text else None for text in texts])

    def _card(self, text: str) -> Any:
        classes = self._classes
        if self._own_cards is not None:
            texts = [shown for shown, _ in self._own_cards]
            return self._own_cards.pop(texts.index(text))[1]
        if text.startswith("Joker"):
            return classes["JokerCard"](int(text[5:]))
        color = classes.colors[COLORS["GRBY".index(text[0])]]
        return classes["BasicCard" if text[1:].isdigit() else "SpecialCard"](text[1:], color)

    def _color(self, color: object) -> Any:
        return self._color_name(color) or self._shown(color)

    def _color_name(self, color: object) -> str | None:
        for name, it in self._classes.colors.items():
            if it == color:
                return name
        return None

    def _shown(self, value: Any, depth: int = 3) -> Any:
        classes = self._classes
        kind = classes.kind_of(type(value))
        if kind == "JokerCard":
            face = str(classes.get(value, "GetCardValue"))[:40]
            penalty = self._penalty(value, face[5:])
            return face if str(penalty) == face[5:] else f"{face}(_penalty {penalty})"[:80]
        if kind in ("BasicCard", "SpecialCard"):
            face = str(classes.get(value, "GetCardValue"))[:40]
            text = (self._color_name(classes.get(value, "Color")) or "Color?")[5] + face
            is_misfit = (kind == "BasicCard") != face.isdigit()
            return f"{type(value).__name__}({text})" if is_misfit else text
        if kind == "Player":
            return next((name for name, it in self._players.items() if it is value), "a stranger")
        if kind == "ColorEnum" and depth:
            return self._color_name(value)
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, int):
            return int(value) if abs(value) < 1 << 64 else "a huge number"
        if isinstance(value, str):
            return f'"{value[:80]}"'  # A name is not a player, nor "ColorRed" a colour.
        if isinstance(value, Mapping) and depth:
            items = islice(value.items(), MOST_SHOWN)
            return {str(self._shown(key, 1)): self._shown(it, depth - 1) for key, it in items}
        if depth and (contents := contents_of(value)) is not None:
            return [self._shown(each, depth - 1) for each in contents]
        return f"a {type(value).__name__}"
