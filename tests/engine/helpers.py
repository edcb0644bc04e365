"""Short ways to set up a position and to look at it."""

from itertools import chain

import pytest

from unoadventure import ColorEnum
from unoadventure.engine import CardKind, Game, IllegalMoveError, Rules, format_card

GREEN, RED, BLUE, YELLOW = ColorEnum
HOUSE_RULES = {"stacking": True, "seven_zero": True, "jump_in": True, "draw_until_playable": True}


def swap_hands(table):
    hands = list(table.hands)
    hands[table.seat], hands[table.target] = hands[table.target], hands[table.seat]
    table.set_hands(hands)


def shuffle_hands(table):
    cards, seats = table.shuffled(chain(*table.hands)), [*table.others, table.seat]
    dealt = {seat: cards[place :: len(seats)] for place, seat in enumerate(seats)}
    table.set_hands(dealt.get(seat, ()) for seat in range(len(table.hands)))


SWAP = CardKind(
    name="SwapHands", code="Sw", points=40, wild=True, needs_target=True, effect=swap_hands
)
SHUFFLE = CardKind(name="ShuffleHands", code="Sh", points=40, wild=True, effect=shuffle_hands)
DRAW_FIVE = CardKind(name="DrawFive", code="f", points=25, draws=5)
OWN_CARDS = (SWAP.card(), SHUFFLE.card(), *map(DRAW_FIVE.card, ColorEnum))
OWN_DECK = Rules().deck + OWN_CARDS * 2


def position(hands, top="R5", draw="B9 " * 20, *, color=None, turn=0, direction=1, **options):
    """A classic game but for `options`. By default the draw pile's cards fit nothing."""
    rules = Rules(**options)
    return Game.from_position(
        hands, top, draw, color=color, turn=turn, direction=direction, rules=rules, seed=1
    )


def no_mercy(hands, top="R5", draw="B9 " * 30, **changes):
    rules = Rules.preset("no_mercy", **changes)
    return Game.from_position(hands, top, draw, rules=rules, seed=1)


def opening(after_deal, players=3, first=0, **options):
    """A game in which everyone is dealt two green 1s, and these cards come next."""
    rules = Rules(hand_size=2, **options)
    return Game(players, rules, order="G1 G1 " * players + after_deal, first=first, seed=1)


def make_moves(game, *moves):
    """Make moves written as in a record: "2: catch" is seat 2's, and "host: end" the host's."""
    for move in moves:
        seat, _, text = move.rpartition(":")
        if seat == "host":
            call, *numbers = text.split()
            getattr(game, call)(*map(int, numbers))
        else:
            game.apply(text, seat=int(seat) if seat else None)
    return game


def text(cards):
    return " ".join(map(format_card, cards))


def hands(game):
    return [text(hand) for hand in game.hands]


def hand_sizes(game):
    return [len(hand) for hand in game.hands]


def legal(game, seat=None):
    return ", ".join(map(str, game.legal_moves(seat)))


def kinds(game):
    return " ".join(event.kind for event in game.history)


def snapshot(game):
    """All that can be seen of a game, to compare with another."""
    views = [game.view(seat) for seat in range(len(game.hands))]
    return game.hands, game.draw_pile, game.next_to_ask, views, game.to_dict()


def refusal(game, move):
    """Check that the move is refused and changes nothing, and return the message."""
    before = snapshot(game), game.to_json()
    with pytest.raises(IllegalMoveError) as error:
        make_moves(game, move)
    assert (snapshot(game), game.to_json()) == before
    return str(error.value)


def play_at_random(game, rng, moves):
    """Make up to that many moves, off turn too, and drawing seldom."""
    for _ in range(moves):
        if game.outcome is not None:
            break
        seat = game.next_to_ask
        legal_moves = game.legal_moves(seat)
        weights = [1 if move.kind == "draw" else 9 for move in legal_moves]
        game.apply(rng.choices(legal_moves, weights)[0], seat=seat)
    return game
