"""The two ways to set up a round: a deal, and a position."""

from collections.abc import Iterable
from itertools import chain

from unoadventure import ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import format_card
from unoadventure.engine.cards.reading import Cards
from unoadventure.engine.catalog import Face, census_of
from unoadventure.engine.round import departures
from unoadventure.engine.round.journal import Journal
from unoadventure.engine.round.shuffling import shuffle
from unoadventure.engine.round.state import Exit, State
from unoadventure.engine.round.turn_order import TurnOrder, turn_order
from unoadventure.engine.rules import Rules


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
    order = _seating(numbers_used, rules, 1)
    for seat in absent:
        order = order.without(seat)
    first = checks.seat_number(first, numbers_used, "first")
    if cards is None:
        deck, census = list(rules._faces), rules._census
        key = shuffle(deck, key)
    else:
        deck = rules._catalog.faces(cards)
        census = census_of(deck)
    players = len(order.seats)
    check_enough_cards(len(deck), players, rules)

    dealt = players * rules.hand_size
    hands: list[list[Face]] = [[] for _ in range(numbers_used)]
    for place, seat in enumerate((first, *order.others[first])):
        hands[seat] = deck[place:dealt:players]
    state = State(rules, census, hands, deck[: dealt - 1 : -1], [], Journal([]), key, order, first)
    if absent:
        state.exits = tuple(Exit(seat, "leave", 0) for seat in absent)
    return state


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
    color: ColorEnum | None,
    turn: int,
    direction: int,
    rules: Rules,
    key: int,
) -> State:
    catalog = rules._catalog
    held = catalog.hands(hands)
    discards, to_draw = catalog.faces(discard_pile), catalog.faces(draw_pile)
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
    state = State(rules, census, held, to_draw[::-1], discards, Journal([]), key, order, turn)
    state.set_color(_color_in_force(discards[-1], color))
    for seat in order.seats:
        if departures.is_at_the_limit(state, seat):
            raise UnoException(
                f"seat {seat} holds {len(held[seat])} cards, so a hand_limit of"
                f" {rules.hand_limit} would have knocked it out"
            )
    return state


def _seating(players: int, rules: Rules, direction: int) -> TurnOrder:
    if rules.teams and players % rules.teams:
        raise UnoException(f"{players} seats cannot be divided evenly into {rules.teams} teams")
    return turn_order(tuple(range(players)), players, direction)


def _color_in_force(top: Face, color: ColorEnum | None) -> ColorEnum | None:
    if color is None:
        return top.color
    if not isinstance(color, ColorEnum):
        raise UnoException(f"color must be a ColorEnum or None, not {quoted(color)}")
    if top.color not in (None, color):
        raise UnoException(f"{color} cannot be in force while {format_card(top.card)} is on top")
    return color
