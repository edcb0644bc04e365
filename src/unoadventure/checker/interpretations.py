"""The spec's steps, under each way of reading its open points, and with a solution's own helpers.

Cards are text here, as in a case. A test holds the first interpretation equal to the port.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, cast

from unoadventure.checker.parts import COLORS, METHODS, Case, Reply

_MOST_TURNS = 400
_COLOR_OF = dict(zip("GRBY", COLORS, strict=True))


@dataclass(frozen=True, eq=False)
class OpenPoint:
    """A point and its answers, the port's first."""

    ruling: str | None
    answers: tuple[str, ...]


LAST_CARD = OpenPoint("R2", ("a last card has its effect", "a last card has no effect"))
MATCHING = OpenPoint("R3", ("a Skip goes on any Skip", "only digits match, not a Skip on a Skip"))
JOKER_COLOR = OpenPoint(
    "R5", ("a joker's colour stays", "whoever draws on a joker picks the colour again")
)
TWIN = OpenPoint("R9", ("the very card is used", "of two equal cards, the last is used"))
RECYCLED_ORDER = OpenPoint(
    "R14", ("the pile is recycled from the top", "the pile is recycled from the bottom")
)
RECYCLED_TOP = OpenPoint(
    "R14",
    (
        "the top card stays",
        "the top card leaves the game when the pile is recycled",
        "the top card is recycled first",
        "the top card is recycled last",
    ),
)
NEW_PILE = OpenPoint("R14", ("the new pile starts empty", "the new pile starts with a yellow 0"))
EMPTY_PILE = OpenPoint(
    "R14", ("the colour stays on an empty pile", "any card goes on the pile that recycling emptied")
)
_OPEN = LAST_CARD, MATCHING, JOKER_COLOR, TWIN, RECYCLED_ORDER, RECYCLED_TOP, NEW_PILE, EMPTY_PILE
# This one shows only if GetMaxIndexCard is wrong, so it needs no ruling.
LAST_PLACE = OpenPoint(None, ("the sort searches for its last card too", "it stops before that"))
# This one is not open: its other answers are common bugs.
SLIP = OpenPoint(
    None,
    (
        "the game goes on as it was",
        "only half of the pile is recycled",
        "the deck is not shuffled after the pile is recycled",
        "the deck is shuffled twice after the pile is recycled",
        "the colour goes back to yellow when the pile is recycled",
        "a player loses a turn when the pile is recycled",
    ),
)
_HALF, _UNSHUFFLED, _TWICE, _YELLOW, _TURN_LOST = range(1, len(SLIP.answers))

# The index of the answer to each point. One that is left out has the port's.
Interpretation = Mapping[OpenPoint, int]


def fair_interpretations() -> list[Interpretation]:
    """Return them all, those nearest to the port's first."""
    choices = product(*(range(len(point.answers)) for point in _OPEN))
    every = [{point: it for point, it in zip(_OPEN, each, strict=True) if it} for each in choices]
    return sorted(every, key=len)


class Helpers(NamedTuple):
    """Parts of a solution that the steps call in place of their own, and how to ask for a reply."""

    parts: frozenset[str]
    ask: Callable[[Case], Reply]


class Turn(NamedTuple):
    number: int
    player: str
    card: str
    color: str  # The colour that was current before it.


class _Undefined(Exception):
    """The steps cannot go on: the deck has run short (R12), nobody wins (R15) or a helper fails."""


