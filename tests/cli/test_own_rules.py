"""`--rules mymodule:my_rules` in every command, and the wilds of today's boxes."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.cli.helpers import moves_of, named, reply_to, unwrapped
from tests.engine.helpers import position
from tests.support import COMMAND, run_process
from unoadventure.engine import CardKind, Game, Rules, load_record

MODULE = """
from unoadventure.engine import CardKind, Rules

print("importing")


def hit(table):
    table.draw(table.target, 2)


AIMED = CardKind(
    name="Aimed", code="Td", points=20, needs_target=True, effect=hit,
    title="Aimed Two", description="the player that you name draws 2",
)
LONG = CardKind(name="山田", code="VeryLongCode", points=5, wild=True)
rules = Rules(deck=[*Rules().deck, *[AIMED.card("red")] * 20, LONG.card()])
"""
OWN = ["--rules", "House:rules"]


@pytest.fixture
def house(run):
    Path("House.py").write_text(MODULE, encoding="utf-8")
    assert run("play", *OWN, typed=["quit"]).status == 0
    yield sys.modules["House"]
    del sys.modules["House"]


def save(house, *hands):
    game = Game.from_position(hands, "R5", "B9 " * 20, rules=house.rules)
    Path("game.json").write_text(named(game, "Alice", "Bob", "Charlie").to_json())


@pytest.mark.parametrize(
    "typed", [["Td red target 2"], ["aimed two target ch"], ["RTd", "Charlie"]]
)
def test_a_card_of_your_own_is_played_saved_and_replayed(run, house, typed):
    save(house, "RTd G1 G2", "Y1 Y2", "Y3 Y4")
    out = run("play", "--resume=game.json", *OWN, typed=[*typed, "save game.json", "quit"]).out
    assert "Swap" not in out
    assert load_record(Path("game.json").read_text(), rules=house.rules).moves[0] == "RTd swap 2"
    assert "Charlie took a penalty of 2 cards." in run("replay", "game.json", *OWN).out


def test_help_and_the_pictures_show_its_words_and_keep_their_shape(run, house):
    save(house, "RTd VeryLongCode G2", "Y1 Y2", "Y3 Y4")
    out = run("play", "--resume=game.json", *OWN, typed=["help", "quit"], columns=80).out
    assert "RTd Aimed Two: the player that you name draws 2" in unwrapped(out)
    assert "'RTd NAME'" in out
    assert "┃Aimed┃ ┃  ?? ┃" in out
    assert "┃RTd  ┃ ┃Very.┃" in out


@pytest.mark.parametrize("command", [["replay"], ["play", "--resume"]])
def test_a_record_with_own_cards_is_refused_with_the_option_to_give(run, house, command):
    save(house, "RTd G1", "Y1", "Y2")
    assert run(*command, "game.json").is_refusal("--rules mymodule:my_rules")
    assert run(*command, "game.json", *OWN, "--rule=jump_in=yes").is_refusal("it has jump_in=False")


def test_the_rescue_command_has_the_rules_and_their_changes(run, house):
    last_line = run("play", *OWN, "--rule", "stacking=true", "--match").lines[-1]
    _, *words = shlex.split(last_line.removeprefix("Saved. To go on:"))
    resumed = run(*words[words.index("play") :], typed=["rules", "quit"])
    assert resumed.status == 0
    assert "a deck of 129 cards, stacking=true" in unwrapped(resumed.out)


@pytest.mark.parametrize("command", ["play", "simulate", "tournament", "replay x"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("House:hit", "is a function, and --rules needs a Rules"),
        ("House:nothing", "has no attribute 'nothing'"),
        ("nowhere:rules", "No module named 'nowhere'"),
        ("House", "mymodule:my_rules"),
    ],
)
def test_what_is_no_rules_gets_one_line(run, house, command, name, cause):
    assert run(*command.split(), "--rules", name).is_refusal(cause)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_a_contest_is_the_same_on_several_processes_and_its_games_replay(run, house, command):
    words = [*COMMAND, command, *OWN, "--games=6", "--seed=1", "--json", "--records=games.jsonl"]
    alone, shared = (run_process([*words, f"--jobs={jobs}"]).stdout for jobs in (1, 2))
    assert json.loads(alone) == json.loads(shared)
    assert "RTd" in run("replay", "games.jsonl", "--game=5", *OWN).out
    assert run("replay", "games.jsonl", "--game=5").is_refusal("--rules mymodule:my_rules")


def test_a_wild_swap_hands_asks_for_a_colour_and_a_player(resume):
    game = named(position(["Sw G1 G2", "Y1 Y2", "Y3 Y4 Y5"]), "Alice", "Bob", "Charlie")
    out, game = resume(game, "help", "wild swap hands", "green", "Charlie")
    assert "Sw Wild Swap Hands: you name the colour, and you swap" in unwrapped(out)
    assert moves_of(game)[0] == "Sw Gz swap 2"


def test_a_shuffle_is_hinted_with_a_true_reason(resume):
    out, _ = resume(position(["Sh R1 G1 B1 B2 B3", "Y1"]), "hint", "Sh yellow")
    assert reply_to("hint", out) == "Hint: Sh Yz\nWhy: it leaves you only 3 cards.\n"


@pytest.mark.parametrize(
    "typed",
    [
        ["Sw red Ben"],
        ["swap hands red Ben"],
        ["Sw red @ben"],
        ["Sw r be"],
        ["Sw red 2"],
        ["swap hands with Ben", "red"],
    ],
)
def test_the_player_may_follow_the_card_with_no_word_between(resume, typed):
    game = named(position(["Sw G1 G2", "Y1 Y2", "Y3"]), "Al", "Cat", "Ben")
    assert moves_of(resume(game, *typed)[1])[0] == "Sw Rz swap 2"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (
            "Sw red Bne",
            "'Bne' as a player to choose: write 1 for Cat or 2 for Ben, as in Sw Rz swap 1",
        ),
        ("Sw Ben red", "as in Sw Gz swap 1"),
        ("R4 please", "cannot read 'R4 please' as a move: write R4"),
        ("4 please", "write R4"),
        ("R4 Ben", "names no seat here: try R4"),
    ],
)
def test_a_line_that_starts_with_a_card_is_shown_a_move_that_would_do(resume, typed, advice):
    game = named(position(["Sw R1 R2 R3 R4", "Y1 Y2", "Y3"]), "Al", "Cat", "Ben")
    out, game = resume(game, typed)
    assert (advice in unwrapped(out), moves_of(game)) == (True, [])


@pytest.mark.parametrize("typed", [["Sw red"], ["Sw", "red"]])
def test_the_only_opponent_is_not_asked_for(resume, typed):
    out, game = resume(position(["Sw G1 G2", "Y1 Y2"]), *typed)
    assert ("whom" in out, moves_of(game)[0]) == (False, "Sw Rz swap 1")


def test_a_card_that_passes_one_card_is_not_told_as_a_new_deal(run, house):
    def pass_one(table):
        mine, yours = table.hands[1], table.hands[0]
        table.set_hands([[*yours, mine[0]], mine[1:]])

    kind = CardKind(name="Pass1", code="x", points=1, effect=pass_one)
    house.rules = Rules(deck=[kind.card("red")])
    game = Game.from_position(["G1 G2", "Rx Y1 Y2 Y3"], "R5", "B1 B2", rules=house.rules)
    Path("game.json").write_text(named(game, "You", "Bob").to_json())
    out = run("play", "--resume=game.json", *OWN, typed=["draw"]).out
    assert "Bob rearranged the hands.\n\nTop card" in out  # No old card is called new, or gone.
