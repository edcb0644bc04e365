"""Finding the solution, however it is laid out, and refusing a folder that has none to check."""
# ruff: noqa: E501

import contextlib
import io
import os
import re
import shutil
import sys
import tarfile
import textwrap
import zipfile

import pytest

from tests.checker.helpers import (
    PYTHON,
    SOLUTIONS,
    not_ok,
    planted,
    require_dotnet,
    results_of,
    write,
)
from tests.support import COMMAND, PACKAGE, run_process
from unoadventure.checker import PARTS, check
from unoadventure.checker.solutions import archives, csharp
from unoadventure.checker.solutions.finding import find_solution

HEAD, *_REST = re.split(r"(?m)^(?=class (?:Card|Player|GameManager)\b)", PYTHON)
CARDS, PLAYER, GAME = _REST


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
    "the spec's case": {"My uno v1.2.PY": in_the_specs_case(PYTHON)},
    "a name from the standard library": {"code.py": PYTHON},
    "a byte-order mark and a virtual environment": {
        "uno.py": PYTHON.replace("\n", "\r\n").encode("utf-8-sig"),
        "env/pyvenv.cfg": "",
        "env/lib/uno.py": PYTHON,
    },
    "a package with data of its own": modules("uno/", "uno.")
    | {
        "uno/__init__.py": "from importlib.resources import files\n(files('uno') / 'a.txt').read_text()",
        "uno/a.txt": "UNO",
    },
    "an annotated enum, made by a call": {
        "uno.py": re.sub(
            r"(?s)class ColorEnum.*?= 3",
            "ColorEnum: type = Enum('ColorEnum', 'GREEN RED BLUE YELLOW', start=0)",
            PYTHON,
        ).replace("ColorYellow", "YELLOW")
    },
    "one colour with an odd name": {"uno.py": PYTHON.replace("ColorGreen", "COLOR_GREN")},
    "loose modules beside an __init__ that is out of date": modules("uno/", "")
    | {"uno/__init__.py": "from .old import Deck"},
    "a helper with the name of one in another folder": {
        "drafts/rules.py": "SIZE = 1",
        "src/rules.py": "SIZE = 7",
        "src/uno.py": "import rules\n" + PYTHON.replace("range(7)", "range(rules.SIZE)"),
    },
    "a package that is imported by its full name": {
        "v1.0/uno/cards.py": HEAD + CARDS,
        "v1.0/uno/uno.py": "import uno.cards\ntry: from .cards import *\nexcept ImportError: pass\n"
        + (PLAYER + GAME).replace("JokerCard", "uno.cards.JokerCard"),
    },
    "a backup of one file": modules("", "") | {"player_old.py": "class Player: ..."},
    "names from the standard library, imported": {
        "code.py": HEAD + CARDS,
        "queue.py": "",
        "token.py": f"import queue\nfrom code import *\n{PLAYER}",
        "game.py": f"from token import *\n{GAME}",
    },
    "folders and files named for tests and builds": {
        "build/cards.py": HEAD + CARDS,
        "test.py": f"from build.cards import *\nopen('.names')\n{PLAYER}{GAME}",
        ".names": "Alice",
    },
    "a menu that asks until it is answered": {
        "uno.py": PYTHON + "while True:\n  try: input(); break\n  except: print('Again')"
    },
    "all that a script may do": {
        "banner.txt": "UNO",
        "src/art/logo.txt": "UNO",
        "src/big.py": "x = [" + "1," * 600_000 + "]",
        "src/uno.py": 'BANNER = "#" * 20 + """\nclass Player: a note\n""" + open("banner.txt").read()\n'
        + f"open('art/logo.txt')\nif BANNER:\n{textwrap.indent(PYTHON, '    ')}\ninput('Names? ')",
        "src/hints.py": "class Player(Protocol): ...\nclass Card(Protocol): ...",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_layouts(layout, tmp_path):
    assert not_ok(results_of(write(tmp_path / "Alice B", LAYOUTS[layout]))) == {}


@pytest.mark.slow
def test_a_folder_of_code_hides_an_installed_package_and_one_of_data_does_not(
    tmp_path, monkeypatch
):
    installed = {"build/__init__.py": "", "art/__init__.py": "LOGO = 'UNO'"}
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "installed", installed)))
    files = {
        "build/cards.py": HEAD + CARDS,
        "art/logo.txt": "UNO",
        "uno.py": f"from art import LOGO\nfrom build.cards import *\n{PLAYER}{GAME}",
    }
    assert not_ok(results_of(write(tmp_path / "alice", files))) == {}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.slow
