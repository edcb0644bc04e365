"""What one seat may know, and a whole state guessed from that."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

from unoadventure import Card, ColorEnum, UnoException
from unoadventure.engine.cards.facts import format_card, format_cards
from unoadventure.engine.cards.reader import Cards
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import ending, legal_moves, penalties
from unoadventure.engine.round.shuffling import KEY_BITS, shuffle
from unoadventure.engine.round.state import OpenChallenge, Outcome, State
from unoadventure.engine.rules import Rules, deck_of
from unoadventure.engine.svg import Scene


class View:
    """A read-only picture of a game from one seat. Later moves do not change it.

    It holds no hidden card, even privately: `unseen` is worked out from what is in sight.
    A view is made for every decision, so the costly fields are computed only when read.
    """

    def __init__(self, state: State, seat: int | None) -> None:
        self._seat = seat
        if seat is None:
            self._hand: list[Face] = []
            self._legal_moves: tuple[Move, ...] = ()
        else:
            self._hand = state.hands[seat].copy()
            self._legal_moves = (
                state.legal_moves if seat == state.turn else legal_moves.off_turn(state, seat)
            )
        self._hand_sizes: list[int] = []
        for hand in state.hands:  # For so few, a loop is faster than `map` or a comprehension.
            self._hand_sizes.append(len(hand))
        self._draw_pile_size = len(state.draw_pile)
        self._discards = state.discards
        self._discard_count = len(state.discards)
        self._history = state.history
        self._event_count = len(state.events_since_copy)
        self._rules = state.rules
        self._census = state.census
        self._order = state.order
        self._turn = state.turn
        self._decision_on_turn = state.decision
        self._color = state.color
        self._last_player = state.last_player
        self._pending_draw = state.pending_draw
        self._challenge = state.challenge
        self._outcome = state.outcome
        # The seat knows these too, but only `Game.from_view` needs them.
        self._called_early = seat in state.early_callers
        self._exits = state.exits
        self._penalty_card = state.penalty_card
        self._interruptions_open = state.interruptions_open
        self._uno_forgotten = state.uno_forgotten
        self._forgetful_seat = state.forgetful_seat

    @property
    def seat(self) -> int | Any:  # `Any` spares every bot a check for `None`.
        """Whose view this is. A spectator's has `None`, with no hand and no move."""
        return self._seat

    @property
    def decision(self) -> str | None:
        """What is asked: "turn", "drawn_card", "another", "penalty", "color" or "interrupt".

        With nothing to decide it is `None`.
        """
        if self._seat == self._turn:
            return "color" if self._decision_on_turn == "roulette" else self._decision_on_turn
        return "interrupt" if self._legal_moves else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What this seat may do."""
        return self._legal_moves

    @property
    def playable_cards(self) -> tuple[Card, ...]:
        """The cards that those moves play, each once."""
        return tuple(dict.fromkeys(move.card for move in self._legal_moves if move.card))

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, in the order they came."""
        return cards_of(self._hand)

    @property
    def drawn_card(self) -> Card | None:
        """The card just drawn, while it may be played."""
        return self._hand[-1].card if self.decision == "drawn_card" else None

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(self._hand_sizes)

    @property
    def draw_pile_size(self) -> int:
        """How many cards the draw pile holds."""
        return self._draw_pile_size

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The other hands and the draw pile together, sorted by colour and value."""
        return cards_of(self._unseen_faces())

    @property
    def turn(self) -> int:
        """The seat on turn."""
        return self._turn

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats in play, in rising order."""
        return self._order.seats

    @property
    def others(self) -> tuple[int, ...]:
        """The other seats in play, in the direction of play from this one."""
        order = self._order
        return order.seats[:: order.direction] if self._seat is None else order.others[self._seat]

    @property
    def partners(self) -> tuple[int, ...]:
        """The other seats of this seat's team, in play or not, in rising order."""
        if self._seat is None:
            return ()
        team = ending.teammates(self._seat, len(self._hand_sizes), self._rules)
        return tuple(seat for seat in team if seat != self._seat)

    @property
    def last_player(self) -> int | None:
        """The seat that played the top card, or `None` if nobody did."""
        return self._last_player

    @property
    def top(self) -> Card:
        """The top card of the discard pile."""
        return self._discards[self._discard_count - 1].card

    @property
    def color(self) -> ColorEnum | None:
        """The colour in force, or `None` while a wild lies on top without one."""
        return self._color

    @property
    def direction(self) -> int:
        """1 while play goes up the seat numbers, -1 while it goes down."""
        return self._order.direction

    @property
    def pending_draw(self) -> int:
        """The penalty that the seat on turn faces."""
        return self._pending_draw

    @property
    def pending_roulette(self) -> bool:
        """Whether the seat on turn must name a colour for a roulette, and draw until it comes."""
        return self._decision_on_turn == "roulette"

    @property
    def open_challenge(self) -> OpenChallenge | None:
        """The wild that the seat on turn may challenge, if there is one."""
        return self._challenge

    @property
    def discard_pile(self) -> tuple[Card, ...]:
        """The discards, with the top card last."""
        return cards_of(self._discard_faces())

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, or `None` if it was going on."""
        return self._outcome

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened in the open, oldest first."""
        return self.history_since(0)

    def history_since(self, start: int) -> tuple[Event, ...]:
        """Return `history[start:]`, without the work of making the whole history."""
        return tuple(self._history.since(start, self._event_count))

    def _discard_faces(self) -> list[Face]:
        return self._discards[: self._discard_count]

    def _unseen_faces(self) -> list[Face]:
        counts = self._census.copy()
        for face in self._hand + self._discard_faces():
            counts[face] -= 1
        unseen: list[Face] = []
        for face, count in counts.items():
            unseen += [face] * count
        return unseen

    def _repr_svg_(self) -> str:
        return scene_of(self).to_svg()

    def _fields(self) -> tuple[object, ...]:
        names = [name for name, member in vars(View).items() if isinstance(member, property)]
        return tuple(getattr(self, name) for name in names)

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        whose = (
            "a spectator:"
            if self.seat is None
            else f"seat {self.seat}: hand {format_cards(self.hand)},"
        )
        return (
            f"<View of {whose}"
            f" top {format_card(self.top)}, hand sizes {list(self.hand_sizes)},"
            f" decision {self.decision}>"
        )


