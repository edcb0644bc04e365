"""guess_hands: what a position proves, and that the truth always stays possible."""

from collections import Counter
from contextlib import suppress
from itertools import chain, islice, starmap
from random import Random

import pytest

from tests.engine.helpers import (
    DRAW_FIVE,
    HOUSE_RULES,
    OWN_DECK,
    SWAP,
    make_moves,
    play_at_random,
    position,
    text,
)
from unoadventure import ColorEnum, UnoException
from unoadventure.bots import advance, guess_hands, random_bot
from unoadventure.bots.hidden_hands import evidence_in
from unoadventure.engine import CardKind, Game, Rules, sorted_cards

FORCED = {"voluntary_draw": False}


def guesses(game, of=0, *, by=1, trust_draws=False):
    """Return every hand that one seat guesses for another in 150 tries, each sorted."""
    view, rng = game.view(by), Random(1)
    hands = (guess_hands(view, rng, trust_draws=trust_draws)[of] for _ in range(150))
    return {text(sorted_cards(hand)) for hand in hands}


def cards_in(hands):
    return {card for hand in hands for card in hand.split()}


@pytest.mark.slow
def test_without_evidence_every_unseen_card_is_as_likely():
    view, rng = position(["R1", "Y1"], draw="R1 G2 Cx").view(1), Random(1)
    counts = Counter(text(guess_hands(view, rng)[0]) for _ in range(4000))
    assert counts == pytest.approx({"R1": 2000, "G2": 1000, "Cx": 1000}, abs=110)


@pytest.mark.slow
def test_the_cards_that_are_left_possible_are_as_likely_as_each_other():
    game = make_moves(position(["G1", "Y1"], draw="G2 G3 R1", drawn_card="keep", **FORCED), "draw")
    view, rng = game.view(1), Random(1)
    counts = Counter(text(sorted_cards(guess_hands(view, rng)[0])) for _ in range(4500))
    # The old card is one of three greens, and the new one any of the other three cards.
    expected = dict.fromkeys(["G1 G2", "G1 G3", "G2 G3"], 1000)
    assert counts == pytest.approx(expected | {f"G{n} R1": 500 for n in "123"}, abs=100)


def test_the_seats_own_hand_is_as_it_is_and_a_seat_that_left_has_none():
    game = position(["R1", "Y2 G1 B3", "Y1"])
    game.leave(2)
    assert list(map(text, guess_hands(game.view(1), Random(1))))[1:] == ["Y2 G1 B3", ""]


@pytest.mark.parametrize(
    ("drawn_card", "expected"),
    [
        ("must_play", {"G1 G2"}),
        ("may_play", {"G1 G2"} | {f"G{n} {card}" for n in "12" for card in ("R1", "B5", "Cx")}),
    ],
)
def test_a_forced_draw_rules_out_the_colour_the_value_and_the_wilds(drawn_card, expected):
    game = position(["G1", "Y1"], draw="G2 R1 B5 Cx", drawn_card=drawn_card, **FORCED)
    assert guesses(make_moves(game, "draw")) == expected


def test_a_pass_shows_that_nothing_fitted_whatever_the_rules():
    game = make_moves(position(["G1", "Y1", "R1 Cx"], draw=""), "pass")
    assert guesses(game) == {"G1"}


def test_a_voluntary_draw_proves_nothing_unless_it_is_trusted():
    game = make_moves(position(["G1", "Y1"], draw="G2 R1 R2"), "draw")
    assert "R1 R2" in guesses(game)
    assert guesses(game, trust_draws=True) == {"G1 G2"}


def test_trust_gives_way_when_the_unseen_cards_allow_no_such_deal():
    game = make_moves(position(["R1 R2", "Y1"], draw="G2 R3", drawn_card="must_play"), "draw")
    assert guesses(game, trust_draws=True) == {"G2 R1 R2", "G2 R1 R3", "G2 R2 R3"}