def test_a_zip_in_a_zip_in_a_folder_is_unpacked_elsewhere(tmp_path):
    inner = zipped({"tp\\uno.py": PYTHON, "__MACOSX/tp/uno.py": PYTHON, "tp/../../../stray": ""})
    files = {"alice/in.ZIP": zipped({"uno.zip": inner}), "alice/spec.zip": zipped({"a.pdf": ""})}
    assert not_ok(results_of(write(tmp_path, files) / "alice")) == {}
    assert sorted(it.name for it in tmp_path.rglob("*")) == ["alice", "in.ZIP", "spec.zip"]


def tarred(files, compression="gz"):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
        link = tarfile.TarInfo("link.py")
        link.type, link.linkname = tarfile.SYMTYPE, str(SOLUTIONS / "python" / "uno.py")
        archive.addfile(link)
    return data.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "compression"), [("a.tar", ""), ("a.tar.gz", "gz"), ("A.TGZ", "gz")]
)
def test_a_tar_file_is_read_without_its_links(name, compression, tmp_path):
    files = {"./tp/uno.py": PYTHON, "tp/._uno.py": PYTHON, "tp/.git/uno.py": PYTHON, str(tmp_path / "stray"): ""}  # fmt: skip
    write(tmp_path, {name: tarred(files, compression)})
    assert not_ok(results_of(tmp_path / name)) == {}
    assert os.listdir(tmp_path) == [name]


@pytest.mark.slow
@pytest.mark.parametrize("written", ["re\u0300gles".encode(), "règles".encode(), "règles".encode("cp437")])  # fmt: skip
def test_an_accent_survives_in_a_zip_that_does_not_name_its_encoding(written, tmp_path):
    filler = "x" * len(written)
    files = {f"{filler}.py": HEAD, "uno.py": f"from règles import *\n{CARDS}{PLAYER}{GAME}"}
    write(tmp_path, {"a.zip": zipped(files).replace(filler.encode(), written)})
    assert not_ok(results_of(tmp_path)) == {}


