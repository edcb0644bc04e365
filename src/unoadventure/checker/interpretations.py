"""What a turn or a game should give under each way of reading the spec's open points.

Cards are text here, as in a case. A test holds the first interpretation equal to the port.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from unoadventure.checker.parts import Case, Reply

_MOST_TURNS = 400


@dataclass(frozen=True, eq=False)
class OpenPoint:
    """A point and its answers, the port's first. Without a ruling, the others are bugs."""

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


class Turn(NamedTuple):
    number: int
    player: str
    card: str
    color: str  # The initial of the colour that was current before it.


class _Undefined(Exception):
    """The spec is silent from here: the deck has run short (R12), or nobody wins (R15)."""


class Replay:
    """A case of `Play` or `PlayGame`, played under one interpretation.

    `reply` is None if the spec does not say how it ends. `answers` has the points that came up,
    `needed` the methods that were called for, and `plays` each turn on which a card was played.
    """

    def __init__(self, case: Case, interpretation: Interpretation) -> None:
        self._interpretation = interpretation
        self._hands = {name: list(hand) for name, hand in case["hands"].items()}
        self._queue = deque[str](case["queue"])
        self._deck, self._pile = list[str](case["deck"]), list[str](case["pile"])
        self.answers: dict[OpenPoint, int] = {}
        self.needed: set[str] = set()
        self.plays: list[Turn] = []
        self.recycles = 0
        self.draws_recycled_cards = False
        self.reply: Reply | None = None
        try:
            is_turn = case["part"] == "Play"
            returned = self._play("Alice", case["color"][5]) if is_turn else self._play_game()
        except _Undefined:
            return
        position = {"hands": self._hands, "deck": self._deck, "pile": self._pile}
        self.reply = position | {"queue": list(self._queue), "returned": returned}

    def _answer(self, point: OpenPoint) -> int:
        return self.answers.setdefault(point, self._interpretation.get(point, 0))

    def _draw(self, name: str, count: int) -> None:
        if count > len(self._deck):
            raise _Undefined
        if count:
            self.needed.add("DrawCard")
            self.draws_recycled_cards = self.recycles > 0
            self._hands[name] += self._deck[:count]
            del self._deck[:count]

    def _play(self, name: str, color: str) -> bool:
        hand = self._hands[name]
        card = next((card for card in hand if self._matches(card, color)), None)
        if card is None:
            self._draw(name, 1)
        else:
            self.needed.add("UseCard")
            twins = [index for index, held in enumerate(hand) if held == card]
            are_apart = twins[-1] - twins[0] >= len(twins)
            self._pile.append(hand.pop(twins[-1 if are_apart and self._answer(TWIN) else 0]))
        if card is None or _is_number(card) or (not hand and self._answer(LAST_CARD)):
            self._queue.append(name)
        else:
            self._use_capacity(name, card)
        return not hand

    def _matches(self, card: str, color: str) -> bool:
        if _is_joker(card) or card[0] == color:
            return True
        if not self._pile:
            return bool(self._answer(EMPTY_PILE))
        return card[1:] == self._pile[-1][1:] and (_is_number(card) or not self._answer(MATCHING))

    def _use_capacity(self, name: str, card: str) -> None:
        special = {"SpecialCard.UseCapacity", f"{card[1:]}Card"}
        self.needed |= {"JokerCard.UseCapacity"} if _is_joker(card) else special
        if card[1:] == "Reverse":
            self._queue.reverse()
            self._queue.append(name)
        else:
            following = self._queue.popleft()
            self._draw(following, penalty_of(card))
            self._queue += name, following

    def _play_game(self) -> dict[str, int]:
        for name in [*self._queue] * 7:
            self._draw(name, 1)
        pile, color = self._pile, "Y"
        pile.append("Y0")
        for turn in range(1, _MOST_TURNS):
            if not self._deck:
                color = self._recycle(color)
            name, pile_size = self._queue.popleft(), len(pile)
            has_won = self._play(name, color)
            if has_played := len(pile) > pile_size:
                self.plays.append(Turn(turn, name, pile[-1], color))
            if has_won:
                return {name: sum(map(_points, hand)) for name, hand in self._hands.items()}
            if pile and not _is_joker(pile[-1]):
                color = pile[-1][0]
            elif pile and (best := self._best_color(name)) != color:
                color = best if has_played or self._answer(JOKER_COLOR) else color
        raise _Undefined

    def _best_color(self, name: str) -> str:
        return max("GRBY", key=[card[0] for card in self._hands[name]].count)

    def _recycle(self, color: str) -> str:
        self.recycles += 1
        self.needed.add("ShuffleDeck")
        pile, slip = self._pile, self._answer(SLIP)
        if len(pile) < 2:
            raise _Undefined
        # A loop up to `Count` that pops as it goes stops half way.
        kept = pile[: (len(pile) - 1) // 2] if slip == _HALF else []
        *under, top = pile[len(kept) :]
        under = under if self._answer(RECYCLED_ORDER) else under[::-1]
        self._deck = (under, under, [top, *under], [*under, top])[self._answer(RECYCLED_TOP)]
        pile[:] = kept if self._answer(RECYCLED_TOP) else [*kept, top]
        for _ in range({_UNSHUFFLED: 0, _TWICE: 2}.get(slip, 1)):
            rows = (len(self._deck) + 4) // 5
            self._deck = [card for row in range(rows) for card in self._deck[row::rows]]
        if slip == _TURN_LOST:
            self._queue.rotate(-1)
        if not pile and self._answer(NEW_PILE):
            pile.append("Y0")
            return "Y"
        return "Y" if slip == _YELLOW else color


def penalty_of(card: str) -> int:
    return int(card[-1]) if _is_joker(card) else 2 * (card[1:] == "PickTwo")


def _points(card: str) -> int:
    return int(card[1]) if _is_number(card) else 50 if _is_joker(card) else 20


def _is_joker(card: str) -> bool:
    return card[0] == "J"


def _is_number(card: str) -> bool:
    return len(card) == 2
