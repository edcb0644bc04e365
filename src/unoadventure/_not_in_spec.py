"""What the port needs and the spec lacks: how cards compare and print, and the refusals.

The port's classes import this file, so it cannot import them. It knows each by its mixin.
"""

import inspect
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from functools import wraps
from itertools import chain, islice
from typing import Any, TypeVar, cast

from unoadventure.enums import ColorEnum
from unoadventure.exceptions import UnoException

Item = TypeVar("Item")
Method = TypeVar("Method", bound=Callable[..., Any])

_GREATEST_PENALTY = 8


class CardMixin:
    """Gives `Card` its `==`, `hash`, `str` and `repr`, and lets it be pickled (R18)."""

    __slots__ = ()
    _value: str

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardMixin):
            return NotImplemented
        return type(self) is type(other) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)

    def __str__(self) -> str:
        return self._value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._value!r})"

    def __getstate__(self) -> object:
        # The oldest pickle protocols refuse a class with slots unless it defines this.
        return super().__getstate__()


class ColoredCardMixin(CardMixin):
    """The same for `BasicCard` and `SpecialCard`, whose colour counts too."""

    __slots__ = ()
    _color: ColorEnum

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return super().__eq__(other)
        return self._value == other._value and self._color == other._color

    def __hash__(self) -> int:
        return hash((self._value, self._color))

    def __str__(self) -> str:
        return self._color.name.removeprefix("Color")[0] + self._value

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._value!r}, ColorEnum.{self._color})"


class JokerMixin(CardMixin):
    """Gives `JokerCard` its `repr`."""

    __slots__ = ()
    _penalty: int

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._penalty})"


class PlayerMixin:
    """Gives `Player` its `repr`."""

    def __repr__(self: Any) -> str:
        return f"{type(self).__name__}({self.name!r})"


def dequeue(players: MutableSequence[Item]) -> Item:
    """C#'s `Dequeue`, for a deque or a list."""
    if not players:
        raise UnoException("this card acts on the next player, but the queue is empty")
    player = players[0]
    del players[0]
    return player


def index_of(card: Item, hand: Sequence[Item]) -> int:
    """Return the place of that very object if it is held, or else of its first twin (R9)."""
    places = [index for index, held in enumerate(hand) if held is card]
    return places[0] if places else hand.index(card)


def checked(method: Method) -> Method:
    """Run `_check_arguments` before the method, and its own `_check_<name>` if there is one."""
    names = list(inspect.signature(method).parameters)
    own_check = globals().get(f"_check_{method.__name__.lstrip('_')}", lambda **_: None)

    @wraps(method)
    def checked_method(*arguments: Any, **keywords: Any) -> Any:
        given = dict(zip(names, arguments, strict=False), **keywords)
        if given.keys() == set(names):  # Otherwise the call itself raises Python's TypeError.
            _check_arguments(given)
            own_check(**given)
        return method(*arguments, **keywords)

    return cast(Method, checked_method)


def undo_if_alone(play: Method) -> Method:
    """Give the player their card back if `dequeue` finds nobody for it to act on (R17)."""

    @wraps(play)
    def careful_play(self: Any, pile: Any, deck: Any, players: Any, actual_color: Any) -> Any:
        hand, pile_size, is_alone = list(self.hand), len(pile), not players
        try:
            return play(self, pile, deck, players, actual_color)
        except UnoException:
            if is_alone and len(pile) > pile_size:
                pile.pop()
                self.hand[:] = hand
            raise

    return cast(Method, careful_play)


def _check_arguments(given: dict[str, Any]) -> None:
    """What every method refuses, by the spec's name for the argument (R17)."""
    for name, value in given.items():
        if name in {"pile", "stack", "deck", "players"} and not isinstance(value, MutableSequence):
            raise UnoException(f"{name!r} must be a list or a deque, not {type(value).__name__}")
        if name in {"pile", "stack"}:
            checked_cards(islice(reversed(value), 1))
        elif name == "deck":  # Only the cards that this call can draw, as a deck may be long.
            checked_cards(islice(value, _GREATEST_PENALTY if "players" in given else 1))
        elif name == "players":
            _check_queue([*value, given.get("actual_player", given["self"])])
        elif name == "actual_color":
            checked_color(value)


def _check_queue(players: Sequence[Any]) -> None:
    seated = set()
    for player in players:
        if not hasattr(player, "draw_card") or isinstance(player, type):  # A test double will do.
            raise UnoException(f"{player!r} is not a Player")
        if id(player) in seated:
            raise UnoException(f"{player!r} is still in the queue, and cannot be seated twice")
        seated.add(id(player))


def _check_get_max_index_card(self: Any, cards: Any, start: Any) -> None:
    if start not in range(len(cards)):
        raise UnoException(f"start {start!r} is outside a list of {len(cards)} cards")


def _check_draw_card(self: Any, deck: Any) -> None:
    if not deck:
        raise UnoException(f"{self.name} cannot draw: the deck is empty")


def _check_use_card(self: Any, card: Any, stack: Any) -> None:
    if not isinstance(card, CardMixin) or card not in self.hand:
        raise UnoException(f"{self.name} does not hold the card {card!r}")


def _check_deal_cards(self: Any) -> None:
    _check_queue(self.players)
    seats, size = len(self.players), len(checked_cards(self.deck))
    if size < (needed := self._HAND_SIZE * seats):
        raise UnoException(f"dealing to {seats} players takes {needed}, but the deck has {size}")


def _check_play_game(self: Any) -> None:
    _check_queue(self.players)
    if len(self.players) < 2:
        raise UnoException(f"a game needs at least 2 players, not {len(self.players)}")
    for card in chain(self.deck, *(player.hand for player in self.players)):
        self._points_of(card)  # Refuses a bare Card now, and not when the game is over.


def _check_add_player(self: Any, player: Any) -> None:
    checked_newcomers([player], self.players)


def checked_newcomers(players: Iterable[Any], seated: Iterable[Any]) -> list[Any]:
    newcomers: list[Any] = []
    for player in _checked_type(players, Iterable, "a list of players"):
        if _checked_type(player, PlayerMixin, "a Player") in chain(seated, newcomers):
            raise UnoException(f"{player.name} cannot join the game twice")
        newcomers.append(player)
    return newcomers


def checked_cards(cards: Iterable[Item]) -> list[Item]:
    _checked_type(cards, Iterable, "a list of cards")
    return [_checked_type(card, CardMixin, "a card") for card in cards]


def checked_color(color: ColorEnum) -> ColorEnum:
    return _checked_type(color, ColorEnum, "a colour: use a ColorEnum, like ColorEnum.ColorRed")


def checked_value(value: str) -> str:
    return _checked_type(value, str, "a card value: use a string, like '7'")


def _checked_type(value: Item, kind: type, wanted: str) -> Item:
    if not isinstance(value, kind):
        raise UnoException(f"{value!r} is not {wanted}")
    return value