@pytest.mark.parametrize(("name", "packed"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_an_archive_over_a_limit_is_refused(name, packed, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_LARGEST_CONTENT", 1_000_000)
    monkeypatch.setattr(archives, "_MOST_FILES", 2)
    for files in ({"big.py": "#" * 1_000_001}, dict.fromkeys(["a.py", "b", "c"], "")):
        report = check(write(tmp_path, {name: packed(files)}) / name)
        assert report.error == f"{name} unpacks to over the limit of 2 files or 1 MB"


def test_what_a_tar_file_holds_beside_the_solution_has_a_limit_too(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_LARGEST_TAR", 1_000)
    report = check(write(tmp_path, {"a.tgz": tarred({"bin/big": "#" * 1_000})}))
    assert report.error.startswith("a.tgz unpacks to far over the limit")


@pytest.mark.slow
def test_a_file_written_far_above_the_solution_is_gone_after_the_check(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(write(tmp_path / "a/b/c/d", {"kept": ""})))
    code = f"import os\nfor it in '.', os.path.dirname(__file__): open(it + '/../../../log', 'w')\n{PYTHON}"
    assert not_ok(results_of(write(tmp_path / "alice", {"uno.py": code}))) == {}
    assert sorted(it.name for it in tmp_path.rglob("*") if it.is_file()) == ["kept", "uno.py"]


@pytest.mark.parametrize("kind", ["/uno.py", ".py", ".zip"])
def test_a_whole_class_is_told_what_to_type(kind, tmp_path, monkeypatch):
    code = "class Card: ...\nclass Player: ...\nclass GameManager: ..."
    files = {f"my class/{it}{kind}": f"{code}  # {it}" for it in range(60)}
    if kind == ".zip":
        files = {name: zipped({"uno.py": text}) for name, text in files.items()}
    monkeypatch.chdir(write(tmp_path, files))
    error = check("my class").error
    assert error.startswith("found 60 solutions (0")
    assert error.endswith(f'unoadventure check "my class{os.sep}*"')


@pytest.mark.slow
def test_the_port_passes_its_own_check():
    report = check(PACKAGE)
    assert (report.language, report.error, report.passed) == ("Python", None, True)
    assert (report.score, report.notes) == (28, [])
    assert [(it.part, it.verdict) for it in report.results] == [(part, "ok") for part in PARTS]


@pytest.mark.slow
def test_a_solution_with_our_name_is_not_mistaken_for_the_port(tmp_path):
    files = modules("unoadventure/", "unoadventure.")
    files["unoadventure/game_manager.py"] = ""
    found = not_ok(results_of(write(tmp_path, files)))
    of_the_game = [*PARTS[PARTS.index("GameManager") :][:4], *PARTS[-4:]]
    assert found == dict.fromkeys(of_the_game, "missing")


OLD = PYTHON.replace("range(7)", "range(6)")
PROJECT = {
    file.relative_to(SOLUTIONS / "csharp").as_posix(): file.read_bytes()
    for pattern in ("*.cs", "*.csproj")
    for file in (SOLUTIONS / "csharp").rglob(pattern)
}
CLASS_FILES = {os.path.basename(name): text for name, text in PROJECT.items() if name.endswith(".cs")}  # fmt: skip


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"uno.pdf": "class Player"}, "found no solution"),
        ({}, "found no solution"),
        ({"tp/uno.ipynb": "{}"}, "tp/uno.ipynb is a notebook: export it as a .py file"),
        ({"uno.zip": zipped({"uno.ipynb": "{}"})}, "uno.ipynb is a notebook"),
        ({"uno.py": PYTHON + "#" * 1_000_000}, "uno.py is over the limit of 1 MB"),
        ({"uno.zip": zipped({"uno.py": PYTHON})[:200]}, "uno.zip cannot be unpacked"),
        ({"uno.tgz": tarred({"uno.py": PYTHON})[:200]}, "uno.tgz cannot be unpacked"),
        ({"uno.tar": b"no tar"}, "uno.tar cannot be unpacked"),
        ({"tp/uno.rar": b"Rar!"}, "cannot look inside tp/uno.rar"),
        ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"uno.py": PYTHON})})})}, "cannot look inside c.zip"),
        ({"uno.zip": zipped({"uno.py": PYTHON}, zipfile.ZIP_BZIP2)}, "uno.zip is packed in a way that we cannot read"),
        ({"uno.zip": zipped({"uno.py": PYTHON}, zipfile.ZIP_LZMA)}, "uno.zip is packed in a way that we cannot read"),
        ({"alice.py": PYTHON, "bob.py": OLD}, "found 2 solutions (alice.py, bob.py)"),
        (modules("a/", "") | modules("b/", "") | {"b/player.py": "class Player: ..."}, "found 2 solutions (a, b)"),
        ({"a/uno.py": PYTHON, "a/rules.py": "SIZE = 7", "b/uno.py": PYTHON, "b/rules.py": "SIZE = 6"}, "found 2 solutions (a, b)"),
        ({"a/__init__.py": PYTHON, "b/__init__.py": OLD}, "found 2 solutions (a, b)"),
        ({"old/uno.py": OLD, "fixed.zip": zipped({"uno.py": PYTHON})}, "found 2 solutions (fixed.zip, old)"),
        ({"old/uno.py": OLD, "fixed.zip": zipped({"player.py": PLAYER})}, "found 2 solutions (fixed.zip, old)"),
        ({"old/uno.py": OLD, "fixed.zip": b"PK"}, "found 2 solutions (fixed.zip, old)"),
        ({"old/uno.py": OLD, "fixed.rar": b"Rar!"}, "found 2 solutions (fixed.rar, old): keep only one (an archive that we cannot read"),
        ({"all.zip": zipped({"uno.py": OLD, "fixed.zip": zipped({"uno.py": PYTHON})})}, "found 2 solutions (fixed.zip, uno.py)"),
        ({"Player.cs": "class Player {}", "uno.7z": b"7z"}, "found 2 solutions (Player.cs, uno.7z)"),
    ],
)  # fmt: skip
def test_a_hand_in_without_one_solution_is_not_graded(files, cause, tmp_path):
    report = check(write(tmp_path, files))
    assert cause in report.error
    assert "\n" not in report.error
    assert (report.results, report.graded) == ([], False)


