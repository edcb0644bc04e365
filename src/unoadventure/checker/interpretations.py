"""What a case should give: by the port, and by each other reading of the spec's open points."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import unoadventure
from unoadventure import (
    BasicCard,
    Card,
    ColorEnum,
    GameManager,
    JokerCard,
    Player,
    SpecialCard,
    UnoException,
)
from unoadventure.checker.parts import CLASSES, PROTOTYPES, Case, Reply
from unoadventure.checker.solutions.python_driver import Driver

_PORT = {name: getattr(unoadventure, name) for name in CLASSES}
_MOST_TURNS = 400


class OpenPoint(NamedTuple):
    """An open point, and its answers, the port's first. Without a ruling, the others are bugs."""

    ruling: str | None
    answers: tuple[str, ...]


LAST_CARD = OpenPoint("R2", ("a last card has its effect", "a last card has no effect"))
MATCHING = OpenPoint("R3", ("equal values match", "only digits match, not a Skip on a Skip"))
JOKER_COLOR = OpenPoint(
    "R5",
    (
        "a joker's colour stands",
        "whoever draws on a joker picks the colour again",
        "a joker's player picks the colour again after each draw",
    ),
)
TWIN = OpenPoint(
    "R9",
    (
        "the very card is used",
        "of two equal cards, the first is used",
        "of two equal cards, the last is used",
    ),
)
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
    "R14", ("the colour holds on an empty pile", "any card goes on the pile that recycling emptied")
)
RECYCLED_SHARE = OpenPoint(None, ("all the pile is recycled", "only half of the pile is recycled"))
SHUFFLES = OpenPoint(
    None,
    (
        "the recycled deck is shuffled",
        "the deck is not shuffled after the pile is recycled",
        "the deck is shuffled twice after the pile is recycled",
    ),
)
RECYCLED_COLOR = OpenPoint(
    None, ("the colour stands", "the colour goes back to yellow when the pile is recycled")
)

# The index of the answer to each question. One that is left out has the port's.
Interpretation = Mapping[OpenPoint, int]


@dataclass
class Run:
    """A case played under one reading. `asked` has the questions that came up, in order."""

    reading: Interpretation
    asked: list[OpenPoint] = field(default_factory=list)
    is_defined: bool = True
    outcome: Reply = field(default_factory=dict)

    def answer(self, question: OpenPoint) -> int:
        if question not in self.asked:
            self.asked.append(question)
        return self.reading.get(question, 0)

    def leave_the_spec(self) -> None:
        """Stop where the spec is silent: the deck has run short (R12), or nobody wins (R15)."""
        self.is_defined = False
        raise UnoException("the spec does not say what happens now")

    @property
    def departures(self) -> dict[OpenPoint, int]:
        return {each: self.reading[each] for each in self.asked if self.reading.get(each)}

    @property
    def is_fair(self) -> bool:
        return all(question.ruling for question in self.departures)

    @property
    def recycles(self) -> bool:
        return RECYCLED_ORDER in self.asked


def port_driver() -> Driver:
    """Return a driver to use for many cases, as it learns the port's spellings only once."""
    return Driver(_PORT, PROTOTYPES)


def by_reading(case: Case, reading: Interpretation) -> Run:
    run = Run(reading)
    run.outcome = _driver_for(run).perform(case)
    return run


def by_every_reading(case: Case, settled: Interpretation | None = None) -> Iterator[Run]:
    """Play the case with each set of answers to the questions that come up, one bug at most."""
    run = by_reading(case, settled := settled or {})
    yield run
    has_bug = not run.is_fair
    for question in run.asked:
        if question not in settled:
            for answer in range(1, 1 if has_bug and not question.ruling else len(question.answers)):
                yield from by_every_reading(case, {**settled, question: answer})
            settled = {**settled, question: 0}


def parts_needed(case: Case, reading: Interpretation) -> set[str]:
    """Return the methods that the case calls for."""
    needed: set[str] = set()
    _driver_for(Run(reading)).perform(case, needed.add)
    return needed


