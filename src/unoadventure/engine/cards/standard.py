"""The cards that come with the engine, and what each one does: the port's, and the extra ones."""

from dataclasses import dataclass, replace
from typing import Any

from unoadventure import BasicCard, Card, ColorEnum, JokerCard, SpecialCard, UnoException
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.kinds import CardKind, OwnCard
from unoadventure.engine.cards.spellings import COLOR_LETTERS, NameAndColor


@dataclass(frozen=True, kw_only=True, repr=False)
class StandardKind(CardKind):
    """A kind that comes with the engine, so that all it does is known."""

    is_number: bool = False
    skips: bool = False
    skips_everyone: bool = False
    reverses: bool = False
    rebounds: bool = False
    is_roulette: bool = False
    swaps_hands: bool = False
    passes_hands: bool = False
    shuffles_hands: bool = False

    def __post_init__(self) -> None:
        """Nothing is checked: the notation is made of these names, so they cannot clash with it."""
        self._fill_in_the_words()

    def _make_card(self, color: ColorEnum | None) -> Card:
        if self == EXTRA_KINDS.get(self.name):
            return ExtraCard(self, color)
        if self not in (PORT_KINDS.get(self.name), SKIPPING_WILD, *SEVEN_ZERO.values()):
            raise UnoException("a standard kind cannot be changed: make a CardKind of your own")
        if color is None:
            return JokerCard(self.draws)
        return (BasicCard if self.is_number else SpecialCard)(self.name, color)


class ExtraCard(OwnCard):
    """A standard card that the port lacks."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"parse_card({write_card(self)!r})"


def _action(name: str, code: str, title: str, **fields: Any) -> StandardKind:
    return StandardKind(name=name, code=code, title=title, points=20, **fields)


def _wild(name: str, code: str, title: str, points: int = 50, **fields: Any) -> StandardKind:
    return StandardKind(name=name, code=code, title=title, points=points, wild=True, **fields)


def _by_name(*kinds: StandardKind) -> dict[str, StandardKind]:
    return {kind.name: kind for kind in kinds}


def _cards_of(kinds: dict[str, StandardKind]) -> dict[NameAndColor, Card]:
    return {
        (name, color): kind.card(color)
        for name, kind in kinds.items()
        for color in ([None] if kind.wild else ColorEnum)
    }


PORT_KINDS = _by_name(
    *(StandardKind(name=str(n), code=str(n), points=n, is_number=True) for n in range(10)),
    _action("Skip", "b", "Skip", skips=True),
    _action("Reverse", "r", "Reverse", reverses=True),
    _action("PickTwo", "p", "Draw Two", draws=2),
    _wild("Joker0", "Cx", "Wild"),
    _wild("Joker2", "P2", "Wild Draw Two", draws=2),
    _wild("Joker4", "P+", "Wild Draw Four", draws=4),
    _wild("Joker6", "P6", "Wild Draw Six", draws=6),
    _wild("Joker8", "P8", "Wild Draw Eight", draws=8),
)
EXTRA_KINDS = _by_name(
    _action("DrawFour", "f", "Draw Four", draws=4),
    _action("SkipEveryone", "e", "Skip Everyone", skips_everyone=True),
    _action("DiscardAll", "a", "Discard All", discards_color=True),
    _wild(
        "WildReverseDrawFour",
        "Pr",
        "Wild Reverse Draw Four",
        reverses=True,
        draws=4,
        rebounds=True,
    ),
    _wild("WildDrawTen", "P10", "Wild Draw Ten", draws=10),
    _wild("WildColorRoulette", "Cr", "Wild Colour Roulette", is_roulette=True),
    _wild("SwapHands", "Sw", "Wild Swap Hands", points=40, swaps_hands=True, needs_target=True),
    _wild("ShuffleHands", "Sh", "Wild Shuffle Hands", points=40, shuffles_hands=True),
)
# What the options `wild_skips` and `seven_zero` make of three of those kinds.
SKIPPING_WILD = replace(PORT_KINDS["Joker0"], skips=True)
SEVEN_ZERO = _by_name(
    replace(PORT_KINDS["7"], swaps_hands=True, needs_target=True),
    replace(PORT_KINDS["0"], passes_hands=True),
)

PORT_CARDS = _cards_of(PORT_KINDS)
EXTRA_CARDS = _cards_of(EXTRA_KINDS)


def kind_and_color(card: Card) -> tuple[CardKind, ColorEnum | None]:
    """Look at any card. The port's do not know their kinds, so those are looked up."""
    if isinstance(card, (BasicCard, SpecialCard)):
        return PORT_KINDS[card.get_card_value()], card.color
    if isinstance(card, JokerCard):
        return PORT_KINDS[card.get_card_value()], None
    if isinstance(card, OwnCard):
        return card.kind, card.color
    raise UnoException(f"{quoted(card)} is not a card that the engine can play")


def write_card(card: Card) -> str:
    kind, color = kind_and_color(card)
    return kind.code if color is None else COLOR_LETTERS[color] + kind.code