def test_trust_gives_way_when_the_seat_plays_what_it_seemed_to_lack():
    game = position(["R1 R2", "R3 Y1 Y2"], draw="G2 G3 G4")
    assert "R2" in cards_in(guesses(make_moves(game, "draw", "R3", "R1"), trust_draws=True))


def test_a_seat_that_pauses_over_a_drawn_card_holds_one_that_fits():
    game = make_moves(position(["G1", "Y1"], draw="R1 G2", **FORCED), "draw")
    assert guesses(game) == {"G1 R1", "G2 R1"}
    guess = Game.from_view(game.view(1), Random(1), hands=guess_hands(game.view(1), Random(1)))
    assert text([guess.view(0).drawn_card]) == "R1"


def test_a_card_played_as_it_is_drawn_leaves_the_old_hand():
    game = position(["G1", "Y1"], draw="R1 R2 G2", uno_penalty=0, **FORCED)
    assert guesses(make_moves(game, "draw", "R1")) == {"G1", "G2"}


def test_drawing_until_a_card_fits_shows_that_the_others_did_not():
    game = position(["G1", "Y1"], draw="G2 G3 R1 R2 R3", draw_until_playable=True)
    assert all(hand.count("R") <= 1 for hand in guesses(make_moves(game, "draw", "R1")))


def test_a_wild_under_strict_rules_out_the_colour_but_not_the_value():
    game = position(["P+ G1 G2", "Y1"], draw="Y2 Y2 Y2 Y2 R1 B5", wild_draw_four="strict")
    assert cards_in(guesses(make_moves(game, "P+ Gz"))) == {"G1", "G2", "B5"}


def test_a_wild_stacked_under_strict_proves_nothing():
    game = position(["G1 G2", "P+ Y1 Y2", "P+ G3"], turn=1, wild_draw_four="strict", stacking=True)
    assert "G3" in guesses(make_moves(game, "P+ Gz", "P+ Yz"), of=2, by=0)


@pytest.mark.parametrize(("answer", "may_hold_red"), [("challenge", False), ("draw", True)])
def test_only_a_lost_challenge_shows_that_a_wild_was_lawful(answer, may_hold_red):
    game = make_moves(position(["P+ G1 G2", "Y1"], draw="Y2 " * 6 + "R1"), "P+ Gz", answer)
    assert ("R1" in cards_in(guesses(game))) is may_hold_red


def test_a_lost_challenge_says_nothing_of_cards_drawn_for_a_catch():
    game = position(["P+ G1", "Y1"], draw="R1 R2" + " Y2" * 6 + " R3")
    make_moves(game, "P+ Gz", "catch", "challenge")
    assert guesses(game) == {"G1 R1 R2", "G1 R1 R3", "G1 R2 R3"}


def test_cards_drawn_later_may_be_anything_until_they_are_played():
    game = position(
        ["G1", "Rp R9 R8 Y1"], draw="G2 R1 R2 R3 G3 G4", drawn_card="must_play", **FORCED
    )
    make_moves(game, "draw", "Rp")
    assert {hand.count("R") for hand in guesses(game)} == {0, 1, 2}
    make_moves(game, "R9", "R1")
    assert {hand.count("R") for hand in guesses(game)} == {0, 1}


@pytest.mark.parametrize(("move", "holder"), [("R7 swap 0", 1), ("R0", 1), ("Sw Rz swap 0", 1)])
def test_what_is_known_goes_with_a_hand_that_changes_owners(move, holder):
    rules = {"seven_zero": True, "deck": OWN_DECK, "drawn_card": "must_play", **FORCED}
    game = position(["G1", f"{move[:2]} R1 R2", "R3"], draw="G2 R4", **rules)
    assert guesses(make_moves(game, "draw", move), of=holder, by=2) == {"G1 G2"}


def test_all_is_forgotten_when_a_card_mixes_the_hands():
    game = position(
        ["G1", "Sh R1 R2", "R3"], draw="G2 R4", deck=OWN_DECK, drawn_card="must_play", **FORCED
    )
    make_moves(game, "draw", "Sh Rz")
    assert cards_in(guesses(game)) == set(text(game.view(1).unseen).split())


