"""How a round starts: from a deal and its first card, or from a position."""

from collections.abc import Iterable
from itertools import chain

from unoadventure import ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import format_card
from unoadventure.engine.cards.reader import Cards
from unoadventure.engine.cards.spellings import as_color
from unoadventure.engine.cards.standard import PORT_CARDS
from unoadventure.engine.catalog import Face, census_of
from unoadventure.engine.round import ending, penalties
from unoadventure.engine.round.shuffling import shuffle
from unoadventure.engine.round.state import Exit, Journal, State, TurnOrder, turn_order
from unoadventure.engine.rules import Rules, deck_of


def deal(
    numbers_used: int,
    rules: Rules,
    key: int,
    cards: Cards | None,
    first: int,
    absent: tuple[int, ...] = (),
) -> State:
    """Deal one card at a time from seat `first`. The discard pile is still empty.

    `absent` has the seats that left a match in an earlier round, the earliest first.
    """
    deck, order = deck_of(rules), _seating(numbers_used, rules, 1)
    first = checks.seat_number(first, numbers_used, "first")
    if cards is None:
        pile, census = list(deck.faces), deck.census
        key = shuffle(pile, key)
    else:
        pile = deck.catalog.faces(cards)
        census = census_of(pile)
    exits: tuple[Exit, ...] = ()
    for seat in absent:
        order, exits = order.without(seat), (*exits, Exit(seat, "leave", 0))
    players = len(order.seats)
    check_enough_cards(len(pile), players, rules)

    dealt = players * rules.hand_size
    hands: list[list[Face]] = [[] for _ in range(numbers_used)]
    for place, seat in enumerate((first, *order.others[first])):
        hands[seat] = pile[place:dealt:players]
    draw_pile = pile[: dealt - 1 : -1]
    return State(rules, deck, census, hands, draw_pile, [], Journal([]), key, order, first, exits)


def check_enough_cards(cards: int, players: int, rules: Rules) -> None:
    needed = players * rules.hand_size + (0 if rules.opening == "yellow_zero" else 1)
    if cards < needed:
        raise UnoException(
            f"the deck is too small to deal: {players} players with {quoted(rules.hand_size)} cards"
            f" each need {quoted(needed)} cards, and it has {cards}"
        )


def position(
    hands: Iterable[Cards],
    discard_pile: Cards,
    draw_pile: Cards,
    color: ColorEnum | str | None,
    turn: int,
    direction: int,
    rules: Rules,
    key: int,
) -> State:
    deck = deck_of(rules)
    held = deck.catalog.hands(hands)
    discards, to_draw = deck.catalog.faces(discard_pile), deck.catalog.faces(draw_pile)[::-1]
    turn = checks.seat_number(turn, checks.player_count(len(held)), "turn")
    checks.card_count(sum(map(len, (discards, to_draw, *held))))
    if not all(held):
        raise UnoException(f"seat {held.index([])} has no cards, so the round would be over")
    if not discards:
        raise UnoException("the discard pile is empty: it needs a top card")
    if checks.integer("direction", direction) not in (1, -1):
        raise UnoException(f"direction must be 1 or -1, not {quoted(direction)}")

    census = census_of(chain(discards, to_draw, *held))
    order = _seating(len(held), rules, int(direction))
    state = State(rules, deck, census, held, to_draw, discards, Journal([]), key, order, turn)
    state.set_color(_color_in_force(discards[-1], color))
    for seat in order.seats:
        if ending.is_at_the_limit(state, seat):
            raise UnoException(
                f"seat {seat} holds {len(held[seat])} cards, so a hand_limit of"
                f" {rules.hand_limit} would have knocked it out"
            )
    return state


def _seating(players: int, rules: Rules, direction: int) -> TurnOrder:
    if rules.teams and players % rules.teams:
        raise UnoException(f"{players} seats cannot be divided evenly into {rules.teams} teams")
    return turn_order(tuple(range(players)), players, direction)


def _color_in_force(top: Face, color: ColorEnum | str | None) -> ColorEnum | None:
    if color is None:
        return top.color
    color = as_color(color)
    if top.color not in (None, color):
        raise UnoException(f"{color} cannot be in force while {format_card(top.card)} is on top")
    return color


def open_round(state: State) -> None:
    """Start the discard pile of a round that has just been dealt."""
    opening, pile = state.rules.opening, state.draw_pile
    if extra := extra_cards(state.rules):
        state.census = census_of(chain(extra, pile, *state.hands))
        _put_down(state, *extra)
    elif opening == "act" and not _only_drawing_wilds(pile):
        while (face := _turn_up(state)).is_drawing_wild:
            pile.insert(0, face)
        _put_down(state, face)
        _act(state, face)
    else:
        _put_down(state, _turn_up(state))
        if opening == "number" and any(face.kind.is_number for face in pile):
            while not state.discards[-1].kind.is_number:
                _put_down(state, _turn_up(state))


def extra_cards(rules: Rules) -> list[Face]:
    """Under "yellow_zero" the first card does not come from the deck."""
    if rules.opening != "yellow_zero":
        return []
    return [deck_of(rules).catalog.face(PORT_CARDS["0", ColorEnum.ColorYellow])]


def _only_drawing_wilds(pile: list[Face]) -> bool:
    return pile[-1].is_drawing_wild and all(face.is_drawing_wild for face in pile)


def _turn_up(state: State) -> Face:
    face = state.draw_pile.pop()
    state.events_since_copy.append(face.turn_up_event)
    return face


def _put_down(state: State, face: Face) -> None:
    state.discards.append(face)
    state.set_color(face.color)


def _act(state: State, face: Face) -> None:
    """Nobody played this card, so it starts no stack, swap or jump-in."""
    if face.color is None:
        state.decision = "color"
    elif face.draws:
        state.pending_draw = face.draws
        penalties.accept(state)
    elif face.kind.skips:
        state.skip_turn()
    elif face.kind.reverses:
        state.turn_direction(None)
        state.end_turn()
