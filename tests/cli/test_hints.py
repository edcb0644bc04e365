"""`hint`: the move that it gives, and that its reason is true."""

import random
import re
from collections import Counter

import pytest

from tests.cli.helpers import OTHERS, no_mercy, reply_to
from tests.engine.helpers import HOUSE_RULES, make_moves, play_at_random, position
from unoadventure.cli.playing.hints import reason_for
from unoadventure.cli.playing.roster import Roster
from unoadventure.engine import Game, Rules, color_of, is_wild, parse_move, points_of

NO_REASON = "the strong bot prefers it, for no single reason"
PREFERRED = "the strong bot prefers it, and you then hold"
REBOUNDS = "with two players, the penalty of Pr would fall on you"
MOST_POINTS = "it is worth more points than any other card that you can play"


def after_a_wild_draw_four(hand="G1 G2"):
    """The other seat has kept so many cards that it very likely held a red one."""
    return make_moves(position([hand, "P+" + " Y1" * 9], draw="R1 R2 " * 20, turn=1), "P+ Yz")


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (position(["G1 G2", "Y1"]), "draw", "it is your only move"),
        (position(["Cx G2", "Y1"]), "draw", "it saves your wild for later"),
        (position(["R1 G2 G3", "Y1"]), "R1", "you can play no other card"),
        (position(["Rp R1 G3", *OTHERS], direction=-1), "Rp", "it hits Charlie with 2 cards"),
        (position(["Rp R1 G3", *OTHERS], draw=""), "Rp", "it hits Bob with 1 card"),
        (position(["Rp R1 G3", *OTHERS], stacking=True), "Rp", "Bob faces a penalty of 2 cards"),
        (position(["Rb R1 G3", "Y1"]), "Rb", "you play again"),
        (position(["Rr R1 G3", "Y1"]), "Rr", "you play again"),
        (position(["Rb R1 G3", *OTHERS]), "Rb", "Bob misses a turn"),
        (
            position(["Rr R1 G3", "Y1", "Y1 Y2"]),
            "Rr",
            "it turns play away from Bob, who has 1 card",
        ),
        (position(["Cx G1 G3 B1", "Y1"]), "Cx Gz", "green is the colour that you have most of"),
        (
            position(["Cx G1 B1", "Y1"]),
            "Cx Gz",
            "green is one of the colours that you have most of",
        ),
        (position(["Cx R1 G3 G4", "Y1"]), "R1", "it saves your wild for later"),
        (position(["G5 R1 G3 G4", "Y1"]), "G5", "green is the colour that you have most of"),
        (position(["R9 R1 G3 G4", "Y1"]), "R9", MOST_POINTS),
        (no_mercy(["Ra R1 R2 G1 G2", "Y1"]), "Ra", "it gets rid of 3 cards at once"),
        (no_mercy(["Cr R1 R2", "Y1"]), "Cr", "Bob faces the roulette"),
        (no_mercy(["R7 R1 G1 G2", "Y1"]), "R7 swap 1", "you get Bob's hand, of only 1 card"),
        (no_mercy(["R0 R1 G1 G2", "Y1 Y2", "Y1"]), "R0", "you get Charlie's hand, of only 1 card"),
        (no_mercy(["R7 R1 R2 Pr", "Y1 " * 9]), "R7 swap 1", f"{PREFERRED} 9 cards"),
        (no_mercy(["R7 G1 G2 Pr", "Y1 " * 9]), "R7 swap 1", REBOUNDS),
        (position(["R1 R9 G3 G4", "Y1"]), "R1", NO_REASON),
        (no_mercy(["R0 R1 R2 Pr", "Y1 " * 9]), "R0", f"{PREFERRED} 9 cards"),
        (position(["R1 G1 R9", "Y1"], multi_play="number"), "R1", "you can lay another 1 after it"),
        (
            make_moves(position(["Rr G1 G2", "Y1", "Rp Y1 Y2"], turn=2, deflect=True), "Rp"),
            "Rr",
            "it passes the penalty on to Charlie",
        ),
        (after_a_wild_draw_four(), "draw", "a lost challenge would raise the penalty to 6"),
    ],
)
def test_the_reason_for_a_move(game, move, reason):
    roster = Roster(["Alice", "Bob", "Charlie"], ["first", "first"])
    assert reason_for(parse_move(move, game.rules), game.view(0), roster) == reason


@pytest.mark.parametrize(
    ("opponent", "hint"),
    [
        ("random", "challenge\nWhy: Computer may have bluffed"),
        ("Strong", "draw\nWhy: Computer plays as the strong bot, which avoids bluffs."),
    ],
)
def test_a_hint_challenges_only_an_opponent_that_bluffs(resume, opponent, hint):
    out, _ = resume(after_a_wild_draw_four(), "hint", options=["--opponents", opponent])
    assert reply_to("hint", out).startswith(f"Hint: {hint}")


