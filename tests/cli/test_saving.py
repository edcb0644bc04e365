import os
from pathlib import Path

import pytest

from unoadventure.engine import Game, load_record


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
    assert "No space left" in run("play", typed=["save game.json", "quit"]).out
    assert (files_here(), Path("game.json").read_text()) == (["game.json"], old)


def test_a_save_replaces_the_old_one_and_keeps_its_permissions(run):
    Path("game.json").touch(mode=0o600)
    mode = Path("game.json").stat().st_mode
    run("play", typed=["save game.json", "quit"])
    assert load_record(Path("game.json").read_bytes()).outcome is None
    assert Path("game.json").stat().st_mode == mode
