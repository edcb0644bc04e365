"""The examples in every manual run as written.

A manual's `python` and `pycon` blocks run in order and share their names. A block with an
`if __name__ == "__main__"` is a program of its own, and runs as one.
"""

import doctest
import re
import sys

import pytest

from tests.support import EXTRA_OF, PACKAGE, ROOT, require, run_process

MANUALS = [ROOT / "README.md", *sorted(PACKAGE.rglob("*.md"))]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(manual):
    return manual.relative_to(ROOT).as_posix()


def blocks_of(manual, *, programs):
    blocks = BLOCK.findall(manual.read_text(encoding="utf-8"))
    return [(language, code) for language, code in blocks if ('"__main__"' in code) == programs]


def require_imports_of(code):
    require(*(module for module in EXTRA_OF if re.search(rf"(import|from) {module}\b", code)))
    if re.search(r"unoadventure(\.| import )rl\b", code):
        require("numpy", "gymnasium", "pettingzoo")


@pytest.mark.parametrize(
    "manual",
    [
        # The checker starts a process for each solution.
        pytest.param(manual, marks=[pytest.mark.slow] if manual.parent.name == "checker" else [])
        for manual in MANUALS
        if blocks_of(manual, programs=False)
    ],
    ids=name_of,
)
def test_examples(manual, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, code in blocks_of(manual, programs=False):
        require_imports_of(code)
        if language == "python":
            exec(code, names)
        else:
            example = doctest.DocTestParser().get_doctest(code, {}, name_of(manual), None, 0)
            example.globs = names
            assert runner.run(example, clear_globs=False).failed == 0


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{name_of(manual)}-{number}")
        for manual in MANUALS
        for number, (_, code) in enumerate(blocks_of(manual, programs=True), start=1)
    ],
)
@pytest.mark.slow
def test_programs(code, tmp_path):
    require_imports_of(code)
    (tmp_path / "example.py").write_text(code, encoding="utf-8")
    result = run_process([sys.executable, "example.py"], cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert result.stdout


@pytest.mark.parametrize("manual", MANUALS, ids=name_of)
def test_links_lead_somewhere(manual):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", manual.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = manual.parent / path if path else manual
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def anchors_of(manual):
    headings = re.findall(r"^#+ (.*)", manual.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
