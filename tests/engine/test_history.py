import gc

from tests.engine.helpers import GREEN, kinds, make_moves, opening, position, text
from unoadventure import JokerCard
from unoadventure.engine import Event, Game, HostCall, Move
from unoadventure.engine.round.state import Journal, State

NAMES = ["Alice", "Bob", "Charlie"]


def story(game):
    return [event.describe(NAMES) for event in game.history]


def test_events_come_in_order_with_their_fields():
    game = position(["P+ G1", "B1", "Y1"], top="B2 B3 R5", draw="B4 B5 B6")
    make_moves(game, "P+ Gz", "2: catch", "challenge")
    assert game.history == (
        Event(kind="play", seat=0, card=JokerCard(4), color=GREEN),
        Event(kind="catch", seat=2, target=0),
        Event(kind="penalty", seat=0, count=2),
        Event(kind="challenge_lost", seat=1, target=0),
        Event(kind="reshuffle", count=3),
        Event(kind="penalty", seat=1, count=4),
        Event(kind="skip", seat=1),
    )
    assert story(game)[:4] == [
        "Alice played P+ and chose green.",
        "Charlie caught Alice not calling UNO.",
        "Alice took a penalty of 2 cards.",
        "Bob challenged Alice and lost.",
    ]


def test_a_pass_on_a_drawn_card_looks_like_any_draw():
    fits = make_moves(position(["G1", "Y1"], draw="R1"), "draw", "pass")
    assert fits.history == make_moves(position(["G1", "Y1"]), "draw").history


def test_the_other_kinds():
    assert story(make_moves(opening("Cx"), "Gz", "G1 uno")) == [
        "Cx was turned up.",
        "Alice chose green.",
        "Alice played G1.",
        "Alice called UNO.",
    ]
    assert story(opening("Rr"))[-1] == "The opening card reversed the direction."
    game = position(["Rr R7 G1 G2", "R1"], seven_zero=True)
    make_moves(game, "Rr", "R7 swap 1", "draw", "R1")
    assert kinds(game) == "play reverse skip play hands_moved draw play out"


def test_str_uses_seat_numbers():
    assert str(Event(kind="catch", seat=2, target=0)) == "Seat 2 caught seat 0 not calling UNO."


def test_names_stay_text():
    assert Event(kind="draw", seat=0, count=1).describe(["{card}"]) == "{card} drew 1 card."


def test_a_jump_in_says_so():
    game = make_moves(position(["R1 G1 G2", "Y1", "R1 G1 G2"], jump_in=True), "R1", "2: R1")
    assert [event.jump_in for event in game.history] == [False, True]
    assert str(game.history[-1]) == "Seat 2 jumped in with R1."


def test_a_seven_or_a_zero_says_where_the_hands_went():
    game = position(["R7 G1 G2", "R0 Y1 Y2", "Y3"], seven_zero=True)
    swap, rotation = make_moves(game, "R7 swap 2", "R0").history[1::2]
    assert (swap.receivers, str(swap)) == ((2, 1, 0), "Seat 0 swapped hands with seat 2.")
    assert rotation.receivers == (1, 2, 0)


def test_a_swap_with_one_seat_differs_from_a_swap_with_another():
    def last_event(move):
        return make_moves(position(["R7 G1 G2", "B1", "Y1"], seven_zero=True), move).history[-1]

    assert last_event("R7 swap 1") == last_event("R7 swap 1") != last_event("R7 swap 2")


def test_the_moves_come_as_values_too():
    game = position(["R1 G1", "R2 B1", "Y1 Y2"])
    make_moves(game, "uno", "R1", "R2", "0: catch", "host: penalize 2 3")
    assert game.move_stack == (
        Move(kind="uno"),
        Move(kind="play", card="R1"),
        Move(kind="play", card="R2"),
        Move(kind="catch"),
        HostCall("penalize", (2, 3)),
    )
    assert game.movers == (0, 0, 1, 0, None)


def test_a_view_lists_each_playable_card_once():
    assert text(position(["Cx G1 R2 Cx R2", "Y1"]).view(0).playable_cards) == "Cx R2"


def test_a_sentence_comes_in_pieces_that_tell_cards_from_names():
    event = Event(kind="play", seat=0, card="Sw", color=GREEN, target=1)
    words = event.words(["Sw", "green"].__getitem__)
    assert " ".join(map(str, words)) == "Sw played Sw and chose green, naming green."
    assert [word.meaning for word in words] == [
        None,
        None,
        event.card,
        None,
        None,
        GREEN,
        None,
        None,
    ]


def test_copies_share_their_history_and_their_moves():
    def entries_held_by(games):
        lists, to_visit, seen = [], list(games), set()
        while to_visit:
            thing = to_visit.pop()
            if id(thing) not in seen and isinstance(thing, Game | State | Journal | list):
                seen.add(id(thing))
                lists += [thing] if isinstance(thing, list) else []
                to_visit += gc.get_referents(thing)
        return sum(isinstance(entry, Event | tuple) for each in lists for entry in each)

    game = make_moves(position(["G1", "Y1"], draw="B9 " * 100), *["draw"] * 100)
    copies = list(game.replay())
    assert [len(copy.history) for copy in copies] == list(range(101))
    assert entries_held_by(copies) == 100 + 100  # An event and a move for each draw, held once.
