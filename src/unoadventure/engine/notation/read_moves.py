"""From text to a move, as people type it."""

import re
from dataclasses import replace

from unoadventure import Card
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import kind_of
from unoadventure.engine.errors import NotationError
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.read_cards import Reader
from unoadventure.engine.notation.spellings import (
    COLOR_SPELLINGS,
    MOVE_ENDING,
    PLAIN_MOVES,
    SHORT_MOVES,
    Spellings,
    in_words,
    loosen,
    squash,
)
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules, deck_of

_IN_FRONT = re.compile(r"(?:(?:play|uno[!,]*)\s*){0,2}")
_LONE_P = re.compile(rf"\s*{_IN_FRONT.pattern}p\s+(?P<rest>[0-9].*)", re.DOTALL)
_NEGATIVE_SEAT = re.compile(r"swap\s+-[0-9]")


def parse_card(text: str, rules: Rules = CLASSIC) -> Card:
    """Read a card, such as `R5`, `green skip` or `+4`. `rules` brings your own cards."""
    return deck_of(checked_rules(rules)).catalog.reader.card(text)


def parse_move(text: str, rules: Rules = CLASSIC) -> Move:
    """Read a move, such as `R5 uno`, `wild green` or `draw`, whether or not it is legal.

    A wild without a colour is read too, so that a prompt can go on to ask for one.
    """
    reader = deck_of(checked_rules(rules)).catalog.reader
    move = _read(text, reader) if isinstance(text, str) else None
    if move is None:
        raise NotationError(
            f"cannot read {quoted(text)} as a move: name a card with its colour, as in 'green skip'"
            f" or 'wild red', or write one of {', '.join(PLAIN_MOVES)}"
        )
    return move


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