@pytest.mark.parametrize("fourth", [{"uno.py": OLD}, {"player.py": PLAYER}, {"uno.rar": "Rar!"}])
def test_a_course_sites_download_says_how_many_it_holds(fourth, tmp_path, monkeypatch):
    files = {f"{it}/uno.zip": zipped({"uno.py": f"{PYTHON}# {it}"}) for it in "abc"}
    monkeypatch.chdir(write(tmp_path, {"exam.zip": zipped(files | under("d", fourth))}))
    report = check("exam.zip")
    assert not report.graded
    assert report.error.startswith("found 4 solutions (a, b, c, d): unpack it")
    assert report.error.endswith(f"unoadventure check exam{os.sep}*")


@pytest.mark.parametrize(
    "files",
    [
        {"uno.zip": zipped({"uno.py": PYTHON}), "Player.cs": "class Player {}"},
        {"all.zip": zipped({"uno.zip": zipped({"uno.py": PYTHON}), "player.py": "class Player: ..."})},
        {"uno.py": PYTHON, "uno.zip": zipped({"tp/uno.py": PYTHON.replace("\n", "\r\n")})},
        {"uno.py": PYTHON, "test_uno.py": "import uno", "uno.zip": zipped({"uno.py": PYTHON})},
        {"uno.zip": zipped({"uno.py": PYTHON}), "uno (1).zip": zipped({"uno.py": PYTHON})},
        {"uno.py": PYTHON, "uno (1).py": PYTHON},
        {"a/uno.py": PYTHON, "a/__init__.py": "", "b/uno.py": PYTHON, "__init__.py": "# All."},
        {"uno.py": PYTHON, "art.zip": zipped({"logo.txt": "UNO"}, zipfile.ZIP_BZIP2), "log.gz": ""},
        {"uno.py": PYTHON, "uno.ipynb": "{}"},
    ],
)  # fmt: skip
def test_copies_and_strays_leave_one_solution(files, tmp_path):
    sources = find_solution(str(write(tmp_path / "alice", files)), tmp_path / "unpacked")
    (home,) = set(sources.homes.values())
    assert (home.name, home.read_text(encoding="utf-8")) == ("uno.py", PYTHON)


@pytest.mark.parametrize(
    "files",
    [
        {"uno.zip": zipped(PROJECT), "Player.cs": "class Player {"},
        PROJECT | under("UnoAdventure/Backup", PROJECT),
        CLASS_FILES | {name.replace(".", " (1)."): text for name, text in CLASS_FILES.items()},
    ],
    ids=["a zip and a stray file", "a backup inside the project", "each file twice"],
)
@pytest.mark.slow
def test_copies_and_strays_are_not_compiled(files, tmp_path):
    require_dotnet()
    assert not_ok(results_of(write(tmp_path, files))) == {}


