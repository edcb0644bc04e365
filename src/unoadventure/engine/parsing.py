"""Reading cards and moves as people type them. The words themselves are in spelling.py."""

from unoadventure import Card
from unoadventure._common.checks import quoted
from unoadventure.engine.catalog import Catalog
from unoadventure.engine.errors import NotationError
from unoadventure.engine.moves import Move
from unoadventure.engine.notation.words import COLOR_SPELLINGS, MOVE_ENDING, PLAIN_MOVES, squash
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules


def parse_card(text: str, rules: Rules = CLASSIC) -> Card:
    """Read a card, such as `R5`, `green skip` or `+4`. `rules` brings your own cards."""
    return checked_rules(rules)._catalog.read_card(text)


def parse_move(text: str, rules: Rules = CLASSIC) -> Move:
    """Read a move, such as `R5 uno`, `wild green` or `draw`, whether or not it is legal.

    A wild without a colour is read too, so that a prompt can go on to ask for one.
    """
    catalog = checked_rules(rules)._catalog
    move = _read_move(squash(text), catalog) if isinstance(text, str) else None
    if move is None:
        raise NotationError(
            f"cannot read {quoted(text)} as a move: name a card with its colour, as in 'green skip'"
            f" or 'wild red', or write one of {', '.join(PLAIN_MOVES)}"
        )
    return move


def _read_move(text: str, catalog: Catalog) -> Move | None:
    if text in PLAIN_MOVES:
        return Move(kind=text)
    if text in COLOR_SPELLINGS:
        return Move(kind="color", color=COLOR_SPELLINGS[text])

    ending = MOVE_ENDING.search(text)
    assert ending, "the ending may be empty, so there always is one"
    reading = catalog.spellings.get(text[: ending.start()])
    if reading is None:
        return None
    value, color = reading
    card = catalog.cards.get((value, color)) or catalog.cards.get((value, None))
    if card is None:
        return None
    target = int(ending["target"]) if ending["target"] else None
    return Move(kind="play", card=card, color=color, target=target, uno=bool(ending["uno"]))
