"""A rule set, as data."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cache, partial
from typing import Any, Self

from unoadventure import Card, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_PLAYERS
from unoadventure._common.text import as_identifier
from unoadventure.engine.cards import decks
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.cards.reader import PLAIN_READER, Cards, telling_cards
from unoadventure.engine.catalog import catalog_for, census_of
from unoadventure.engine.moves import Move
from unoadventure.engine.values import Converted, Shared

_DEFAULT_DECK: Any = decks.CLASSIC_DECK  # `Any`, so that it passes for a `Converted`.
_CHOICES = {
    "opening": ("act", "ignore", "yellow_zero", "number"),
    "drawn_card": ("may_play", "must_play", "keep"),
    "wild_draw_four": ("challenge", "strict", "free"),
    "stack_rule": ("same", "higher", "any"),
    "last_card": ("any", "no_wild", "number"),
    "multi_play": ("off", "twins", "number"),
}
_MINIMUMS = {"hand_size": 1, "uno_penalty": 0, "hand_limit": 0, "teams": 0}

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
        "deck": decks.ADVENTURE_DECK,
        "opening": "yellow_zero",
        "voluntary_draw": False,
        "drawn_card": "keep",
        "wild_draw_four": "free",
        "uno_penalty": 0,
        "reverse_skips": False,
        "wild_skips": True,
    },
    "no_mercy": {
        "deck": decks.NO_MERCY_DECK,
        "opening": "number",
        "voluntary_draw": False,
        "drawn_card": "must_play",
        "wild_draw_four": "free",
        "stacking": True,
        "seven_zero": True,
        "draw_until_playable": True,
        "stack_rule": "higher",
        "hand_limit": 25,
    },
    "swap_hands": {"deck": decks.SWAP_HANDS_DECK},
    "shuffle_hands": {"deck": decks.SHUFFLE_HANDS_DECK},
}


class PreparedDeck(Shared):
    """A rule set's deck as its games need it. What they work out is kept for the next ones."""

    def __init__(self, rules: "Rules") -> None:
        self._rules = rules
        self.catalog = catalog_for(telling_cards(rules.deck), rules.seven_zero, rules.wild_skips)
        self.faces = tuple(map(self.catalog.face, rules.deck))
        self.census = census_of(self.faces)
        # By the size of the hand, and then by the card's index. See round/legal_moves.py.
        self.prepared_plays: dict[int, list[tuple[Move, ...]]]
        self.prepared_plays = defaultdict(lambda: [()] * self.catalog.size)

    def __reduce__(self) -> tuple[Any, ...]:
        return deck_of, (self._rules,)


class _Prepared(Shared):
    """A base class keeps the `PreparedDeck` out of the fields."""

    __slots__ = ("_deck",)
    _deck: PreparedDeck


@dataclass(frozen=True, kw_only=True, repr=False, slots=True)
class Rules(_Prepared):
    """The deck and the options of a game, in any combination. `Rules()` is Mattel's game."""

    deck: Converted[Cards, tuple[Card, ...]] = _DEFAULT_DECK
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
    stack_rule: str = "same"
    last_card: str = "any"
    hand_limit: int = 0
    play_on: bool = False
    teams: int = 0
    multi_play: str = "off"
    deflect: bool = False

    def __post_init__(self) -> None:
        self._check_options()
        deck = tuple(PLAIN_READER.cards(self.deck))
        if not deck:
            raise UnoException("the deck has no cards")
        object.__setattr__(self, "deck", deck)
        object.__setattr__(self, "_deck", PreparedDeck(self))

    def _check_options(self) -> None:
        for name, value in options_of(self).items():
            if name in _MINIMUMS:
                object.__setattr__(self, name, checks.integer(name, value, _MINIMUMS[name]))
            elif name not in _CHOICES:
                if not isinstance(value, bool):  # It may come from a record or a command line.
                    raise UnoException(f"{name} must be True or False, not {quoted(value)}")
            elif value not in _CHOICES[name]:
                raise UnoException(
                    f"{name} cannot be {quoted(value)}: choose from {', '.join(_CHOICES[name])}"
                )
        if 0 < self.hand_limit <= self.hand_size:
            raise UnoException(
                f"hand_limit must be more than hand_size, which is {quoted(self.hand_size)},"
                f" or 0 for no limit, not {quoted(self.hand_limit)}"
            )
        if self.teams == 1 or self.teams > MAX_PLAYERS:
            raise UnoException(
                f"teams must be from 2 to {MAX_PLAYERS}, or 0 for none, not {quoted(self.teams)}"
            )

    def kind_of(self, card: Card | str) -> CardKind:
        """Return the card's kind as these rules play it: under `seven_zero` a 7 `swaps_hands`."""
        return self._deck.catalog.kind_of(card)

    @staticmethod
    def preset_names() -> tuple[str, ...]:
        """Return the names that `preset` takes."""
        return tuple(PRESETS)

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Self:
        """Return the rules with one of the `preset_names`, such as "classic", and any changes."""
        if as_identifier(name) not in PRESETS:
            raise UnoException(f"unknown preset {quoted(name)}: choose from {', '.join(PRESETS)}")
        return cls(**PRESETS[as_identifier(name)] | changes)

    def nearest_preset(self) -> tuple[str, dict[str, Any]]:
        """Return the name and the changes with which `preset` would make these rules."""
        changes = {name: self._changes_from(_unchanged_preset(name)) for name in PRESETS}
        return min(changes.items(), key=lambda entry: ("deck" in entry[1], len(entry[1])))

    def _changes_from(self, other: "Rules") -> dict[str, Any]:
        ours = {"deck": self.deck, **options_of(self)}
        return {name: value for name, value in ours.items() if value != getattr(other, name)}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), deck=self.deck, **options_of(self)), ()

    def __repr__(self) -> str:
        changes = [
            f"deck=<{len(value)} cards>" if name == "deck" else f"{name}={value!r}"
            for name, value in self._changes_from(CLASSIC).items()
        ]
        return f"Rules({', '.join(changes)})"


def deck_of(rules: Rules) -> PreparedDeck:
    return rules._deck


def options_of(rules: Rules) -> dict[str, Any]:
    """Return every field but the deck."""
    return {field.name: getattr(rules, field.name) for field in fields(Rules)[1:]}


CLASSIC = Rules()
_unchanged_preset = cache(Rules.preset)  # Each new match compares its rules with them all.
