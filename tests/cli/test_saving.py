import os
import subprocess
from pathlib import Path

import pytest

from tests.engine.helpers import position
from tests.support import COMMAND
from unoadventure.engine import Game, Rules, load_record


def files_here():
    return sorted(path.name for path in Path().iterdir())


def test_the_end_of_input_saves_to_a_new_file_and_the_last_line_names_it(run):
    Path("uno-save-1.json").write_text("precious")
    result = run("play", typed=["draw"])
    assert (result.status, result.lines[-1].split()[-1]) == (0, "uno-save-2.json")
    assert Path("uno-save-1.json").read_text() == "precious"
    assert load_record(Path("uno-save-2.json").read_bytes()).history[1].kind == "draw"


@pytest.mark.parametrize(
    ("typed", "files"),
    [
        (["quit"], []),
        (["draw", "quit"], ["uno-save-1.json"]),
        (["q"], []),
        (["draw", "Q", "save later.json"], ["uno-save-1.json"]),
        (["draw", 'save "My Game.json"', "QUIT"], ["My Game.json"]),
    ],
)
def test_quit_saves_only_what_would_be_lost(run, typed, files):
    assert run("play", "--seed=1", typed=typed).status == 0
    assert files_here() == files


@pytest.mark.parametrize(
    ("path", "cause"), [("no/such.json", "No such file"), (".", "not a file"), ("a\0b", "null")]
)
def test_a_failed_save_says_why_and_the_game_goes_on(run, path, cause):
    result = run("play", typed=[f"save {path}", "save good.json", "quit"])
    assert cause in result.out
    assert files_here() == ["good.json"]


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_save_that_fails_half_way_leaves_the_old_file(run, monkeypatch, step):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    old = Game(2).to_json()
    Path("game.json").write_text(old)
    monkeypatch.setattr(os, step, full_disk)
    typed = ["save game.json", "quit"]
    assert "No space left" in run("play", "--resume=game.json", typed=typed).out
    assert (files_here(), Path("game.json").read_text()) == (["game.json"], old)


def test_a_save_replaces_the_old_one_and_keeps_its_permissions(run):
    Path("game.json").touch(mode=0o600)
    mode = Path("game.json").stat().st_mode
    run("play", typed=["save game.json", "quit"])
    assert load_record(Path("game.json").read_bytes()).outcome is None
    assert Path("game.json").stat().st_mode == mode


@pytest.mark.parametrize(
    "content",
    ["my notes", '{"moves": []}', Game(2).to_json() + "\nmy notes"],
    ids=["text", "JSON", "more than a game"],
)
def test_a_script_replaces_nothing_but_a_saved_game(run, content):
    Path("notes.txt").write_text(content)
    assert "holds something else" in run("play", typed=["save notes.txt", "yes", "quit"]).out
    assert Path("notes.txt").read_text() == content


@pytest.mark.parametrize(("answer", "is_kept"), [("yes", False), ("no", True), ("", True)])
def test_a_terminal_asks_before_it_replaces_another_file(run, answer, is_kept):
    Path("notes.txt").write_text("my notes")
    out = run("play", typed=["save notes.txt", answer, "quit"], columns=80).out
    assert "notes.txt is not a saved game. Replace it?" in out
    assert (Path("notes.txt").read_text() == "my notes") is is_kept


@pytest.mark.parametrize("columns", [None, 80])
def test_a_read_only_file_is_never_replaced(run, columns):
    old = Game(2).to_json()
    Path("game.json").write_text(old)
    Path("game.json").chmod(0o444)
    assert "read-only" in run("play", typed=["save game.json", "yes", "quit"], columns=columns).out
    assert Path("game.json").read_text() == old


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        (["yes"], ["uno-save-1.json"]),
        (["save won.json"], ["won.json"]),
        (["won.json"], ["won.json"]),
        (["save no/such.json", "what", "y"], ["uno-save-1.json"]),
        (["no"], []),
        ([""], []),
        (["quit"], []),
    ],
)
def test_a_finished_game_is_offered_for_saving(run, typed, saved):
    Path("start.json").write_text(position(["R1", "Y1"]).to_json())
    assert run("play", "--resume=start.json", typed=["R1", *typed], columns=80).status == 0
    assert files_here() == ["start.json", *saved]
    for name in saved:
        assert run("replay", name).lines[-1] == "You won the round and scored 1 point."


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.slow
def test_records_never_replace_the_file_that_the_output_goes_to(tmp_path, stream):
    report = tmp_path / "report.txt"
    command = [*COMMAND, "simulate", "--games=1", "--records", report]
    with report.open("w") as file:
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: file}
        result = subprocess.run(command, **streams, text=True, timeout=300)
    assert result.returncode == 2
    assert "own output goes to that file" in (result.stderr or report.read_text())


