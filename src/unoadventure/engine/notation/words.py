"""The words for colours, cards and moves. Cards are listed by their kind's name."""

from unoadventure import ColorEnum
from unoadventure._common.text import color_name

COLOR_NAMES = {color: color_name(color) for color in ColorEnum}
COLOR_LETTERS = {color: name[0].upper() for color, name in COLOR_NAMES.items()}
COLOR_CODES = {color: f"{letter}z" for color, letter in COLOR_LETTERS.items()}
COLOR_EMOJI = {"red": "❤♥🔴🟥", "green": "💚🟢🟩", "blue": "💙🔵🟦", "yellow": "💛🟡🟨"}

PLAIN_MOVES = ("draw", "pass", "challenge", "catch", "uno")
SHORT_MOVES = {"d": "draw"}

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _plus(count: int) -> tuple[str, ...]:
    word = NUMBERS[count]
    return f"+{count}", f"plus {count}", f"plus {word}", f"draw {count}", f"draw {word}"


def _after(prefixes: tuple[str, ...], count: int) -> tuple[str, ...]:
    endings = (str(count), f"d{count}", *_plus(count))
    return tuple(f"{prefix} {ending}" for prefix in prefixes for ending in endings)


# A user's own card may not be given any of these.
RESERVED_WORDS = {
    **{str(digit): (str(digit), NUMBERS[digit]) for digit in range(10)},
    "Skip": ("b", "skip", "block"),
    "Reverse": ("r", "reverse"),
    "PickTwo": ("p", "pick two", *_plus(2)),
    "Joker0": ("Cx", "joker 0", "wild"),
    "Joker2": ("P2", "joker 2"),
    "Joker4": ("P+", "joker 4", "p4", "wild +4", "wild draw 4", "wild draw four", *_plus(4)),
    "Joker6": ("P6", "joker 6", "+6"),
    "Joker8": ("P8", "joker 8", "+8"),
}
RESERVED_WILDS = frozenset(name for name in RESERVED_WORDS if name.startswith("Joker"))

# A user's own card may be given any of these, and the word then means that card.
_WILD = ("w", "wild")
OTHER_WORDS = {
    "Skip": ("s",),
    "Reverse": ("rev",),
    "PickTwo": ("d2", "dt", "pick 2"),
    "Joker0": ("w",),
    "Joker2": _after(_WILD, 2),
    "Joker4": (*_after(_WILD, 4), "wdf", "d4"),
    "Joker6": (*_after(_WILD, 6), *_plus(6), "d6"),
    "Joker8": (*_after(_WILD, 8), *_plus(8), "d8"),
    "DrawFour": ("f",),
    "SkipEveryone": ("e", "skip everyone", "skip all"),
    "DiscardAll": ("a", "discard all"),
    "WildReverseDrawFour": ("Pr", *_after(("wild reverse", "wild rev", "wr", "reverse"), 4)),
    "WildDrawTen": ("P10", *_after(_WILD, 10), *_plus(10), "d10"),
    "WildColorRoulette": (
        "Cr",
        *(f"{wild}{color}roulette" for wild in ("", "wild") for color in ("", "color", "colour")),
    ),
}

# These do not say whether the card is wild, so the deck decides.
DRAW_FOUR_WORDS = (*_plus(4), "d4")
