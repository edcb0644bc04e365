import re
import sys
from pathlib import Path

import pytest

from tests.cli.helpers import OTHERS, moves_of, named, no_mercy, reply_to, script_for, unwrapped
from tests.engine.helpers import HOUSE_RULES, hand_sizes, hands, make_moves, opening, position
from tests.support import require
from unoadventure.engine import Game, Match, Rules, load_record

OWN_BOTS = """
def forgetful(view, rng):
    return next(move for move in view.legal_moves if not move.uno)

def broken(view, rng):
    raise ValueError("oops")
"""


@pytest.fixture
def own_bots(run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("own_bots.py").write_text(OWN_BOTS)
    yield
    sys.modules.pop("own_bots", None)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("players", "rules", "options"),
    [
        (2, Rules.preset("duel"), []),
        (10, Rules(**HOUSE_RULES), ["--rules=classic", *(f"--rule={r}=true" for r in HOUSE_RULES)]),
        (4, Rules.preset("no_mercy"), ["--rules", "No Mercy"]),
        (15, Rules(hand_size=3), ["--rules=classic", "--rule=hand_size=3"]),
    ],
    ids=["duel", "house", "no mercy", "15 seats"],
)
@pytest.mark.slow
def test_a_whole_game_through_standard_input(run, players, rules, options, seed):
    game = Game(players, rules, seed=seed)
    opponents = ["first"] * (players - 1)
    result = run(
        "play", "--seed", seed, "--opponents", *opponents, *options, typed=script_for(game)
    )
    winner = "You" if game.outcome.winner == 0 else f"(Computer|First {game.outcome.winner})"
    assert re.match(f"{winner} won the round and scored {game.outcome.score} p", result.lines[-1])
    assert max(map(len, result.lines)) < 80
    assert result.out.isascii()
    assert (result.status, list(Path().iterdir())) == (0, [])


def test_a_whole_match_saved_and_resumed_half_way(run):
    match = Match(2, Rules.preset("duel"), seed=1)
    typed = script_for(match.game)
    while match.winner is None:
        typed += script_for(match.next_round())
    half = len(typed) // 2
    run("play", "--match", "--seed=1", "--opponents=first", "--name=Alice", typed=typed[:half])
    result = run("play", "--resume", "uno-save-1.json", typed=typed[half:])
    assert result.lines[-2:] == [
        "Scores, playing to 500: Alice {}, Computer {}".format(*match.scores),
        f"{['Alice', 'Computer'][match.winner]} won the match!",
    ]


def test_the_default_is_a_duel_with_the_strong_bot_and_you_start(run):
    run("play", typed=["save game.json", "quit"])
    game = load_record(Path("game.json").read_bytes())
    assert (game.rules, hand_sizes(game), game.turn) == (Rules.preset("duel"), [7, 7], 0)
    assert game.meta == {"names": ["You", "Computer"], "opponents": ["strong"]}


def test_mistakes_and_commands_cost_nothing(resume):
    out, game = resume(position(["G7 R1 R2", *OTHERS]), "G7", "dance", "", "help", "save", "hint")
    assert "G7 does not match R5" in out
    assert "cannot read 'dance'" in out
    assert re.search("Hint: (R1|R2|draw)", out)
    assert moves_of(game) == []


@pytest.mark.parametrize(
    ("game", "reply"),
    [
        (position(["G7 R1 R2", "Y1"]), "you can type 'R1', 'R2' or 'draw'"),
        (position(["G7", "Y1"]), "you can type 'draw'"),
        (opening("Cx B1"), "type red, green, yellow or blue"),
    ],
)
def test_an_unreadable_line_is_told_what_would_do_now(resume, game, reply):
    told = unwrapped(reply_to("dance", resume(game, "dance")[0]))
    assert told == f"cannot read 'dance': {reply}. For more, type 'help'."


@pytest.mark.parametrize(
    ("hand", "typed", "move"),
    [
        ("G7 R7 B1", "7", "R7"),
        ("R7 R7 B1", "seven", "R7"),
        ("R7 B1", "7 uno", "R7 uno"),
        ("Gb Rb B1", "skip", "Rb"),
        ("Rp B1 B2", "+2", "Rp"),
    ],
)
def test_a_value_alone_plays_the_only_such_card_that_can_be_played(resume, hand, typed, move):
    assert moves_of(resume(position([hand, *OTHERS]), typed)[1])[0] == move


