"""From text to a move, as people type it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from unicodedata import normalize

from unoadventure import Card
from unoadventure._common.checks import quoted
from unoadventure._common.limits import MAX_LINE_LENGTH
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
from unoadventure.engine.rules import CLASSIC, Rules, deck_of

_IN_FRONT = re.compile(r"(?:(?:play|uno[!,]*)\s*){0,2}")
_LONE_P = re.compile(rf"\s*{_IN_FRONT.pattern}p\s+(?P<rest>[0-9].*)", re.DOTALL)
_NEGATIVE_SEAT = re.compile(r"swap\s+-[0-9]")
_SEAT_WORD = re.compile("swap|target|@", re.IGNORECASE)
_CUT = re.compile(rf"{_SEAT_WORD.pattern}|\s+", re.IGNORECASE)  # Where a name may start.
_MOST_CUTS = 16  # More than the longest card's words.
_OTHER_SEAT_WORDS = re.compile(r"swap\s*with|(target|@)(?=[\s_-]*[0-9]+\W*(uno\W*)?$)", re.I)

# The players' names, by seat.
Names = Sequence[str] | Mapping[int, str]


def parse_card(text: str, rules: Rules = CLASSIC) -> Card:
    """Read a card, such as `R5`, `green skip` or `+4`. `rules` brings your own cards."""
    return deck_of(rules).catalog.reader.card(text)


def parse_move(
    text: str,
    rules: Rules = CLASSIC,
    *,
    names: Names | None = None,
    first_letters: bool = False,
    legal_moves: Sequence[Move] = (),
) -> Move:
    """Read a move, such as `R5 uno`, `wild green` or `draw`, whether or not it is legal.

    A wild without a colour is read too, so that a prompt can go on to ask for one. With the
    players' `names`, by seat, `R7 Bob` is read as well, and with `first_letters` `R7 b`. If only
    the card can be read, the error shows one of the `legal_moves` that plays it.
    """
    if len(text) > MAX_LINE_LENGTH:
        raise NotationError(f"a move can have at most {MAX_LINE_LENGTH:,} characters")
    reader = deck_of(rules).catalog.reader
    by_seat = dict(names) if isinstance(names, Mapping) else dict(enumerate(names or ()))
    move = _read(text, reader) or _read(_OTHER_SEAT_WORDS.sub("swap", text), reader)
    if move and (not by_seat or move.target in (None, *by_seat)):
        return move
    starts = list(_plays_in_front(text, reader))
    if move := _with_a_named_player(starts, by_seat, first_letters) or move:
        return move

    for play, rest in starts[:1]:
        ways = [way for way in legal_moves if way.card == play.card]
        example = max(ways, key=lambda way: way.color == play.color, default=None)
        if _SEAT_WORD.search(text) or (play.card and rules.kind_of(play.card).needs_target):
            advice = _ways_to_name(by_seat, by_seat) or "a seat's number"
            advice += f", as in {example}" if example else ""
            raise near_miss(f"cannot read {quoted(rest)} as a player to choose", advice)
        if example:
            raise near_miss(f"cannot read {quoted(text)} as a move", str(example))
    raise NotationError(
        f"cannot read {quoted(text)} as a move: name a card with its colour, as in 'green skip'"
        f" or 'wild red', or write one of {', '.join(PLAIN_MOVES)}"
    )


def _plays_in_front(text: str, reader: Reader) -> Iterator[tuple[Move, str]]:
    """Yield each play that the text starts with, the longest first, and the rest of the text."""
    for cut in reversed(list(islice(_CUT.finditer(text), _MOST_CUTS))):
        play = _read(text[: cut.start()], reader)
        if play and play.card and play.target is None:
            yield play, text[cut.end() :].strip()


def _with_a_named_player(
    starts: list[tuple[Move, str]], names: dict[int, str], first_letters: bool
) -> Move | None:
    numbers = {seat: str(seat) for seat in names}  # These come first: moves are written so.
    for words, may_be_cut_short in ((numbers, False), (names, False), (names, first_letters)):
        moves: dict[int, Move] = {}
        for play, rest in starts:
            for seat, calls in _meanings(rest, words, may_be_cut_short).items():
                moves.setdefault(seat, replace(play, target=seat, uno=play.uno or calls))
            if len(moves) > 1:
                ways = _ways_to_name(moves, names)
                raise near_miss(f"{quoted(rest)} fits more than one player", ways)
        for move in moves.values():
            return move
    return None


def _meanings(text: str, names: dict[int, str], may_be_cut_short: bool) -> dict[int, bool]:
    """Return each seat that the text may name, and whether an UNO call then comes with it."""
    words, is_a_match = _words_in(text), str.startswith if may_be_cut_short else str.__eq__
    readings = [(words, False)]
    if words[:1] == ["with"]:
        readings.append((words[1:], False))
    if words[-1:] == ["uno"]:
        readings += [(rest[:-1], True) for rest, _ in readings]
    return {
        seat: call
        for seat, name in names.items()
        for typed, call in readings
        if typed and is_a_match("".join(_words_in(name)), "".join(typed))
    }


def _ways_to_name(seats: Iterable[int], names: dict[int, str]) -> str:
    return " or ".join(f"{seat} for {printable(names[seat])}" for seat in seats if names[seat])


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,!@]+", normalize("NFC", text).casefold())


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
