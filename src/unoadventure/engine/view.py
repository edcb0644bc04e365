"""What one seat may know."""

from unoadventure import Card, ColorEnum
from unoadventure.engine.cards.facts import format_card, format_cards
from unoadventure.engine.catalog import Face, cards_of
from unoadventure.engine.events import Event
from unoadventure.engine.moves import Move
from unoadventure.engine.round import legality
from unoadventure.engine.round.state import State
from unoadventure.engine.rules import Rules


class View:
    """A read-only picture of a game from one seat. Later moves do not change it.

    It holds no hidden card, even privately: `unseen` is worked out from what is in sight.
    A view is made for every decision, so the costly fields are computed only when read.
    """

    __slots__ = (
        "_census",
        "_challenge",
        "_color",
        "_decision",
        "_direction",
        "_discard_count",
        "_discards",
        "_draw_pile_size",
        "_event_count",
        "_events",
        "_hand",
        "_hand_sizes",
        "_last_player",
        "_legal_moves",
        "_pending_draw",
        "_rules",
        "_seat",
        "_turn",
    )

    def __init__(self, state: State, seat: int) -> None:
        if seat == state.turn:
            self._legal_moves = state.legal_moves
            self._decision = state.decision
        else:
            self._legal_moves = legality.moves_off_turn(state, seat)
            self._decision = "interrupt" if self._legal_moves else None
        self._seat = seat
        self._hand = state.hands[seat].copy()
        self._hand_sizes = []
        for hand in state.hands:  # Twice as quick here as map or a comprehension.
            self._hand_sizes.append(len(hand))
        self._draw_pile_size = len(state.draw_pile)
        self._discards = state.discards
        self._discard_count = len(state.discards)
        self._events = state.events
        self._event_count = len(state.events)
        self._rules = state.rules
        self._census = state.census
        self._turn = state.turn
        self._direction = state.direction
        self._color = state.color
        self._pending_draw = state.pending_draw
        # Public knowledge that only `Game.from_view` needs.
        self._last_player = state.last_player
        self._challenge = state.challenge

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def decision(self) -> str | None:
        """What is asked: "turn", "drawn_card", "penalty", "color", "interrupt" or `None`."""
        return self._decision

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What this seat may do."""
        return self._legal_moves

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, in the order they came."""
        return cards_of(self._hand)

    @property
    def drawn_card(self) -> Card | None:
        """The card just drawn, while it may be played."""
        return self._hand[-1].card if self._decision == "drawn_card" else None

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
        return self._direction

    @property
    def pending_draw(self) -> int:
        """The penalty that the seat on turn faces."""
        return self._pending_draw

    @property
    def discard_pile(self) -> tuple[Card, ...]:
        """The discards, with the top card last."""
        return cards_of(self._discard_faces())

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened in the open, oldest first."""
        return tuple(self._events[: self._event_count])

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

    def _fields(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in vars(View) if not name.startswith("_"))

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}: hand {format_cards(self.hand)},"
            f" top {format_card(self.top)}, hand sizes {list(self.hand_sizes)},"
            f" decision {self.decision}>"
        )