@pytest.mark.parametrize(
    ("typed", "reply"),
    [("5", "Type 'G5' or 'B5'."), ("7", "G7 does not match R5"), ("8", "You hold no such card")],
)
def test_a_value_that_means_several_cards_or_none_changes_nothing(resume, typed, reply):
    out, game = resume(position(["G5 B5 G7", *OTHERS]), typed)
    assert (reply in out, moves_of(game)) == (True, [])


def test_a_wild_asks_for_its_colour_where_commands_work_too(resume):
    typed = ["wild", "purple", "R1", "hint", "save mid.json", "back", "cx", "Bz"]
    out, game = resume(position(["Cx R1 R2", *OTHERS]), *typed)
    assert out.count("Which colour: red, green, yellow or blue?") == 6
    assert "'purple' is not a colour" in out
    assert (moves_of(game)[0], Path("mid.json").exists()) == ("Cx Bz", True)


@pytest.mark.parametrize("answer", ["Charlie", "ch", "2", "R7 swap 2"])
def test_a_seven_asks_with_whom_by_name(resume, answer):
    game = position(["R7 G1 G2", *OTHERS], seven_zero=True)
    game.meta["names"] = ["Alice", "Bob", "Charlie"]
    out, game = resume(game, "r7", "Alice", answer)
    assert "2: Charlie (4 cards)" in out
    assert moves_of(game)[0] == "R7 swap 2"


@pytest.mark.parametrize(
    ("hands", "options", "before", "asked", "yes", "no"),
    [
        (["G1", "B2", "P+ R1 R2"], {}, "P+ Yz", "First 2 held a red", "challenge", "draw"),
        (["Gp G1 G2", "Y1", "Rp R1 R2"], {"stacking": True}, "Rp", "stack a card", "Gp", "draw"),
        (["G1", "R1 R2", "Y2"], {}, "R1", "First 1 did not call UNO", "0: catch", "0: pass"),
        (["R1 G1", "R1 G2 G3", "Y2"], {"jump_in": True}, "R1", "Jump in", "0: R1 uno", "0: pass"),
    ],
)
def test_offers_are_put_in_plain_words(resume, hands, options, before, asked, yes, no):
    turn = 1 if yes.startswith("0:") else 2
    for answer, move in (("yes", yes), ("N", no)):
        out, game = resume(make_moves(position(hands, turn=turn, **options), before), answer)
        assert asked in out
        assert moves_of(game)[1] == move


def test_yes_catches_on_your_own_turn_too_and_no_leaves_the_turn_to_you(resume):
    game = make_moves(position(["R3 B1 B2", "R2 B3"], turn=1), "R2")
    assert moves_of(resume(game, "no", "yes")[1]) == ["R2", "catch"]


@pytest.mark.parametrize(
    "typed",
    [
        ["UNO! wild red"],
        ["cx", "red uno"],
        ["cx uno", "r"],
    ],
)
def test_the_call_may_come_before_the_card_or_after_the_colour(resume, typed):
    assert moves_of(resume(position(["Cx G1", *OTHERS]), *typed)[1])[0] == "Cx Rz uno"


@pytest.mark.parametrize("typed", [["uno", "cx", "r"], ["cx", "Uno!", "r"]])
def test_an_early_call_counts_for_the_card_that_follows_and_is_undone_with_it(resume, typed):
    game = position(["Cx G1", *OTHERS])
    out, end = resume(game, *typed)
    assert ("You called UNO" in out, moves_of(end)[:2]) == (True, ["uno", "Cx Rz"])
    assert moves_of(resume(end, "undo")[1]) == []


def test_an_early_call_outlasts_quitting(run):
    Path("start.json").write_text(position(["R1 G1", *OTHERS]).to_json())
    run("play", "--resume=start.json", typed=["uno", "quit"])
    assert "You called UNO" in run("play", "--resume=uno-save-1.json", typed=["R1"]).out


def test_a_call_may_come_just_before_a_jump_in(resume):
    game = make_moves(position(["R1 G1", "R1 G2 G3", "Y2"], turn=1, jump_in=True), "R1")
    assert moves_of(resume(game, "uno", "R1")[1])[1] == "0: R1 uno"


