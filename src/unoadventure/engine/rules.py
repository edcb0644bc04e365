"""A rule set, as data."""

from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Self

from unoadventure import Card, ColorEnum, GameManager, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import read_cards
from unoadventure.engine.cards.kinds import OwnCard, Shared
from unoadventure.engine.catalog import Catalog, Face, catalog_for, census_of
from unoadventure.engine.notation.words import COLOR_LETTERS


def _mattel_deck() -> tuple[Card, ...]:
    codes = "0" + "123456789brp" * 2
    colored = [COLOR_LETTERS[color] + code for color in ColorEnum for code in codes]
    return tuple(read_cards(colored + ["Cx"] * 4 + ["P+"] * 4))


def _adventure_deck() -> tuple[Card, ...]:
    port = GameManager()
    port.create_deck()
    return tuple(port.deck)


CHOICES = {
    "opening": ("act", "ignore", "yellow_zero"),
    "drawn_card": ("may_play", "must_play", "keep"),
    "wild_draw_four": ("challenge", "strict", "free"),
}
_MINIMUMS = {"hand_size": 1, "uno_penalty": 0}

PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "simple": {"wild_draw_four": "strict", "uno_penalty": 0},
    "duel": {
        "opening": "ignore",
        "drawn_card": "must_play",
        "wild_draw_four": "free",
        "uno_penalty": 0,
    },
    "adventure": {
        "deck": _adventure_deck(),
        "opening": "yellow_zero",
        "voluntary_draw": False,
        "drawn_card": "keep",
        "wild_draw_four": "free",
        "uno_penalty": 0,
        "reverse_skips": False,
        "wild_skips": True,
    },
}


class _Prepared(Shared):
    """What games need of their rules, worked out once. A base class keeps it out of the fields."""

    __slots__ = ("_catalog", "_census", "_faces")
    _catalog: Catalog
    _census: dict[Face, int]
    _faces: tuple[Face, ...]


@dataclass(frozen=True, kw_only=True, repr=False, slots=True)
class Rules(_Prepared):
    """The deck and the options of a game, in any combination. `Rules()` is Mattel's game."""

    deck: tuple[Card, ...] = _mattel_deck()
    hand_size: int = 7
    opening: str = "act"
    voluntary_draw: bool = True
    drawn_card: str = "may_play"
    wild_draw_four: str = "challenge"
    uno_penalty: int = 2
    reverse_skips: bool = True
    wild_skips: bool = False
    stacking: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    draw_until_playable: bool = False

    def __new__(cls, /, *unnamed: object, **options: object) -> Self:
        # Runs before the generated __init__, whose own error would not list the options.
        if unnamed:
            raise UnoException("options go by keyword; for a preset, use Rules.preset(name)")
        valid = [field.name for field in fields(cls)]
        for name in options:
            if name not in valid:
                raise UnoException(f"unknown rule {quoted(name)}: choose from {', '.join(valid)}")
        return object.__new__(cls)

    def __post_init__(self) -> None:
        for name, value in options_of(self).items():
            if name in _MINIMUMS:
                object.__setattr__(self, name, checks.integer(name, value, _MINIMUMS[name]))
            elif name not in CHOICES:
                checks.flag(name, value)
            elif value not in CHOICES[name]:
                raise UnoException(
                    f"{name} cannot be {quoted(value)}: choose from {', '.join(CHOICES[name])}"
                )
        object.__setattr__(self, "deck", tuple(read_cards(self.deck)))
        checks.card_count(len(self.deck))
        if not self.deck:
            raise UnoException("the deck has no cards")

        own_cards = frozenset(card for card in self.deck if isinstance(card, OwnCard))
        catalog = catalog_for(own_cards, self.seven_zero, self.wild_skips)
        object.__setattr__(self, "_catalog", catalog)
        object.__setattr__(self, "_faces", tuple(map(catalog.face, self.deck)))
        object.__setattr__(self, "_census", census_of(self._faces))

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Self:
        """Return "classic", "simple", "duel" or "adventure", with any options changed."""
        if not isinstance(name, str) or name not in PRESETS:
            raise UnoException(f"unknown preset {quoted(name)}: choose from {', '.join(PRESETS)}")
        return cls(**PRESETS[name] | changes)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), deck=self.deck, **options_of(self)), ()

    def __repr__(self) -> str:
        changed = [
            f"{name}={value!r}"
            for name, value in options_of(self).items()
            if value != getattr(CLASSIC, name)
        ]
        deck = [] if self.deck == CLASSIC.deck else [f"deck=<{len(self.deck)} cards>"]
        return f"Rules({', '.join(deck + changed)})"


def options_of(rules: Rules) -> dict[str, Any]:
    """Return every field but the deck."""
    return {field.name: getattr(rules, field.name) for field in fields(Rules)[1:]}


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise UnoException(f"{quoted(rules)} is not a Rules: use Rules(...) or Rules.preset(name)")
    return rules


CLASSIC = Rules()
