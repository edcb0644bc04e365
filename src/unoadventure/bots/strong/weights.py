"""What `strong_bot` weighs. scoring.py measures each feature, and tuned.py has the numbers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Urge:
    """How much better a sort of move is than a number card, and what changes that."""

    always: float
    next_threat: float  # A seat's threat is 1 over its number of cards.
    next_on_uno: float
    own_threat: float
    any_wild_left: float
    wild_share_left: float


@dataclass(frozen=True, slots=True)
class Weights:
    """The worth of each feature of a move. Only the differences between scores matter."""

    # The sort of move.
    skip: Urge
    reverse: Urge
    drawing_card: Urge
    wild: Urge
    drawing_wild: Urge
    draw: Urge
    keep_card: Urge

    # What parting with a coloured card does to the hand.
    last_of_color: float
    last_of_color_with_wild: float
    has_twin: float

    # A play after which the bot moves again: what can it go on with?
    then_color: float
    then_value: float
    then_wild_only: float
    then_stuck: float

    # A play that hands the turn over: can the bot follow it when the turn comes back?
    holds_color: float
    color_share: float

    # Any move that hands the turn over: can the others answer it?
    rival_threat: float
    color_seen: float
    rival_lacks: float
    other_lacks: float
