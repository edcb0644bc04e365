"""`play --people`: several people at one keyboard."""

import ctypes
import re
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.cli.helpers import CLEAR, moves_of, named, script_for
from tests.engine.helpers import hands, make_moves, position
from unoadventure.engine import Game, Rules, load_record

TO_ALTERNATE, TO_USUAL = "\x1b[?1049h", "\x1b[?1049l"


@pytest.fixture(autouse=True)
def windows_takes_escape_codes(monkeypatch):
    """The tests' output only passes for a console, so Windows would say that it takes none."""
    if sys.platform == "win32":
        monkeypatch.setattr(ctypes.windll.kernel32, "SetConsoleMode", lambda handle, mode: 1)


def usual_screen(out):
    """Return what the terminal is left with, which must not be its alternate screen."""
    left = re.sub(f"(?s){re.escape(TO_ALTERNATE)}.*?{re.escape(TO_USUAL)}", "", out)
    assert "\x1b" not in left
    assert "\x1b[3J" not in out  # That would erase the scrollback from either screen.
    return left


def ann_and_ben(hands, **options):
    names = ["Ann", "Ben", "Cat"][: len(hands)]
    return named(position(hands, **options), *names, bots=0)


@pytest.mark.parametrize(
    ("options", "names", "opponents"),
    [
        (["Ann", "Ben"], ["Ann", "Ben"], []),
        (["Ann"], ["Ann", "Computer"], ["strong"]),
        (["Ann", "Ben", "--opponents", "first"], ["Ann", "Ben", "Computer"], ["first"]),
    ],
)
def test_bots_sit_down_only_if_named_or_needed(run, options, names, opponents):
    run("play", "--people", *options)
    game = load_record(Path("uno-save-1.json").read_bytes())
    assert (game.meta, len(game.hands)) == ({"names": names, "opponents": opponents}, len(names))


def test_a_whole_game_saved_and_resumed_half_way(run):
    game = Game(3, Rules.preset("duel"), seed=2)
    typed = script_for(game, people=2)
    half = len(typed) // 2
    run("play", "--people", "Ann", "Ben", "--opponents=first", "--seed=2", typed=typed[:half])
    result = run("play", "--resume=uno-save-1.json", typed=typed[half:])
    winner = ["Ann", "Ben", "Computer"][game.outcome.winner]
    assert result.lines[-1] == f"{winner} won the round and scored {game.outcome.score} points."


def test_a_hand_is_shown_after_its_owner_has_the_keyboard_and_is_cleared_before_the_next(resume):
    game = ann_and_ben(["R1 G2 G3", "R4 Y6 Y7"], draw="B8 B9")
    out, _ = resume(game, "", "draw", "", "R4", "", columns=80)
    pages = out.split(CLEAR)  # One for all to see, and then one with a hand.
    screens = [shared + own for shared, own in zip(pages[::2], pages[1::2], strict=False)]
    secrets = {"Ann": {"R1", "G2", "G3", "B8"}, "Ben": {"Y6", "Y7"}}
    for screen, name, other in zip(
        screens, ["Ann", "Ben", "Ann"], ["Ben", "Ann", "Ben"], strict=False
    ):
        before, after = screen.split(f"{name}, take the keyboard")
        assert not set(re.findall(r"\w+", before)) & (secrets["Ann"] | secrets["Ben"])
        assert not set(re.findall(r"\w+", after)) & secrets[other]
        assert f"{name}'s hand" in after
    assert "New in Ann's hand: B8" in screens[2]


def test_no_command_shows_a_hand_before_the_keyboard_is_taken(resume):
    typed = ["table", "hint", "scores", "history", "R1", "undo"]
    out, game = resume(ann_and_ben(["R1 G2 G3", "R4 Y6 Y7"]), *typed, columns=80)
    assert re.search(r"Now +Ann: +3 cards", out)
    assert not re.search("G2|G3|R4|Y6|Y7|Hint:|points", out)
    assert moves_of(game) == []


def test_whoever_plays_again_keeps_the_keyboard(resume):
    out, game = resume(ann_and_ben(["Rb R1 G3 G4", "Y6"]), "", "Rb", "R1", columns=80)
    assert (out.count("Ann, take the keyboard"), moves_of(game)) == (1, ["Rb", "R1"])


