"""From text to a move, as people type it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from unicodedata import normalize

from unoadventure import Card, UnoException
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import kind_of
from unoadventure.engine.cards.reader import Reader
from unoadventure.engine.cards.spellings import (
    COLOR_SPELLINGS,
    MOVE_ENDING,
    PLAIN_MOVES,
    SHORT_MOVES,
    Spellings,
    in_words,
    loosen,
    squash,
)
from unoadventure.engine.errors import NotationError
from unoadventure.engine.moves import Move
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules, deck_of

_IN_FRONT = re.compile(r"(?:(?:play|uno[!,]*)\s*){0,2}")
_LONE_P = re.compile(rf"\s*{_IN_FRONT.pattern}p\s+(?P<rest>[0-9].*)", re.DOTALL)
_NEGATIVE_SEAT = re.compile(r"swap\s+-[0-9]")
_SWAP = re.compile("swap", re.IGNORECASE)
_SWAP_WITH = re.compile(r"swap\s*with", re.IGNORECASE)

# The players' names, by seat.
Names = Sequence[str] | Mapping[int, str]


def parse_card(text: str, rules: Rules = CLASSIC) -> Card:
    """Read a card, such as `R5`, `green skip` or `+4`. `rules` brings your own cards."""
    return deck_of(checked_rules(rules)).catalog.reader.card(text)


def parse_move(text: str, rules: Rules = CLASSIC, *, names: Names | None = None) -> Move:
    """Read a move, such as `R5 uno`, `wild green` or `draw`, whether or not it is legal.

    A wild without a colour is read too, so that a prompt can go on to ask for one. With the
    players' `names`, by seat, `R7 swap Bob` is read as well.
    """
    reader, move = deck_of(checked_rules(rules)).catalog.reader, None
    if isinstance(text, str):
        numbered = text if names is None else _with_a_number_for_the_name(text, names)
        move = _read(numbered, reader) or _read(_SWAP_WITH.sub("swap", numbered), reader)
    if move is None:
        raise NotationError(
            f"cannot read {quoted(text)} as a move: name a card with its colour, as in 'green skip'"
            f" or 'wild red', or write one of {', '.join(PLAIN_MOVES)}"
            + (_how_to_swap(names) if isinstance(text, str) and _SWAP.search(text) else "")
        )
    return move


def _how_to_swap(names: Names | None) -> str:
    return f"; after swap comes a seat's number{'' if names is None else ' or its player'}"


def _with_a_number_for_the_name(text: str, names: Names) -> str:
    """Turn "R7 swap with Bob, uno" into "R7 swap 1 uno". Leave any other text as it is."""
    by_seat = _checked_names(names)
    numbers = {seat: str(seat) for seat in by_seat}  # These come first: moves are written so.
    for swap in islice(_SWAP.finditer(text), 3):  # A card's name may have the word too.
        rest = _words_in(text[swap.end() :])
        meanings = _meanings(rest, numbers) or _meanings(rest, by_seat)
        if len(meanings) > 1:
            raise NotationError(
                f"{quoted(text)} could mean {' or '.join(meanings)}, as the name fits more than"
                " one seat: write the seat's number"
            )
        if meanings:
            return text[: swap.start()] + meanings[0]
    return text


def _meanings(words: list[str], names: dict[int, str]) -> list[str]:
    """Return each way to read the words after "swap" as a name, perhaps with the call."""
    return [
        " ".join(["swap", str(seat), *call])
        for seat, name in names.items()
        for call in ([], ["uno"])
        if (named := _words_in(name)) and words in ([*named, *call], ["with", *named, *call])
    ]


def _checked_names(names: Names) -> dict[int, str]:
    if isinstance(names, str | bytes) or not isinstance(names, Sequence | Mapping):
        raise UnoException(f"names must be a list with one for each seat, not {quoted(names)}")
    by_seat = dict(names) if isinstance(names, Mapping) else dict(enumerate(names))
    for name in by_seat.values():
        if not isinstance(name, str):
            raise UnoException(f"a name is text, and {quoted(name)} is not")
    return by_seat


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,!]+", normalize("NFC", text).casefold())


def _read(text: str, reader: Reader) -> Move | None:
    move = _look_up(squash(text), reader.strict, reader)
    if move is None and not _NEGATIVE_SEAT.search(text.casefold()):
        move = _read_loosely(loosen(text.replace(",", " ")), reader)
    if move is None or move.card is None or kind_of(move.card) not in reader.own_kinds:
        _refuse_a_lone_p(text, move, reader)
    return move


def _read_loosely(text: str, reader: Reader) -> Move | None:
    if text in SHORT_MOVES and text not in reader.loose:
        return Move(kind=SHORT_MOVES[text])
    if move := _look_up(text, reader.loose, reader):
        return move
    rest = _IN_FRONT.sub("", text, count=1)
    move = _look_up(rest, reader.loose, reader)
    if move is None or move.kind != "play":
        return None
    return replace(move, uno=True) if "uno" in text.removesuffix(rest) else move


def _look_up(text: str, spellings: Spellings, reader: Reader) -> Move | None:
    if text in PLAIN_MOVES:
        return Move(kind=text)
    if text in COLOR_SPELLINGS:
        return Move(kind="color", color=COLOR_SPELLINGS[text])

    ending = MOVE_ENDING.search(text)
    assert ending, "the ending may be empty, so there always is one"
    name, color = spellings.get(text[: ending.start()], ("", None))
    card = reader.known.get((name, color)) or reader.known.get((name, None))
    if card is None:
        return None
    target = int(ending["target"]) if ending["target"] else None
    return Move(kind="play", card=card, color=color, target=target, uno=bool(ending["uno"]))


def _refuse_a_lone_p(text: str, as_a_wild: Move | None, reader: Reader) -> None:
    """Some programs take "p 4 red" for "play the red 4", and "P4 red" is a Wild Draw Four."""
    found = _LONE_P.match(in_words(text).casefold())
    as_a_number = found and _look_up(loosen(found["rest"]), reader.loose, reader)
    if as_a_number and as_a_wild:
        raise NotationError(
            f"{quoted(text)} could mean {as_a_number} or {as_a_wild}: write the one that you mean"
        )
    if as_a_number:
        raise NotationError(f"cannot read {quoted(text)} as a move: write {as_a_number}")