def test_ctrl_c_before_a_bots_winning_move_is_told_saves_the_game(run, monkeypatch):
    def ctrl_c(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("unoadventure.cli.playing.narrator.sleep", ctrl_c)
    Path("start.json").write_text(position(["R1 G1 G2", "R2"]).to_json())
    assert run("play", "--resume=start.json", typed=["R1"], columns=80).status == 130
    assert "Computer won the round" in run("play", "--resume=uno-save-1.json").out


def test_a_roundabout_path_does_not_replace_another_file(run):
    Path("notes.txt").write_text("my notes")
    run("play", typed=["save missing/../notes.txt", "quit"])
    assert Path("notes.txt").read_text() == "my notes"


def test_a_script_keeps_another_game_and_says_where(run):
    games = [Game(3, seed=seed).to_json() for seed in (1, 2)]
    for number, old in enumerate(games, start=1):
        Path("game.json").write_text(old)
        out = run("play", typed=["save game.json", "draw", "save ./game.json", "quit"]).out
        assert out.count("is kept as") == out.count(f"is kept as game.json.{number}.bak") == 1
    assert files_here() == ["game.json", "game.json.1.bak", "game.json.2.bak"]
    assert [Path(name).read_text() for name in files_here()[1:]] == games


@pytest.mark.parametrize(("answer", "is_kept"), [("yes", False), ("no", True), ("", True)])
def test_a_terminal_asks_before_it_replaces_another_game(run, answer, is_kept):
    old = Game(3).to_json()
    Path("game.json").write_text(old)
    out = run("play", typed=["save game.json", answer, "quit"], columns=80).out
    assert "game.json holds another game. Replace it?" in out
    assert (files_here(), Path("game.json").read_text() == old) == (["game.json"], is_kept)


@pytest.mark.parametrize("columns", [None, 80])
def test_the_files_of_this_game_are_simply_replaced(run, columns):
    Path("a.json").write_text(position(["R1 R2 R3 R4", "Y7"]).to_json())
    typed = ["save b.json", "R1", "save a.json", "R2", "save b.json", "save a.json", "quit"]
    assert "Replace it?" not in run("play", "--resume=./a.json", typed=typed, columns=columns).out
    assert files_here() == ["a.json", "b.json"]
    assert [load_record(Path(name).read_bytes()).moves[2] for name in files_here()] == ["R2"] * 2


def test_a_file_that_another_game_has_taken_since_is_kept(run, monkeypatch):
    other = Game(3).to_json()

    def another_run_saves(*arguments):
        Path("game.json").write_text(other)
        os.utime("game.json", (1, 1))  # The clock may not have moved.
        return ""

    Path("game.json").write_text(Game(2, Rules(opening="ignore")).to_json())
    monkeypatch.setattr("unoadventure.cli.playing.rulebook.name_of", another_run_saves)
    run("play", "--resume=game.json", typed=["save game.json", "quit"])
    assert Path("game.json.1.bak").read_text() == other


@pytest.mark.parametrize("hand", ["R1 R2 R3", "R1"], ids=["under way", "over"])
@pytest.mark.parametrize(("answer", "moves"), [("yes", ("R1",)), ("no", ())])
def test_a_bare_save_offers_the_resumed_file(run, hand, answer, moves):
    Path("mine.json").write_text(position([hand, "Y7"]).to_json())
    out = run("play", "--resume=mine.json", typed=["R1", "save", answer], columns=80).out
    assert "Save to mine.json?" in out
    assert load_record(Path("mine.json").read_bytes()).moves[:1] == moves


def test_a_scripts_bare_save_is_told_that_file_and_reads_no_answer(run):
    Path("mine.json").write_text(position(["R1 R2 R3", "Y7"]).to_json())
    out = run("play", "--resume=mine.json", typed=["save", "R1"]).out
    assert ("as in 'save mine.json'" in out, "You played R1" in out) == (True, True)