def test_a_hard_link_in_a_tar_is_a_file_and_counts_towards_the_limit(tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "a.tgz", "w:gz") as archive:
        archive.add(SOLUTIONS / "python" / "uno.py", "bin/uno.py")
        link = tarfile.TarInfo("uno.py")
        link.type, link.linkname = tarfile.LNKTYPE, "bin/uno.py"
        archive.addfile(link)
    sources = find_solution(str(tmp_path / "a.tgz"), tmp_path / "unpacked")
    assert sources.homes["Card"].read_text(encoding="utf-8") == PYTHON
    monkeypatch.setattr(archives, "_LARGEST_CONTENT", 100)
    assert "over the limit" in check(tmp_path / "a.tgz").error


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
@pytest.mark.parametrize("is_packed", [True, False])
@pytest.mark.slow
def test_a_write_that_the_machine_refuses_is_not_the_students_fault(is_packed, tmp_path):
    files = {"uno.py": f"open('art.txt')\n{PYTHON}", "art.txt": "#" * 500_000}
    write(tmp_path, {"uno.zip": zipped(files)} if is_packed else files)
    limited = ["sh", "-c", 'ulimit -f 200; exec "$@"', "sh", *COMMAND]
    result = run_process([*limited, "check", str(tmp_path), "--json"])
    assert '"graded": false' in result.stdout
    assert "the system refused the check" in result.stderr


@pytest.mark.slow
def test_a_file_is_checked_without_its_neighbours(tmp_path):
    write(tmp_path, {"alice.py": PYTHON, "bob.py": PYTHON})
    assert not_ok(results_of(tmp_path / "alice.py")) == {}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"uno.py": PYTHON.encode("utf-16")}, "uno.py is not in UTF-8"),
        ({"uno.py": "class Card:\n  def (self): ..."}, "invalid syntax (uno.py, line 2)"),
        ({"uno.py": "import not_there\nclass Card(not_there.Base): ..."}, "'not_there' (uno.py, line 1)"),
        (modules("", "") | {"player.py": "from cards.kind import Card\nclass Player(Card): ..."}, "cards.kind' (player.py, line 1)"),
        ({"uno/__init__.py": "import not_there\nclass Card(not_there.Base): ..."}, "'not_there' (uno/__init__.py, line 1)"),
        ({"uno.py": "class Card: raise OSError('two\\nlines')"}, "raises OSError: two"),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_code_that_does_not_load_scores_0_and_is_told_why_in_one_line(files, cause, tmp_path):
    report = check(write(tmp_path, files))
    assert cause in report.error
    assert "\n" not in report.error
    assert (report.results, report.passed, report.graded) == ([], False, True)


def test_two_solutions_in_two_languages_or_two_projects(tmp_path):
    assert "(csharp, python)" in check(SOLUTIONS).error
    shutil.copytree(planted("csharp", tmp_path) / "UnoAdventure", tmp_path / "Old")
    write(tmp_path, {"Old/Player.cs": "class Player {}"})
    assert "(Old, UnoAdventure)" in check(tmp_path).error


def test_without_dotnet_a_line_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("DOTNET_ROOT", raising=False)
    monkeypatch.setattr(csharp, "DEFAULT_FOLDERS", ())
    report = check(SOLUTIONS / "csharp")
    assert report.language == "C#"
    assert "install the .NET SDK" in report.error
    assert not report.graded


@pytest.mark.slow
def test_a_python_that_does_not_start_is_not_the_solutions_fault(monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "nowhere")
    report = check(SOLUTIONS / "python")
    assert "does not start on this machine" in report.error
    assert not report.graded


def test_what_is_no_folder(tmp_path):
    report = check(tmp_path / "nowhere")
    assert (report.error, report.graded) == ("there is no such folder", False)
    with contextlib.suppress(OSError):  # On Windows, a link takes rights that few users have.
        (tmp_path / "loop").symlink_to(tmp_path / "loop")
    assert check(tmp_path / "loop").error == "there is no such folder"