def claims(move, seat, before, after):
    """Each reason's wording, and its test on the real game. Players are named by their seats."""
    view, hand, new_hand = before.view(seat), before.hands[seat], after.hands[seat]
    others = {way.card for way in view.legal_moves if way.card} - {move.card}
    news = [(event.kind, event.seat) for event in after.history_since(len(before.history))]
    colors = Counter(color_of(card).name[5:].lower() for card in new_hand if not is_wild(card))
    kept = not Counter(hand) - Counter([*new_hand, move.card])

    def gain(rival):
        """A seat that is knocked out has handed its cards in."""
        size = len(after.hands[rival]) or before.rules.hand_limit
        return size - len(before.hands[rival])

    def unseen(color):
        hidden = Counter(sum(before.hands, before.draw_pile)) - Counter(hand)
        return sum(color in str(color_of(card)).lower() for card in hidden.elements())

    return {
        "it is your only move": lambda: view.legal_moves == (move,),
        "you go out with it": lambda: ("out", seat) in news,
        "you can play no other card": lambda: not others,
        "you play again": lambda: after.turn == seat and not after.pending_draw,
        "it saves your wild for later": lambda: kept and any(map(is_wild, new_hand)),
        "it gets rid of a card out of turn": lambda: seat != before.turn,
        "it gets rid of one more card in this turn": lambda: view.decision == "another",
        r"you can lay another (\d) after it": lambda number: (
            after.turn == seat and after.legal_moves()[-2].card.get_card_value() == str(number)
        ),
        r"it gets rid of (\d+) cards at once": lambda count: len(hand) - len(new_hand) == count,
        r"it passes the penalty on to (\d+)": lambda rival: (
            after.turn == rival != seat and after.pending_draw >= before.pending_draw > 0
        ),
        r"you get (\d+)'s hand, of only (\d+) cards?": lambda rival, size: (
            new_hand == before.hands[rival] and len(new_hand) == size < len(hand) - 1
        ),
        r"it leaves you only (\d+) cards?": lambda size: len(new_hand) == size < len(hand) - 1,
        r"(\d+) faces a penalty of (\d+) cards": lambda rival, count: (
            (after.turn, after.pending_draw) == (rival, count)
        ),
        r"(\d+) faces the roulette": lambda rival: after.view(rival).decision == "color",
        r"(\d+) misses a turn": lambda rival: ("skip", rival) in news and after.turn != rival,
        r"it hits (\d+) with (\d+) cards?": lambda rival, count: gain(rival) == count,
        r"it turns play away from (\d+), who has (\d+) cards?": lambda rival, size: (
            view.others[0] == rival != after.turn and len(after.hands[rival]) == size
        ),
        r"(\w+) is the colour that you have most of": lambda color: (
            kept and all(colors[color] > colors[other] for other in colors.keys() - {color})
        ),
        r"(\w+) is one of the colours that you have most of": lambda color: (
            kept and colors[color] == max(colors.values())
        ),
        r"you have not seen (\d+) (\w+) cards?": lambda count, color: unseen(color) == count,
        MOST_POINTS: lambda: all(points_of(card) < points_of(move.card) for card in others),
        "once you have called, nobody can catch you": lambda: all(
            way.kind != "catch" for rival in view.others for way in after.legal_moves(rival)
        ),
        r"(\d+) may have bluffed, and would then draw in your place": lambda rival: (
            before.open_challenge.accused == rival
        ),
        r"a lost challenge would raise the penalty to (\d+)": lambda cost: (
            cost == before.pending_draw + 2
        ),
        rf"{PREFERRED} (\d+) cards?": lambda size: len(new_hand) == size,
        REBOUNDS: lambda: make_moves(before.copy(), "Pr Rz").turn == seat,
        NO_REASON: lambda: True,
    }


def check_the_reasons(game, rng, moves):
    """Play at random, and hold the reason for every legal move to what the move really does."""
    names = [str(seat) for seat in range(len(game.hands))]
    while game.outcome is None and len(game.moves) < moves:
        view = game.view(seat := game.next_to_ask)
        for move in view.legal_moves:
            reason, after = reason_for(move, view, Roster(names, [])), game.copy()
            after.apply(move, seat=seat)
            [verdict] = [
                holds(*(int(word) if word.isdigit() else word for word in found.groups()))
                for wording, holds in claims(move, seat, game, after).items()
                if (found := re.fullmatch(wording, reason))
            ]
            assert verdict, f"{move}, because {reason}: {view}"
        play_at_random(game, rng, 1)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, Rules.preset("no_mercy")),
        (4, Rules.preset("no_mercy", hand_limit=12)),
        (4, Rules(**HOUSE_RULES, teams=2)),
        (3, Rules(deck=[*Rules().deck, *["Sw", "Sh"] * 9])),
        (3, Rules(play_on=True, multi_play="number", deflect=True)),
    ],
    ids=["no mercy duel", "knock-outs", "house", "new wilds", "runs"],
)
@pytest.mark.slow
def test_every_reason_is_true_of_the_position_after_the_move(players, rules):
    for seed in range(3):
        check_the_reasons(Game(players, rules, seed=seed), random.Random(seed), moves=60)
