"""Finding the solution, however it is laid out, and refusing a folder that has none to check."""

import re
import shutil

import pytest

from tests.checker.helpers import PYTHON, SOLUTIONS, not_ok, planted, results_of
from tests.support import PACKAGE
from unoadventure import UnoException
from unoadventure.checker import PARTS, check

HEAD, *_REST = re.split(r"(?m)^(?=class (?:Card|Player|GameManager)\b)", PYTHON)
CARDS, PLAYER, GAME = _REST


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def modules(place, prefix, *, from_cards=None):
    """The solution as four modules, which import each other with this prefix."""
    return {
        f"{place}enums.py": HEAD,
        f"{place}cards/kinds.py": f"from {from_cards or prefix}enums import *\n{CARDS}",
        f"{place}player.py": f"from {prefix}cards.kinds import *\n{PLAYER}",
        f"{place}game_manager.py": f"from {prefix}player import *\n{GAME}",
        f"{place}main.py": "input('Names? ')",
    }


def in_the_specs_case(code):
    names = re.findall(r"def ([a-z]\w+)\(self", code)
    for name in [*names, "name", "hand", "color", "players", "deck", "discard_pile"]:
        code = re.sub(rf"(?:(?<=\.)|(?<=def )){name}\b", name.title().replace("_", ""), code)
    return code


LAYOUTS = {
    "loose modules": modules("", ""),
    "a package with our name": modules("src/unoadventure/", "unoadventure.")
    | {"src/unoadventure/__init__.py": "", "tests/test_it.py": "class Player: ..."},
    "the inside of a package, renamed": modules("", "uno_game."),
    "relative imports and no __init__": modules("uno/", ".", from_cards=".."),
    "the spec's case": {"My uno v1.2.py": in_the_specs_case(PYTHON)},
    "a name from the standard library": {"code.py": PYTHON},
    "a byte-order mark and a virtual environment": {
        "uno.py": PYTHON.replace("\n", "\r\n").encode("utf-8-sig"),
        "env/pyvenv.cfg": "",
        "env/lib/uno.py": PYTHON,
    },
    "a backup of one file": modules("", "") | {"player_old.py": "class Player: ..."},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, tmp_path):
    assert not_ok(results_of(write(tmp_path / "Alice B", LAYOUTS[layout]))) == {}


def test_the_port_passes_its_own_check():
    report = check(PACKAGE)
    assert (report.language, report.error, report.passed) == ("Python", None, True)
    assert [(it.part, it.verdict) for it in report.results] == [(part, "ok") for part in PARTS]


def test_a_solution_with_our_name_is_not_mistaken_for_the_port(tmp_path):
    files = modules("unoadventure/", "unoadventure.")
    files["unoadventure/game_manager.py"] = ""
    found = not_ok(results_of(write(tmp_path, files)))
    of_the_game = [*PARTS[PARTS.index("GameManager") :][:4], *PARTS[-4:]]
    assert found == dict.fromkeys(of_the_game, "missing")


def test_a_file_is_checked_without_its_neighbours(tmp_path):
    write(tmp_path, {"alice.py": PYTHON, "bob.py": PYTHON})
    assert check(tmp_path / "alice.py").passed


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": "class Player"}, "found no solution"),
        ({"alice.py": PYTHON, "bob.py": PYTHON}, "2 solutions, so give one of them: alice.py, bob"),
        (modules("a/", "") | modules("b/", ""), "2 solutions, so give one of them: a, b"),
        ({"uno.py": "class Card:\n  def (self): ..."}, "invalid syntax (uno.py, line 2)"),
        ({"uno.py": "import not_there\nclass Card: ..."}, "'not_there' (uno.py, line 1)"),
        ({"uno.py": "class Card: ...\ninput()"}, "waits for input (uno.py, line 2)"),
    ],
)  # fmt: skip
def test_a_folder_that_cannot_be_checked_is_told_why_in_one_line(files, cause, tmp_path):
    report = check(write(tmp_path, files))
    assert cause in report.error
    assert "\n" not in report.error
    assert (report.results, report.passed) == ([], False)


def test_two_solutions_in_two_languages_or_two_projects(tmp_path):
    assert check(SOLUTIONS).error.endswith("csharp/UnoAdventure, python/uno.py")
    shutil.copytree(planted("csharp", tmp_path) / "UnoAdventure", tmp_path / "Old")
    assert check(tmp_path).error.endswith("give one of them: Old, UnoAdventure")


def test_without_dotnet_a_line_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("DOTNET_ROOT", raising=False)
    report = check(SOLUTIONS / "csharp")
    assert report.language == "C#"
    assert "install the .NET SDK" in report.error


def test_what_is_no_folder(tmp_path):
    assert check(tmp_path / "nowhere").error == "there is no such folder"
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    assert check(tmp_path / "loop").error == "there is no such folder"
    with pytest.raises(UnoException, match="None is not a path"):
        check(None)