class Replay:
    """A case of one of the `STEPS`, played under one interpretation.

    `reply` is None if the steps do not come to an end. `answers` has the points that came up,
    `needed` the methods that were called for, and `plays` each turn on which a card was played.
    """

    def __init__(
        self, case: Case, interpretation: Interpretation, helpers: Helpers | None = None
    ) -> None:
        self._interpretation, self._helpers = interpretation, helpers
        self._own = helpers.parts if helpers else frozenset()
        self._hands = {name: list(hand) for name, hand in case.get("hands", {}).items()}
        self._queue, self._deck = list(case.get("queue", ())), list(case.get("deck", ()))
        self._pile, self._cards = list(case.get("pile", ())), list(case.get("cards", ()))
        self.answers: dict[OpenPoint, int] = {}
        self.needed: set[str] = set()
        self.plays: list[Turn] = []
        self.recycles = 0
        self.draws_recycled_cards = False
        self.reply: Reply | None = None

        given = {key: it for key, it in case.items() if key in _ARGUMENTS}
        try:
            returned = self._call(case["part"], "Alice", **given)
        except (_Undefined, LookupError, TypeError, ValueError):
            return  # Python's errors come of what a helper gave, such as None for a list.
        position = {"hands": self._hands, "card": case.get("card"), **self._lists()}
        self.reply = {key: it for key, it in position.items() if key in case}
        if METHODS[case["part"]].returns != "void":
            self.reply["returned"] = returned

    def _lists(self) -> dict[str, list[str]]:
        return {"queue": self._queue, "deck": self._deck, "pile": self._pile, "cards": self._cards}

    def _answer(self, point: OpenPoint) -> int:
        return self.answers.setdefault(point, self._interpretation.get(point, 0))

    def _call(self, part: str, actor: str, **given: object) -> Any:
        """Have the solution's own method do the work if it is a helper, or else take its steps."""
        self.needed.add(part)
        if part not in self._own:
            return STEPS[part](self, actor, **given)
        method = METHODS[part]
        keys = ("queue", "deck") if method.owner == "GameManager" else method.arguments
        lists = {key: cards for key, cards in self._lists().items() if key in keys}
        hands = self._hands if "queue" in keys else {actor: self._hands[actor]}
        reply = self._ask(part, actor=actor, hands=hands, **lists, **given)
        for name, hand in hands.items():
            hand[:] = reply["hands"][name]
        for key, cards in lists.items():
            cards[:] = reply[key]
        return reply.get("returned")

    def _ask(self, part: str, **question: object) -> Reply:
        assert self._helpers is not None
        reply = self._helpers.ask(cast(Case, {"part": part, **question}))
        if "problem" in reply:
            raise _Undefined
        return reply

    # Player's methods.

    def _number_by_color(self, name: str) -> dict[str, int]:
        lists = self._call("GetCardsByColor", name)
        return {color: len(lists[value]) for color, value in self._color_values().items()}

    def _best_color(self, name: str) -> str:
        counts = dict.fromkeys(COLORS, 0) | self._call("GetNumberOfCardsByColor", name)
        by_value = sorted(COLORS, key=self._color_values().__getitem__)
        return max(by_value, key=counts.__getitem__)

    def _cards_by_color(self, name: str) -> list[list[str]]:
        lists: list[list[str]] = [[] for _ in range(5)]
        values = self._color_values()
        for card in self._hands[name]:
            lists[4 if _is_joker(card) else values[_COLOR_OF[card[0]]]].append(card)
        return lists

    def _color_values(self) -> dict[str, int]:
        if "ColorEnum" in self._own:
            return self._ask("ColorEnum")
        return {color: value for value, color in enumerate(COLORS)}

    def _max_index(self, _: str, start: int) -> int:
        values = [card if _is_joker(card) else card[1:] for card in self._cards]
        return values.index(max(values[start:]), start)

    def _sort(self, name: str) -> None:
        cards = self._cards
        for start in range(len(cards) - self._answer(LAST_PLACE)):
            highest = self._call("GetMaxIndexCard", name, start=start)
            cards[start], cards[highest] = cards[highest], cards[start]

    def _sort_hand(self, name: str) -> None:
        hand = []
        for cards in self._call("GetCardsByColor", name):
            self._cards[:] = cards
            self._call("SortCardsWithSameColor", name)
            hand += self._cards
        self._hands[name] = hand

    def _draw_card(self, name: str) -> None:
        if not self._deck:
            raise _Undefined
        self._hands[name].append(self._deck.pop(0))

    def _use_card(self, name: str, held: int) -> None:
        hand = self._hands[name]
        if (twins := hand.count(hand[held])) > 1:
            last = len(hand) - 1 - hand[::-1].index(hand[held])
            are_apart = last - hand.index(hand[held]) >= twins
            held = last if are_apart and self._answer(TWIN) else held
        self._pile.append(hand.pop(held))

    def _play(self, name: str, color: str) -> bool:
        hand = self._hands[name]
        for card in hand:
            if self._matches(card, color):
                break
        else:
            self._call("DrawCard", name)
            self._queue.append(name)
            return False
        self._call("UseCard", name, held=hand.index(card))
        if _is_number(card) or (not hand and self._answer(LAST_CARD)):
            self._queue.append(name)
        else:
            kind = "JokerCard" if _is_joker(card) else "SpecialCard"
            self._call(f"{kind}.UseCapacity", name, card=card)
        if "Player" in self._own:
            return bool(self._ask("Player", name=name, hand=hand)["NbCards"] == 0)
        return not hand

    def _matches(self, card: str, color: str) -> bool:
        if _is_joker(card) or _COLOR_OF[card[0]] == color:
            return True
        if not self._pile:
            return bool(self._answer(EMPTY_PILE))
        return card[1:] == self._pile[-1][1:] and (_is_number(card) or not self._answer(MATCHING))

    # The cards' methods.

    def _penalize(self, name: str, card: str) -> None:
        """The next player draws the card's penalty, if it has one, and loses their turn."""
        for _ in range(penalty_of(card)):
            self._call("DrawCard", self._queue[0])
        if "SkipCard" in self._own and not _is_joker(card):  # PickTwoCard may call it.
            self._call("SkipCard", name, card=card)
        else:
            self._queue += name, self._queue.pop(0)

    def _reverse(self, name: str, card: str) -> None:
        self._queue.reverse()
        self._queue.append(name)

    def _use_capacity(self, name: str, card: str) -> None:
        self._call(f"{card[1:]}Card", name, card=card)

    # GameManager's methods.

    def _add_player(self, name: str) -> None:
        self._queue.append(name)

    def _add_players(self, _: str, newcomers: list[str]) -> None:
        for name in newcomers:
            self._call("AddPlayer", name)

    def _shuffle_deck(self, _: str) -> None:
        rows = (len(self._deck) + 4) // 5
        self._deck[:] = [card for row in range(rows) for card in self._deck[row::rows]]

    def _count_points(self, _: str) -> dict[str, int]:
        return {name: sum(map(_points, self._hands[name])) for name in self._queue}

    def _deal_cards(self, _: str) -> None:
        for name in self._queue * 7:
            self._call("DrawCard", name)

    def _play_game(self, name: str) -> object:
        # With a broken `Play` many games never end, and each turn is a question.
        most_turns = 3 * len(self._deck) if "Play" in self._own else _MOST_TURNS
        self._call("DealCards", name)
        pile, color = self._pile, "ColorYellow"
        pile.append("Y0")
        for turn in range(1, most_turns):
            if not self._deck:
                color = self._recycle(color)
            name, pile_size, deck_size = self._queue.pop(0), len(pile), len(self._deck)
            has_won = self._call("Play", name, color=color)
            if self.recycles and len(self._deck) < deck_size:
                self.draws_recycled_cards = True
            if has_played := len(pile) > pile_size:
                self.plays.append(Turn(turn, name, pile[-1], color))
            if has_won:
                return self._call("CountPoints", name)
            if pile and not _is_joker(pile[-1]):
                color = _COLOR_OF[pile[-1][0]]
            elif pile and (best := self._call("GetBestColor", name)) != color:
                color = best if has_played or self._answer(JOKER_COLOR) else color
        raise _Undefined

    def _recycle(self, color: str) -> str:
        self.recycles += 1
        pile, slip = self._pile, self._answer(SLIP)
        if len(pile) < 2:
            raise _Undefined
        # A loop up to `Count` that pops as it goes stops half way.
        kept = pile[: (len(pile) - 1) // 2] if slip == _HALF else []
        *under, top = pile[len(kept) :]
        under = under if self._answer(RECYCLED_ORDER) else under[::-1]
        self._deck[:] = (under, under, [top, *under], [*under, top])[self._answer(RECYCLED_TOP)]
        pile[:] = kept if self._answer(RECYCLED_TOP) else [*kept, top]
        for _ in range({_UNSHUFFLED: 0, _TWICE: 2}.get(slip, 1)):
            self._call("ShuffleDeck", "Alice")
        if slip == _TURN_LOST:
            self._queue.append(self._queue.pop(0))
        if not pile and self._answer(NEW_PILE):
            pile.append("Y0")
            return "ColorYellow"
        return "ColorYellow" if slip == _YELLOW else color


# Each takes the player who acts, and those of these arguments that its case has.
_ARGUMENTS = ("card", "color", "held", "newcomers", "start")
STEPS: dict[str, Callable[..., object]] = {
    "GetNumberOfCardsByColor": Replay._number_by_color,
    "GetBestColor": Replay._best_color,
    "GetCardsByColor": Replay._cards_by_color,
    "GetMaxIndexCard": Replay._max_index,
    "SortCardsWithSameColor": Replay._sort,
    "SortHand": Replay._sort_hand,
    "AddPlayer": Replay._add_player,
    "AddPlayers": Replay._add_players,
    "DrawCard": Replay._draw_card,
    "UseCard": Replay._use_card,
    "Play": Replay._play,
    "PickTwoCard": Replay._penalize,
    "SkipCard": Replay._penalize,
    "ReverseCard": Replay._reverse,
    "SpecialCard.UseCapacity": Replay._use_capacity,
    "JokerCard.UseCapacity": Replay._penalize,
    "ShuffleDeck": Replay._shuffle_deck,
    "CountPoints": Replay._count_points,
    "DealCards": Replay._deal_cards,
    "PlayGame": Replay._play_game,
}


def penalty_of(card: str) -> int:
    return int(card[-1]) if _is_joker(card) else 2 * (card[1:] == "PickTwo")


def _points(card: str) -> int:
    return int(card[1]) if _is_number(card) else 50 if _is_joker(card) else 20


def _is_joker(card: str) -> bool:
    return card[0] == "J"


def _is_number(card: str) -> bool:
    return len(card) == 2