def test_the_cards_that_a_roulette_turned_up_are_known():
    game = position(["Y1", "Cr Y2 Y3"], draw="G1 B1 G2 B2", turn=1)
    assert guesses(make_moves(game, "Cr", "Bz")) == {"G1 B1 Y1", "G1 G2 B1", "G1 B1 B2"}


@pytest.mark.parametrize(("multi_play", "expected"), [("twins", {"R1"}), ("number", {"R1", "G1"})])
def test_a_seat_that_pauses_in_a_run_holds_another(multi_play, expected):
    game = position(["R1 R1", "Y1"], draw="G1 R2 Cx", multi_play=multi_play, uno_penalty=0)
    assert guesses(make_moves(game, "R1")) == expected
    assert guesses(make_moves(game, "pass")) == {"R1", "G1", "R2", "Cx"}  # That has no event.


def test_the_card_that_a_seat_pauses_over_agrees_with_what_was_known():
    rules = {"multi_play": "number", "drawn_card": "must_play", "uno_penalty": 0, **FORCED}
    game = position(["G1", "G5 Y8"], draw="B1 R1 Y2", **rules)
    assert guesses(make_moves(game, "draw", "G5", "G1")) == {"B1"}


def test_a_wild_stacked_on_a_deflection_proves_nothing():
    rules = {"wild_draw_four": "strict", "stacking": True, "deflect": True}
    game = position(["P+ Y1 Y2", "Gb Y3 Y4", "P+ G3"], **rules)
    assert "G3" in guesses(make_moves(game, "P+ Gz", "Gb", "P+ Yz"), of=2, by=0)


def test_a_spectator_guesses_every_hand():
    game = position(["G1", "R1"], draw="G2 R2", drawn_card="must_play", **FORCED)
    make_moves(game, "draw")
    assert guesses(game, of=0, by=None) == {"G1 G2"}
    assert guesses(game, of=1, by=None) == {"R1", "R2"}


def test_a_seat_may_be_forced_to_draw_holding_a_wild_that_cannot_be_last():
    game = position(
        ["Cx", "Y1"], draw="G2 G3", last_card="no_wild", drawn_card="must_play", **FORCED
    )
    assert "G2 Cx" in guesses(make_moves(game, "draw"))


@pytest.mark.parametrize("name", ["10", "\N{SUPERSCRIPT TWO}"])
def test_a_card_of_your_own_is_no_number_to_go_out_on_whatever_its_name(name):
    card = CardKind(name=name, code="t", points=10).card(ColorEnum.ColorRed)
    rules = {"deck": [card], "last_card": "number", "drawn_card": "must_play", **FORCED}
    assert "G2 Rt" in guesses(make_moves(position(["Rt", "Y1"], draw="G2 G3", **rules), "draw"))


@pytest.mark.parametrize("trust_draws", [False, True])
def test_a_card_that_cannot_be_last_still_makes_a_drawn_wild_unlawful(trust_draws):
    rules = {"last_card": "number", "wild_draw_four": "strict", "drawn_card": "must_play", **FORCED}
    game = make_moves(position(["Rb", "Y1"], draw="P+ G2 G3", **rules), "draw")
    assert "Rb P+" in guesses(game, trust_draws=trust_draws)


def test_a_scarce_card_goes_to_the_only_seat_that_can_hold_it():
    game = position(["B1", "G5 G3 G4", "R1"], draw="B1 R1", drawn_card="must_play", **FORCED)
    make_moves(game, "draw", "G5", "draw")  # Seat 2 could hold B1 or R1, and seat 0 only B1.
    assert guesses(game, of=2) == {"R1 R1"}


def test_a_game_that_contradicts_its_history_still_gets_a_deal():
    game = position(["G1", "Y1 R9"], draw="G2 R1 R2 R3", drawn_card="must_play", **FORCED)
    make_moves(game, "draw", "R9")
    guess = Game.from_view(game.view(1), Random(1), hands=["R1 R2", "Y1"])
    assert guesses(make_moves(guess, "R1")) == {"R2", "R3", "G1", "G2"}


