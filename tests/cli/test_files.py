"""Before other content replaces a file, the old one is kept under another name."""

import os
import stat

import pytest

from unoadventure import UnoException
from unoadventure.cli.files import replacing


def write(file, text, **options):
    """Replace the file, and return the copies that were made."""
    kept = []
    with replacing(str(file), lambda _: True, on_kept=kept.append, **options) as draft:
        draft.write(text)
    return kept


def test_each_old_content_is_kept_under_the_next_free_name(tmp_path):
    file = tmp_path / "game.json"
    file.write_text("first")
    assert write(file, "other") == [tmp_path / "game.json.1.bak"]
    assert write(file, "third") == [tmp_path / "game.json.2.bak"]
    assert {it.name: it.read_text() for it in tmp_path.iterdir()} == {
        "game.json": "third",
        "game.json.1.bak": "first",
        "game.json.2.bak": "other",
    }


@pytest.mark.parametrize("old", [None, "", "new"])
def test_nothing_is_kept_if_nothing_would_be_lost(tmp_path, old):
    file = tmp_path / "game.json"
    if old is not None:
        file.write_text(old)
    assert write(file, "new") == []
    assert list(tmp_path.iterdir()) == [file]


def test_the_copy_may_go_to_another_folder(tmp_path):
    file = tmp_path / "bob.txt"
    file.write_text("old")
    assert write(file, "new", keep_in=tmp_path / "old") == [tmp_path / "old/bob.txt.1.bak"]
    assert (tmp_path / "old/bob.txt.1.bak").read_text() == "old"


def test_a_file_that_cannot_be_kept_is_not_replaced(tmp_path):
    file = tmp_path / "bob.txt"
    file.write_text("old")
    with pytest.raises(UnoException, match="cannot save to"):
        write(file, "new", keep_in=tmp_path / "no/such/folder")
    assert file.read_text() == "old"
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_copy_is_as_private_as_the_file(tmp_path):
    file = tmp_path / "grades.csv"
    file.write_text("old")
    file.chmod(0o600)
    (copy,) = write(file, "new")
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