def scene_of(view: View) -> Scene:
    return Scene(
        top=view.top,
        color=view.color,
        direction=view.direction,
        pending_draw=view.pending_draw,
        draw_pile_size=view.draw_pile_size,
        turn=view.turn if view.outcome is None else None,
        hand_sizes=view.hand_sizes,
        exits={exit.seat: exit.how for exit in view._exits},
        hands={view.seat: view.hand},
        playable={(view.seat, move.card) for move in view.legal_moves},
        winners=() if view.outcome is None else view.outcome.winners,
    )


def guess(view: View, rng: random.Random, hands: Iterable[Cards] | None) -> State:
    """Fill in what the view hides, with the given hands or at random."""
    if view.outcome is not None:
        raise UnoException("from_view needs the view of an unfinished game, and this round is over")

    held: list[list[Face]]
    if hands is None:
        held, hidden = [[] for _ in view.hand_sizes], view._unseen_faces()
    else:
        held, hidden = _guessed_hands(view, hands)
    if view.seat is not None:
        held[view.seat] = view._hand.copy()
    key = shuffle(hidden, rng.getrandbits(KEY_BITS))
    for hand, size in zip(held, view.hand_sizes, strict=True):
        hand.extend(hidden.pop() for _ in range(size - len(hand)))

    state = _state_with(view, held, hidden, key)
    if state.decision in ("drawn_card", "another") and view.seat != view.turn:
        unseen = [hidden, *(held[seat] for seat in view.others)]
        _give_a_reason_to_pause(state, unseen if hands is None else [held[view.turn]])
    if state.challenge is not None:
        # Any cards after these were drawn later, for a catch or from the host.
        hand = held[state.challenge.accused][: state.challenge.cards_held]
        state.wild_was_lawful = penalties.is_lawful(hand, state.challenge.color_before)
    return state


def state_behind(view: View) -> State:
    """Return a state that the view's seat cannot tell from the real one, though it may be over."""
    hidden = view._unseen_faces()
    hands = [
        view._hand.copy() if seat == view.seat else [hidden.pop() for _ in range(size)]
        for seat, size in enumerate(view.hand_sizes)
    ]
    return _state_with(view, hands, hidden, key=0)


def _state_with(view: View, hands: list[list[Face]], draw_pile: list[Face], key: int) -> State:
    state = State(
        rules=view.rules,
        deck=deck_of(view.rules),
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
        penalty_card=view._penalty_card,
        challenge=view.open_challenge,
        last_player=view.last_player,
        interruptions_open=view._interruptions_open,
        uno_forgotten=view._uno_forgotten,
        forgetful_seat=view._forgetful_seat,
        early_callers=(view.seat,) if view._called_early else (),
    )
    state.set_color(view.color)
    if view.seat is not None and not view.legal_moves and legal_moves.off_turn(state, view.seat):
        state.declined = (view.seat,)
    return state


def _guessed_hands(view: View, hands: Iterable[Cards]) -> tuple[list[list[Face]], list[Face]]:
    """Return the hands, checked against the view, and the cards left over for the draw pile."""
    held = deck_of(view.rules).catalog.hands(hands)
    sizes = tuple(map(len, held))
    if sizes != view.hand_sizes:
        raise UnoException(f"the hands have {sizes} cards, but the view shows {view.hand_sizes}")
    if view.seat is not None and Counter(held[view.seat]) != Counter(view._hand):
        raise UnoException(f"seat {view.seat}'s hand must be the one in its view")

    available, guessed = Counter(view._unseen_faces() + view._hand), Counter(chain(*held))
    if extra := guessed - available:
        raise UnoException(f"{format_cards(cards_of(extra))} is not among the unseen cards")
    return held, list((available - guessed).elements())


def _give_a_reason_to_pause(state: State, sources: list[list[Face]]) -> None:
    """Another seat pauses over a drawn card or another of a number, so it holds one to play.

    If the sources have no such card, that seat can only pass.
    """
    hand = state.hands[state.turn]
    for source, place in [(hand, -1), *((pile, n) for pile in sources for n in range(len(pile)))]:
        hand[-1], source[place] = source[place], hand[-1]
        legal_moves.refresh(state)
        if any(move.kind == "play" for move in state.legal_moves):
            return
        hand[-1], source[place] = source[place], hand[-1]
