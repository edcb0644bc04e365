"""What a person may type beyond the engine's notation: a value alone, and several cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from unoadventure import Card, ColorEnum, UnoException
from unoadventure._common.checks import quoted
from unoadventure._common.text import color_name, listed
from unoadventure.engine import Game, Move, NotationError, View, format_card, is_wild, parse_move

COLORS = "red, green, yellow or blue"


def read_line(text: str, game: Game, seat: int, names: Sequence[str]) -> list[Move]:
    """Read one move, or several cards to be laid in one turn. Those are sure to be legal."""
    view = game.view(seat)
    rest, has_a_call = without_the_call(text.replace(",", " "))
    cards = _split_into_cards(rest, view)
    first = _card_in(cards[0], view) if len(cards) > 1 else None
    # What follows a card that needs a target is a player, even if it looks like a card.
    if first is None or view.rules.kind_of(first).needs_target or _readings(text, view):
        return [read_move(text, view, names)]
    if view.rules.multi_play == "off":
        raise UnoException("Under these rules you play one card at a time. For more, type 'help'.")
    return _tried_run(cards, has_a_call, game.copy(), seat)


def read_move(text: str, view: View, names: Sequence[str] = ()) -> Move:
    readings = _readings(text, view, names)
    if len(readings) == 1:
        return readings[0]
    if readings:
        return _only_one_meant(readings, view)
    raise UnoException(f"cannot read {quoted(text)}: {_advice(view)}. For more, type 'help'.")


def read_target(text: str, card: Card, view: View, names: Sequence[str]) -> int:
    """Read whom the card names: a name or a number, or the whole move again."""
    for line in (text, f"{format_card(card)} {text}", f"{format_card(card)} swap {text}"):
        if (move := _parsed(line, view, names)) and move.target is not None:
            return move.target
    raise UnoException(f"{quoted(text)} is not a player to choose")


def is_a_call(text: str) -> bool:
    return text.lower().rstrip("!, ") == "uno"


def without_the_call(text: str) -> tuple[str, bool]:
    """Take out an UNO call that comes with other words, and tell whether there was one."""
    words = text.split()
    rest = [word for word in words if not is_a_call(word)] or words
    return " ".join(rest), rest != words


def choices(options: Iterable[object]) -> str:
    """Return "'R7', 'G7' or 'draw'"."""
    return listed([f"'{option}'" for option in dict.fromkeys(options)], "or")


def _readings(text: str, view: View, names: Sequence[str] = ()) -> list[Move]:
    """Return the move or, for a value alone such as "7" or "skip", its play in each colour."""
    if move := _parsed(text, view, names):
        return [move]
    moves = [_parsed(f"{color_name(color)} {text}", view, names) for color in ColorEnum]
    return [move for move in moves if move and move.card is not None and not is_wild(move.card)]


def _parsed(text: str, view: View, names: Sequence[str]) -> Move | None:
    """Return `None` for what is no move, unless the engine can say what to write instead."""
    to_choose = {seat: name if seat in view.others else "" for seat, name in enumerate(names)}
    legal = view.legal_moves if names else ()  # Parts of a line come without names, or advice.
    try:
        return parse_move(text, view.rules, names=to_choose, first_letters=True, legal_moves=legal)
    except NotationError as error:
        if error.advice is not None:
            raise
        return None


def _only_one_meant(readings: Sequence[Move], view: View) -> Move:
    meant = [move for move in readings if move.card in view.playable_cards]
    if len(meant) > 1:
        raise UnoException(f"Which one? Type {choices(meant)}.")
    # A card that is held but cannot be played is left for the engine to explain.
    for move in (*meant, *readings):
        if move.card in view.hand:
            return move
    raise UnoException(f"You hold no such card: {_advice(view)}.")


def _split_into_cards(text: str, view: View) -> list[str]:
    """Return ["red 5", "G5"] for "red 5 and G5", or nothing if a word is no part of a card."""
    words = [word for word in text.split() if word.lower() != "and"]
    cards: list[str] = []
    while words and len(cards) <= len(view.hand):  # One card too many is enough to refuse.
        length = 2 if _card_in(" ".join(words[:2]), view) else 1
        if not _card_in(card := " ".join(words[:length]), view):
            return []
        cards.append(card)
        del words[:length]
    return cards


def _card_in(text: str, view: View) -> Card | None:
    """Return the card that the whole text plays. For a value alone, it may have any colour."""
    try:
        return next((move.card for move in _readings(text, view)), None)
    except NotationError:
        return None


def _tried_run(cards: Sequence[str], has_a_call: bool, trial: Game, seat: int) -> list[Move]:
    """Lay the cards in a copy of the game. A call goes with the card that leaves one."""
    moves: list[Move] = []
    for card in cards:
        view = trial.view(seat)
        if moves and len(meant := _followers(card, view)) != 1:
            cause = f"you cannot lay {quoted(card)} after {moves[-1]}"
            if meant:
                cause = f"after {moves[-1]}, {quoted(card)} could be {choices(meant)}"
            raise UnoException(f"Nothing was laid: {cause}.")
        moves.append(replace(read_move(card, view), uno=has_a_call and len(view.hand) == 2))
        trial.apply(moves[-1], seat=seat)
    if has_a_call and not any(move.uno for move in moves):
        raise UnoException("Nothing was laid: you would hold too many cards to call UNO.")
    return moves


def _followers(card: str, view: View) -> list[Move]:
    """Return the readings of the card that would go on with a run."""
    playable = view.playable_cards if view.decision == "another" else ()
    return [move for move in _readings(card, view) if move.card in playable]


def _advice(view: View) -> str:
    """Name what can be typed now, but of the cards only the first few."""
    if view.decision == "color":
        return f"type {COLORS}"
    cards = map(format_card, view.playable_cards[:3])
    others = [move for move in view.legal_moves if move.card is None]
    return f"you can type {choices([*cards, *others])}"