def test_the_screen_is_the_same_whether_or_not_someone_could_jump_in(resume):
    with_twin, without = (
        resume(ann_and_ben(["R1 G2 G3", "Y6 Y7", cat], jump_in=True), "", "R1", "", columns=80)[0]
        for cat in ("R1 B2", "B1 B2")
    )
    assert with_twin.split("Saved to")[0] == without.split("Saved to")[0]
    assert "Ben's hand" in without


def test_someone_jumps_in_by_typing_their_name(resume):
    game = ann_and_ben(["R1 G2 G3", "Y6 Y7", "R1 B2 B3"], jump_in=True)
    _, game = resume(game, "", "R1", "cat", "R1", columns=80)
    assert moves_of(game) == ["R1", "2: R1"]


def test_a_missed_call_can_be_caught_or_made_good_between_turns(resume):
    game = ann_and_ben(["R1 G2", "Y6 Y7"])
    assert hands(resume(game, "", "R1", "catch", columns=80)[1])[0] == "G2 B9 B9"
    assert moves_of(resume(game, "", "R1", "uno", "catch", columns=80)[1]) == ["R1", "0: uno"]


def test_undo_goes_back_to_your_own_decision_and_hides_your_hand(resume):
    game = ann_and_ben(["R1 R2 G3 G4", "R4 Y6 Y7"])
    out, game = resume(game, "", "R1", "", "R4", "", "undo", columns=80)
    assert moves_of(game) == []
    assert "'s hand" not in out.split(CLEAR)[-1]


def test_quitting_takes_the_hand_off_the_screen(resume):
    out, _ = resume(ann_and_ben(["R1 G2 G3", "Y6 Y7"]), "", "quit", columns=80)
    assert "G2" in out
    assert "G2" not in out.split(CLEAR)[-1]


def test_a_person_who_joined_after_a_swap_is_shown_their_hand(resume):
    game = position(["R7 G2 G3", "Y6 Y7"], seven_zero=True)
    make_moves(game, "R7 swap 1", "host: join", "draw")
    assert "Cat's hand:  B9" in resume(named(game, "Ann", "Ben", "Cat", bots=0))[0]


def test_people_can_take_over_the_seats_of_a_saved_game(resume):
    _, game = resume(position(["R1 R2", "Y1", "Y2"]), options=["--people", "Ann", "Ben"])
    assert game.meta == {"names": ["Ann", "Ben", "Computer"], "opponents": ["first"]}


@pytest.mark.parametrize(
    ("typed", "last_words"),
    [
        (["", "R1 uno", "", "draw", "", "R2", "no"], "Ann won the round"),
        (["", "R1 uno", "quit"], "--resume uno-save-1.json"),
        (["", "R1 uno", "", "save mine.json", "quit"], "--resume mine.json"),
        (["", "R1 uno", "undo", "", "quit"], "--resume uno-save-1.json"),
        ([""], "--resume uno-save-1.json"),
    ],
    ids=["won", "quit", "saved", "undone", "end of input"],
)
def test_every_way_out_brings_back_the_usual_screen_with_no_hand_on_it(run, typed, last_words):
    Path("start.json").write_text(ann_and_ben(["R1 R2", "Y6 Y7"]).to_json())
    out = run("play", "--resume=start.json", typed=typed, columns=80).out
    assert "Ann's hand: 2 cards" in out
    assert "'s hand: 2 cards" not in usual_screen(out)
    assert last_words in usual_screen(out)


def test_a_second_signal_that_ends_the_process_brings_it_back_too(run, monkeypatch, capsys):
    def hint_during_which_it_ends(*arguments):
        last_acts[0]()
        shown.append(capsys.readouterr().out)
        raise KeyboardInterrupt

    def stopping_once(last_act):
        last_acts.append(last_act)
        return nullcontext(lambda: None)

    last_acts, shown = [], []
    monkeypatch.setattr("unoadventure.cli.playing.host.stopping_once", stopping_once)
    monkeypatch.setattr("unoadventure.cli.playing.prompt.hint_for", hint_during_which_it_ends)
    run("play", "--people", "Ann", "Ben", typed=["", "hint"], columns=80)
    assert "--resume uno-save-1.json" in usual_screen(shown[0])


def test_more_than_a_screenful_waits_since_it_cannot_be_scrolled_back(resume):
    game = ann_and_ben(["G1", "Y1"], draw="B9 " * 40)
    make_moves(game, *["draw"] * 30)
    reply = resume(game, "", "history", "", columns=80)[0].split("> history\n")[1]
    first, second, *_ = re.split(r"(?m)^.* > .*\n", reply)
    assert (first.count("drew"), second.count("drew")) == (23, 7)
