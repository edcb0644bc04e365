"""From text to a move, as people type it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import eq
from unicodedata import normalize

from unoadventure import Card
from unoadventure._common.checks import quoted
from unoadventure._common.text import printable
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
from unoadventure.engine.errors import NotationError, near_miss
from unoadventure.engine.moves import Move
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules, deck_of

_IN_FRONT = re.compile(r"(?:(?:play|uno[!,]*)\s*){0,2}")
_LONE_P = re.compile(rf"\s*{_IN_FRONT.pattern}p\s+(?P<rest>[0-9].*)", re.DOTALL)
_NEGATIVE_SEAT = re.compile(r"swap\s+-[0-9]")
_SEAT_WORD = re.compile("swap|target", re.IGNORECASE)
_OTHER_SEAT_WORDS = re.compile(r"swap\s*with|target(?=[\s_-]*[0-9]+\W*(uno\W*)?$)", re.IGNORECASE)

# The players' names, by seat.
Names = Sequence[str] | Mapping[int, str]


def parse_card(text: str, rules: Rules = CLASSIC) -> Card:
    """Read a card, such as `R5`, `green skip` or `+4`. `rules` brings your own cards."""
    return deck_of(checked_rules(rules)).catalog.reader.card(text)


def parse_move(
    text: str, rules: Rules = CLASSIC, *, names: Names | None = None, first_letters: bool = False
) -> Move:
    """Read a move, such as `R5 uno`, `wild green` or `draw`, whether or not it is legal.

    A wild without a colour is read too, so that a prompt can go on to ask for one. With the
    players' `names`, by seat, `R7 swap Bob` is read as well, and with `first_letters` `R7 swap b`.
    """
    reader = deck_of(checked_rules(rules)).catalog.reader
    by_seat = dict(names) if isinstance(names, Mapping) else dict(enumerate(names or ()))
    numbered = _with_a_number_for_the_name(text, by_seat, first_letters)
    for attempt in (numbered, text, _OTHER_SEAT_WORDS.sub("swap", text)):
        if attempt is not None and (move := _read(attempt, reader)):
            return move
    for before, after in _cuts_at_a_seat_word(text):
        if (move := _read(before, reader)) and move.card is not None:
            ways = _ways_to_name(by_seat, by_seat) or "a seat's number"
            raise near_miss(f"cannot read {quoted(after.strip())} as a player to choose", ways)
    raise NotationError(
        f"cannot read {quoted(text)} as a move: name a card with its colour, as in 'green skip'"
        f" or 'wild red', or write one of {', '.join(PLAIN_MOVES)}"
    )


def _cuts_at_a_seat_word(text: str) -> list[tuple[str, str]]:
    """Return what is before and after "swap" or "target". A card's name may have the word too."""
    words = islice(_SEAT_WORD.finditer(text), 3)
    return [(text[: word.start()], text[word.end() :]) for word in words]


def _with_a_number_for_the_name(
    text: str, names: dict[int, str], first_letters: bool
) -> str | None:
    """Turn "R7 swap with Bob, uno" into "R7 swap 1 uno"."""
    numbers = {seat: str(seat) for seat in names}  # These come first: moves are written so.
    for before, after in _cuts_at_a_seat_word(text):
        meanings = _meanings(after, numbers, eq) or _meanings(after, names, eq)
        if first_letters and not meanings:
            meanings = _meanings(after, names, str.startswith)
        if len(meanings) > 1:
            ways = _ways_to_name(meanings, names)
            raise near_miss(f"{quoted(after.strip())} fits more than one player", ways)
        for seat, call in meanings.items():
            return f"{before} swap {seat} {call}"
    return None


def _meanings(
    text: str, names: dict[int, str], is_a_match: Callable[[str, str], bool]
) -> dict[int, str]:
    """Return each seat that the text may name, and the call if it then comes with one."""
    words = _words_in(text)
    readings = [(words, "")]
    if words[:1] == ["with"]:
        readings.append((words[1:], ""))
    if words[-1:] == ["uno"]:
        readings += [(rest[:-1], "uno") for rest, _ in readings]
    return {
        seat: call
        for seat, name in names.items()
        for typed, call in readings
        if typed and is_a_match("".join(_words_in(name)), "".join(typed))
    }


def _ways_to_name(seats: Iterable[int], names: dict[int, str]) -> str:
    return " or ".join(f"{seat} for {printable(names[seat])}" for seat in seats if names[seat])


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
        raise near_miss(
            f"{quoted(text)} could mean {as_a_number} or {as_a_wild}", "the one that you mean"
        )
    if as_a_number:
        raise near_miss(f"cannot read {quoted(text)} as a move", str(as_a_number))