@pytest.mark.parametrize(
    "line", ["R7 swap Charlie uno", "7 swap with charlie, UNO!", "R7 swap ch uno"]
)
def test_a_seven_may_name_its_player_on_the_same_line(resume, line):
    game = position(["R7 G1", *OTHERS], seven_zero=True)
    game.meta["names"] = ["Alice", "Bob", "Charlie"]
    assert moves_of(resume(game, line)[1])[0] == "R7 swap 2 uno"


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        (["p 4 red"], "'p 4 red' could mean R4 or P+ Rz"),
        (["p 7 red"], "write R7"),
        (["R7 swap ben"], "'ben' fits more than one player: write 1 for Ben or 2 for BEN"),
        (["7", "b"], "'b' fits more than one player"),
        (["7", "Al"], "'Al' as a player to choose: write 1 for Ben or 2 for BEN"),
        (["draw swap 1"], "cannot read 'draw swap 1'"),
    ],
)
def test_an_unclear_answer_is_told_its_cause(resume, typed, reply):
    game = named(position(["R7 R4 P+", *OTHERS], seven_zero=True), "Al", "Ben", "BEN")
    out, game = resume(game, *typed)
    assert (reply in unwrapped(out), moves_of(game)) == (True, [])


def test_a_number_is_a_seat_even_if_it_is_a_name_too(resume):
    game = named(position(["R7 G1 G2", *OTHERS], seven_zero=True), "1", "2", "3")
    assert moves_of(resume(game, "R7", "2")[1])[0] == "R7 swap 2"


def test_a_call_that_the_rules_do_not_ask_for_costs_nothing(resume):
    for typed in (["uno", "R1"], ["R1 uno"]):
        assert moves_of(resume(position(["R1 G1", *OTHERS], uno_penalty=0), *typed)[1])[0] == "R1"


def test_a_call_made_too_early_is_refused_and_not_kept(resume):
    _, game = resume(position(["Rb R1 G1", "Y1 Y2"]), "uno", "Rb", "R1")
    assert moves_of(game)[:3] == ["Rb", "R1", "catch"]


def test_a_player_may_have_the_name_of_a_command(resume):
    game = position(["R7 G1 G2", *OTHERS], seven_zero=True)
    game.meta["names"] = ["P", "Q", "R"]
    assert moves_of(resume(game, "R7", "q")[1])[0] == "R7 swap 1"


def test_a_refusal_names_players_and_not_seats(resume):
    game = position(["R7 G1 G2", *OTHERS], seven_zero=True)
    game.meta["names"] = ["Alice", "Bob", "Charlie"]
    out, _ = resume(game, "R7 swap 0")
    assert "1 for Bob" in out
    assert not re.search(r"seat \d", out)


@pytest.mark.parametrize("card", ["Cx", "R7"])
def test_a_very_long_answer_gets_a_short_refusal(resume, card):
    game = position([f"{card} G1 G2", *OTHERS], seven_zero=True)
    out, game = resume(game, card, "uno swap " * 500, " " * 2000 + "x" * 2000)
    assert out.count("'back')") == 2
    assert moves_of(game) == []


def test_the_victim_of_a_roulette_is_asked_for_the_colour(resume):
    game = make_moves(no_mercy(["R1", "Cr Y1 Y2"], draw="B1 B2 G3 Y4 Y5", turn=1), "Cr")
    out, _ = resume(game, "green")
    assert "Roulette!" in out
    assert "New in your hand: B1 B2 G3\n" in out


@pytest.mark.parametrize("columns", [None, 80])
def test_the_cards_that_a_roulette_turns_up_are_shown(resume, columns):
    out, _ = resume(no_mercy(["Cr R1 R2", "Y1"], draw="G1 R3 B2 Y2 " * 3), "Cr", columns=columns)
    assert "penalty of 4 cards, face up: G1 R3 B2 Y2" in unwrapped(out)


def test_your_own_roulette_asks_you_for_no_colour(resume):
    out, game = resume(no_mercy(["Cr R1 R2", "Y1"], draw="G1 R3 B2 Y2 " * 3), "Cr")
    assert (moves_of(game)[0], "Which colour" in out) == ("Cr", False)


def test_enter_makes_a_forced_move_at_a_terminal_but_not_in_a_script(resume):
    game = position(["G1 G2", "Y1 Y2"])
    assert moves_of(resume(game, "", columns=80)[1])[0] == "draw"
    assert moves_of(resume(game, "")[1]) == []


def test_the_opening_wild_asks_for_a_colour(resume):
    assert moves_of(resume(opening("Cx B1"), "y")[1]) == ["Yz"]


