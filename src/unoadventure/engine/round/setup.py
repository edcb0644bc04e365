"""The three ways to set up a round: a deal, a position, and a guess from one seat's view."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from unoadventure import ColorEnum, UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import Cards, format_card, format_cards
from unoadventure.engine.catalog import Face, cards_of, census_of
from unoadventure.engine.round import first_card, penalties
from unoadventure.engine.round.shuffling import KEY_BITS, shuffle
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import Rules
from unoadventure.engine.view import View


def deal(players: int, rules: Rules, key: int, order: Cards | None, first: int) -> State:
    """Deal one card at a time from seat `first`. The discard pile is still empty."""
    players = checks.player_count(players)
    first = checks.seat_number(first, players, "first")
    if order is None:
        deck, census = list(rules._faces), rules._census
        key = shuffle(deck, key)
    else:
        deck = rules._catalog.faces(order)
        census = census_of(deck)
        checks.card_count(len(deck))
    first_card.check_enough_cards(len(deck), players, rules)

    dealt = players * rules.hand_size
    hands = [deck[(seat - first) % players : dealt : players] for seat in range(players)]
    draw_pile = deck[dealt:][::-1]
    return State(rules, census, hands, draw_pile, key, first, [], [])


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
        raise UnoException(f"direction must be 1 or -1, not {direction}")

    census = census_of(chain(discards, to_draw, *held))
    state = State(rules, census, held, to_draw[::-1], key, turn, discards, [])
    state.direction = int(direction)
    state.set_color(_color_in_force(discards[-1], color))
    return state


def _color_in_force(top: Face, color: ColorEnum | None) -> ColorEnum | None:
    if color is None:
        return top.color
    if not isinstance(color, ColorEnum):
        raise UnoException(f"color must be a ColorEnum or None, not {quoted(color)}")
    if top.color not in (None, color):
        raise UnoException(f"{color} cannot be in force while {format_card(top.card)} is on top")
    return color


def guess(view: View, rng: random.Random, hands: Iterable[Cards] | None) -> State:
    """Fill in what the view hides, with the given hands or at random."""
    if not isinstance(view, View) or view.decision is None:
        raise UnoException(
            f"from_view needs the View of a seat with a decision, not {quoted(view)}"
        )
    if not isinstance(rng, random.Random):
        raise UnoException(f"rng must be a random.Random, not {quoted(rng)}")

    held: list[list[Face]]
    if hands is None:
        held, hidden = [[] for _ in view.hand_sizes], view._unseen_faces()
        held[view.seat] = view._hand.copy()
    else:
        held, hidden = _guessed_hands(view, hands)
    key = shuffle(hidden, rng.getrandbits(KEY_BITS))
    for hand, size in zip(held, view.hand_sizes, strict=True):
        hand.extend(hidden.pop() for _ in range(size - len(hand)))

    state = State(
        rules=view.rules,
        census=view._census,
        hands=held,
        draw_pile=hidden,
        shuffle_key=key,
        turn=view.turn,
        discards=view._discard_faces(),
        events=list(view.history),
        direction=view.direction,
        decision=view.decision,
        pending_draw=view.pending_draw,
        challenge=view._challenge,
        last_player=view._last_player,
        uno_forgotten=view.legal_moves[0].kind in ("uno", "catch"),
    )
    state.set_color(view.color)
    if view.decision == "interrupt":  # So the seat on turn has not moved yet.
        state.decision = "penalty" if view.pending_draw else "turn"
    if state.challenge is not None:
        accused, color_before, cards_held = state.challenge
        state.wild_was_lawful = penalties.is_lawful(held[accused][:cards_held], color_before)
    return state


def _guessed_hands(view: View, hands: Iterable[Cards]) -> tuple[list[list[Face]], list[Face]]:
    """Return the hands, checked against the view, and the cards left over for the draw pile."""
    held = view.rules._catalog.hands(hands)
    sizes = tuple(map(len, held))
    if sizes != view.hand_sizes:
        raise UnoException(f"the hands have {sizes} cards, but the view shows {view.hand_sizes}")
    if Counter(held[view.seat]) != Counter(view._hand):
        raise UnoException(f"seat {view.seat}'s hand must be the one in its view")
    held[view.seat] = view._hand.copy()

    available, guessed = Counter(view._unseen_faces() + view._hand), Counter(chain(*held))
    if extra := guessed - available:
        raise UnoException(f"{format_cards(cards_of(extra))} is not among the unseen cards")
    return held, list((available - guessed).elements())