def _driver_for(run: Run) -> Driver:
    player = type("Player", (_Player,), {"run": run})
    game = type("GameManager", (_Game,), {"run": run})
    return Driver(_PORT | {"Player": player, "GameManager": game}, PROTOTYPES)


class _Player(Player):
    run: Run

    def use_card(self, card: Card, stack: list[Card]) -> None:
        twins = [index for index, held in enumerate(self.hand) if held == card]
        # Twins that lie side by side cannot be told apart.
        if twins[-1] - twins[0] >= len(twins):
            card = (card, self.hand[twins[0]], self.hand[twins[-1]])[self.run.answer(TWIN)]
        super().use_card(card, stack)

    def play(
        self, pile: list[Card], deck: list[Card], players: deque[Player], actual_color: ColorEnum
    ) -> bool:
        card = next((card for card in self.hand if self._matches(card, pile, actual_color)), None)
        if card is None:
            self.draw_card(deck)
        else:
            self.use_card(card, pile)
        if isinstance(card, SpecialCard | JokerCard) and (
            self.hand or not self.run.answer(LAST_CARD)
        ):
            if _penalty(card) > len(deck):
                self.run.leave_the_spec()
            card.use_capacity(self, players, deck)
        else:
            players.append(self)
        return not self.hand

    def _matches(self, card: Card, pile: list[Card], color: ColorEnum) -> bool:
        if not isinstance(card, BasicCard | SpecialCard) or card.color == color:
            return True
        if not pile:
            return bool(self.run.answer(EMPTY_PILE))
        if card.get_card_value() != pile[-1].get_card_value():
            return False
        return isinstance(card, BasicCard) or not self.run.answer(MATCHING)


def _penalty(card: Card) -> int:
    value = card.get_card_value()
    return int(value[-1]) if isinstance(card, JokerCard) else 2 * (value == "PickTwo")


class _Game(GameManager):
    run: Run

    def play_game(self) -> dict[Player, int]:
        self.deal_cards()
        pile = self.discard_pile
        pile.append(BasicCard("0", color := ColorEnum.ColorYellow))
        last_to_play = self.players[0]
        for _ in range(_MOST_TURNS):
            if not self.deck:
                color = self._recycle(color)
            player, pile_size = self.players.popleft(), len(pile)
            if player.play(pile, self.deck, self.players, color):
                return self.count_points()
            if len(pile) > pile_size:
                last_to_play = player
            if pile and isinstance(pile[-1], BasicCard | SpecialCard):
                color = pile[-1].color
            elif len(pile) > pile_size:
                color = player.get_best_color()
            elif pile:
                colors = (color, player.get_best_color(), last_to_play.get_best_color())
                color = colors[self.run.answer(JOKER_COLOR)] if len(set(colors)) > 1 else color
        self.run.leave_the_spec()
        return {}

    def _recycle(self, color: ColorEnum) -> ColorEnum:
        pile, answer = self.discard_pile, self.run.answer
        if len(pile) < 2:
            self.run.leave_the_spec()
        # A loop up to `Count` that pops as it goes stops half way.
        kept = pile[: (len(pile) - 1) // 2] if answer(RECYCLED_SHARE) else []
        *under, top = pile[len(kept) :]
        under = under if answer(RECYCLED_ORDER) else under[::-1]
        self.deck = (under, under, [top, *under], [*under, top])[answer(RECYCLED_TOP)]
        pile[:] = kept if answer(RECYCLED_TOP) else [*kept, top]
        is_restarted = not pile and answer(NEW_PILE)
        if is_restarted:
            pile.append(BasicCard("0", ColorEnum.ColorYellow))
        for _ in range((1, 0, 2)[answer(SHUFFLES)]):
            self.shuffle_deck()
        return ColorEnum.ColorYellow if is_restarted or answer(RECYCLED_COLOR) else color