def can_be_matched(cards, places):
    """Tell whether each card can have a place of its own that allows it, by Kuhn's method."""
    owners = {}

    def seat(card, visited):
        for place, options in sorted(enumerate(places), key=lambda place: place[0] in owners):
            if place not in visited and card in options:
                visited.add(place)
                if place not in owners or seat(owners[place], visited):
                    owners[place] = card
                    return True
        return False

    return len(cards) == len(places) and all(seat(card, set()) for card in cards)


def shuffle_hands(table):
    cards = iter(table.shuffled(chain(*table.hands)))
    table.set_hands([list(islice(cards, len(hand))) for hand in table.hands])


SHUFFLE = CardKind(name="Mix", code="Mx", points=40, wild=True, draws=1, effect=shuffle_hands)


def random_rules(rng):
    own_cards = (SWAP.card(), SHUFFLE.card(), *map(DRAW_FIVE.card, ColorEnum))
    decks = [Rules().deck, Rules().deck + own_cards * 3, Rules.preset("no_mercy").deck]
    decks.append(Rules().deck + ("Sw", "Sh") * 6)
    flags = [*HOUSE_RULES, "voluntary_draw", "play_on", "wild_skips", "reverse_skips", "deflect"]
    return Rules(
        deck=rng.sample(rng.choice(decks), rng.choice([18, 40, 100])),
        hand_size=3,
        opening=rng.choice(["act", "ignore", "yellow_zero", "number"]),
        drawn_card=rng.choice(["may_play", "must_play", "keep"]),
        wild_draw_four=rng.choice(["challenge", "strict", "free"]),
        last_card=rng.choice(["any", "no_wild", "number"]),
        stack_rule=rng.choice(["same", "higher", "any"]),
        multi_play=rng.choice(["off", "twins", "number"]),
        hand_limit=rng.choice([0, 0, 12]),
        **{flag: rng.random() < 0.5 for flag in flags},
    )


def let_the_host_act(game, rng):
    seat = rng.choice(game.seats)
    calls = [game.join, lambda: game.leave(seat), lambda: game.penalize(seat, 2)]
    with suppress(UnoException):
        rng.choice(calls)()


def check_one_game(seed):
    rng = Random(seed)
    game = Game(rng.randint(2, 5), random_rules(rng), seed=seed)
    if seed % 3 == 0 and game.outcome is None:  # A position's first top card has no event.
        cards = game.hands, game.discard_pile, game.draw_pile
        game = Game.from_position(
            *cards, color=rng.choice([None, game.color]), rules=game.rules, seed=seed
        )
    for step in range(60):
        if game.outcome is not None:
            break
        view = game.view(rng.choice([*game.seats, None]))
        evidence = [hand.proven for hand in evidence_in(view)]
        assert all(starmap(can_be_matched, zip(game.hands, evidence, strict=True)))
        if step % 4 == seed % 4:
            guessed = guess_hands(view, rng)
            assert all(starmap(can_be_matched, zip(guessed, evidence, strict=True)))
            assert Game.from_view(view, rng, hands=guessed).view(view.seat) == view
        if rng.random() < 0.08:
            let_the_host_act(game, rng)
        else:
            play_at_random(game, rng, 1)


@pytest.mark.slow
def test_the_real_hands_are_never_ruled_out():
    for seed in range(30):
        check_one_game(seed)


@pytest.mark.parametrize("preset", Rules.preset_names())
@pytest.mark.slow
def test_trust_never_rules_out_the_hands_of_seats_that_draw_only_when_stuck(preset):
    for seed, changes in enumerate([{}, {}, {"multi_play": "number", "deflect": True}]):
        game, rng = Game(3, Rules.preset(preset, **changes), seed=seed), Random(seed)
        while advance(game, [random_bot] * 3, rng, max_moves=3):
            for real, hidden in zip(game.hands, evidence_in(game.view(0)), strict=True):
                assert can_be_matched(real, hidden.trusted)