def test_a_forgotten_uno_is_caught(resume):
    out, game = resume(position(["R1 G1", "Y2 Y3"]), "R1")
    assert "as in 'R1 uno'" in out
    assert hands(game)[0] == "G1 B9 B9"


def test_your_own_bot_is_found_but_never_imported_for_a_file(run, own_bots):
    command = run("play", "--opponents", "own_bots:forgetful").lines[-1].split("unoadventure")[1]
    del sys.modules["own_bots"]
    assert run("play", "--resume", "uno-save-1.json").is_refusal("with --opponents")
    assert "own_bots" not in sys.modules
    assert run(*command.split()).status == 0


def test_a_bot_that_fails_does_not_lose_the_game(run, own_bots):
    Path("start.json").write_text(position(["R1 R2 R3", "Y1"]).to_json())
    result = run("play", "--resume=start.json", "--opponents=own_bots:broken", typed=["R1"])
    assert result.is_refusal("broken in seat 1 raised ValueError: oops (own_bots.py, line 6")
    assert moves_of(load_record(Path("uno-save-1.json").read_bytes())) == ["R1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--opponents", "clever"], "random, first, strong"),
        (["--opponents", *["first"] * 15], "from 1 to 14, not 15"),
        (["--opponents", "nowhere:bot"], "No module named 'nowhere'"),
        (["--opponents", "json:decoder"], "is not a bot"),
        (["--rules", "mattel"], "classic, simple, duel, adventure"),
        (["--rule", "stacking"], "needs a value"),
        (["--rule", "name=1"], "unknown rule 'name'"),
        (["--rule", "cls=1"], "unknown rule 'cls'"),
        (["--rule", "stacking=maybe"], "True or False"),
        (["--rule", "hand-size=60"], "too small to deal"),
        (["--name", " "], "cannot be empty"),
        (["--people", "Ann", ""], "cannot be empty"),
        (["--people", "Ann", "ann"], "the same name"),
        (["--people", *"ABCDEFGHIJKLMNOP"], "from 2 to 15, not 16"),
        (["--people", "Ann", "--name", "Ben"], "not allowed with"),
        (["--target", "0"], "at least 1"),
        (["--rule", "teams=2", "--opponents", "first", "first"], "teams"),
        (["--rule", "stack_rule=lower"], "higher"),
        (["--resume", "game.json", "--target", "9"], "keeps its rules"),
        (["--resume", "game.json", "--people", *"ABC"], "has 2 seats"),
        (["--resume", "missing.json"], "missing.json: No such file"),
        (["--resume", "game.json", "--match"], "keeps its rules"),
        (["--resume", "game.json", "--opponents", "first", "first"], "must name 1"),
        (["--resume", "odd.json"], '"names" must be 2 strings'),
        (["--pace", "-1"], "from 0 to 60"),
        (["--pace", "nan"], "from 0 to 60"),
        (["--pace", "0,5"], "such as 0.5"),
        (["--colour"], "unrecognized"),
    ],
)
def test_bad_options_are_refused_in_one_line(run, arguments, cause):
    game = Game(2)
    Path("game.json").write_text(game.to_json())
    game.meta["names"] = ["Alice", 7]
    Path("odd.json").write_text(game.to_json())
    assert run("play", *arguments).is_refusal(cause)


POLICY = """
from unoadventure import rl
from unoadventure.engine import Rules

default = rl.as_bot(lambda observation, mask: mask.argmax())
stacks = rl.as_bot(lambda observation, mask: mask.argmax(), rules=Rules(stacking=True))
"""


@pytest.mark.parametrize(
    ("bot", "options"),
    [("default", "--rules classic"), ("stacks", "--rules classic --rule stacking=true")],
)
def test_a_trained_bot_says_which_rules_to_give_before_a_game_starts(run, tmp_path, bot, options):
    require("numpy", "gymnasium", "pettingzoo")
    (tmp_path / "trained_policy.py").write_text(POLICY)
    command = ["play", "--seed=1", f"--opponents=trained_policy:{bot}"]
    refused = run(*command, typed=["draw"])
    assert refused.is_refusal(f"start the game with {options},")
    assert (refused.out, list(tmp_path.glob("*.json"))) == ("", [])
    assert run(*command, *options.split(), typed=["draw", "pass", "draw"]).status == 0
