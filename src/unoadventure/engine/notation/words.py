"""The words of the notation, and every way to spell a card with them.

Case and spacing mean nothing, so text is squashed and then looked up in a table.
"""

import re
from collections.abc import Iterable

from unoadventure import ColorEnum
from unoadventure._common.text import color_name

COLOR_NAMES = {color: color_name(color) for color in ColorEnum}
COLOR_LETTERS = {color: name[0].upper() for color, name in COLOR_NAMES.items()}
COLOR_CODES = {color: f"{letter}z" for color, letter in COLOR_LETTERS.items()}

PLAIN_MOVES = ("draw", "pass", "challenge", "catch", "uno")

# What may follow the card in a squashed move.
MOVE_ENDING = re.compile(r"(?:swap(?P<target>[0-9]{1,3}))?(?P<uno>uno)?$")

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# By the port's value. The first word is the code that the engine writes.
COLORED_WORDS = {
    **{str(digit): (str(digit), word) for digit, word in enumerate(_NUMBERS)},
    "Skip": ("b", "skip", "block"),
    "Reverse": ("r", "reverse"),
    "PickTwo": ("p", "+2", "plus 2", "plus two", "draw 2", "draw two", "pick two"),
}
WILD_WORDS = {
    "Joker0": ("Cx", "joker 0", "wild"),
    "Joker2": ("P2", "joker 2"),
    "Joker4": (
        *("P+", "joker 4", "p4", "+4", "plus 4", "plus four", "draw 4", "draw four"),
        *("wild +4", "wild draw 4", "wild draw four"),
    ),
    "Joker6": ("P6", "joker 6", "+6"),
    "Joker8": ("P8", "joker 8", "+8"),
}

# A card's value, and its colour: the one printed on it, or the one named for a wild.
Reading = tuple[str, ColorEnum | None]


def squash(text: str) -> str:
    return "".join(text.casefold().split()).rstrip("!")


def spellings(value: str, words: Iterable[str], *, wild: bool) -> dict[str, Reading]:
    """Return every squashed text that stands for a card of this value."""
    found: dict[str, Reading] = {}
    for word in words:
        found[squash(word)] = (value, None)
        for color, name in COLOR_NAMES.items():
            letter = COLOR_LETTERS[color]
            # A letter comes last only after a wild; otherwise "b r" would have two meanings.
            short = [word + letter, word + COLOR_CODES[color]] if wild else [letter + word]
            for text in (name + word, word + name, *short):
                found[squash(text)] = (value, color)
    return found


COLOR_SPELLINGS = {
    squash(text): color
    for color in ColorEnum
    for text in (COLOR_NAMES[color], COLOR_LETTERS[color], COLOR_CODES[color])
}
CARD_SPELLINGS = {
    text: reading
    for value, words in (COLORED_WORDS | WILD_WORDS).items()
    for text, reading in spellings(value, words, wild=value in WILD_WORDS).items()
}


def is_taken(text: str) -> bool:
    """Tell whether the standard notation already gives this squashed text a meaning."""
    ending = MOVE_ENDING.search(text)
    return (
        text in CARD_SPELLINGS
        or text in COLOR_SPELLINGS
        or text in (*PLAIN_MOVES, "swap")
        or bool(ending and ending[0])
    )
