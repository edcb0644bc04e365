"""From one seat's view to a whole state: the hidden cards are filled in."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import format_cards
from unoadventure.engine.cards.reading import Cards
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.round import legal_moves, penalties
from unoadventure.engine.round.shuffling import KEY_BITS, shuffle
from unoadventure.engine.round.state import State
from unoadventure.engine.view import View


def guess(view: View, rng: random.Random, hands: Iterable[Cards] | None) -> State:
    """Fill in what the view hides, with the given hands or at random."""
    if not isinstance(view, View):
        raise UnoException(f"from_view needs a View, not {quoted(view)}")
    if view._decision_on_turn is None:
        raise UnoException("from_view needs the view of an unfinished game, and this round is over")
    checks.rng(rng)

    held: list[list[Face]]
    if hands is None:
        held, hidden = [[] for _ in view.hand_sizes], view._unseen_faces()
        held[view.seat] = view._hand.copy()
    else:
        held, hidden = _guessed_hands(view, hands)
    key = shuffle(hidden, rng.getrandbits(KEY_BITS))
    for hand, size in zip(held, view.hand_sizes, strict=True):
        hand.extend(hidden.pop() for _ in range(size - len(hand)))

    state = _state_with(view, held, hidden, key)
    if state.decision == "drawn_card" and view.seat != view.turn:
        unseen = [hidden, *(held[seat] for seat in view.others)]
        _find_a_drawn_card(state, unseen if hands is None else [held[view.turn]])
    if state.challenge is not None:
        # Any cards after these were drawn later, for a catch or from the host.
        hand = held[state.challenge.accused][: state.challenge.cards_held]
        state.wild_was_lawful = penalties.is_lawful(hand, state.challenge.color_before)
    return state


def _state_with(view: View, hands: list[list[Face]], draw_pile: list[Face], key: int) -> State:
    state = State(
        rules=view.rules,
        census=view._census,
        hands=hands,
        draw_pile=draw_pile,
        discards=view._discard_faces(),
        history=view._history.copy(view._event_count),
        shuffle_key=key,
        order=view._order,
        turn=view.turn,
        exits=view._exits,
        decision=view._decision_on_turn,
        pending_draw=view.pending_draw,
        challenge=view.open_challenge,
        last_player=view.last_player,
        interruptions_open=view._interruptions_open,
        uno_forgotten=view._uno_forgotten,
    )
    state.set_color(view.color)
    if not view.legal_moves and legal_moves.moves_off_turn(state, view.seat):
        state.declined = (view.seat,)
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


def _find_a_drawn_card(state: State, sources: list[list[Face]]) -> None:
    """Another seat pauses over a drawn card, so its last card has to be one that it may play.

    If the sources have no such card, that seat can only pass.
    """
    hand = state.hands[state.turn]
    for source, place in [(hand, -1), *((pile, n) for pile in sources for n in range(len(pile)))]:
        hand[-1], source[place] = source[place], hand[-1]
        if legal_moves.plays_of(state, hand[-1]):
            return
        hand[-1], source[place] = source[place], hand[-1]
