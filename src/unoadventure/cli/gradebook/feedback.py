"""The feedback folder, which is sent to students: a text file for each path, and nothing else.

A folder beside it holds the old files and a record of what we wrote, which shows what was typed.
"""

import dataclasses
import hashlib
import json
import os
import re
from pathlib import Path

from unoadventure import UnoException
from unoadventure.checker import PARTS, VERDICTS, Report
from unoadventure.cli.files import cause_of, replacing
from unoadventure.cli.gradebook.cells import code_of
from unoadventure.cli.gradebook.news import FEEDBACK, News
from unoadventure.cli.gradebook.paths import Students, key_of, seen_from

_LONGEST_NAME = 60
_EARLIER = "From earlier feedback:"
# Earlier releases kept no record. Their files have the path, the verdicts and the rest like this.
_OLD_PATH = re.compile(r"(?m)^(\S.*?)  (?:C#  |Python  |not checked: )")
_OLD_VERDICT = re.compile(rf"(?m)^({'|'.join(VERDICTS)}) +([\w.]+)")
_OLD_DETAIL = re.compile(rf"{_OLD_VERDICT.pattern}(: .*)?$|^( {{11}}|Note: ).*")
_OLD_SUMMARY = re.compile(rf"{_OLD_PATH.pattern}.*|^\S*\.cs\(.*: error .*|^and \d+ more$")


class Feedback:
    def __init__(self, name: str, students: Students, news: News) -> None:
        self.folder = Path(os.path.realpath(os.path.expanduser(name)))
        self.history, self._news = Path(f"{self.folder}.history"), news
        self._record = self.history / "written.json"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self.history.mkdir(exist_ok=True)
            saved = self._record.read_bytes() if self._record.exists() else "{}"
            self._written: dict[str, dict[str, str]] = json.loads(saved)  # By the file's name.
            files = sorted(self.folder.glob("*.txt"), key=os.path.getmtime)
            named = {file.name: _OLD_PATH.findall(_text_of(file)) for file in files}
        except (OSError, ValueError) as error:
            raise UnoException(f"cannot use {name} and {self.history}: {cause_of(error)}") from None
        paths = {name: found[0] for name, found in named.items() if len(found) == 1}
        paths |= {name: written["path"] for name, written in self._written.items()}
        keys = students.keys_of(paths.values(), self.folder.parent)
        in_order = sorted(paths, key=self._written.__contains__)
        self._names = {keys[paths[name]]: name for name in in_order}
        self._taken = set(map(str.lower, paths))

    def save(self, reports: list[Report]) -> None:
        try:
            for report in filter(lambda it: it.graded, reports):
                self._enter(report)
        finally:
            with replacing(str(self._record), lambda _: True) as file:
                json.dump(self._written, file, indent=1)

    def _enter(self, report: Report) -> None:
        path = seen_from(self.folder.parent, report.path)
        if (key := key_of(report.path)) not in self._names:
            self._names[key] = self._new_name(path)
        name = self._names[key]
        old, text = _text_of(self.folder / name), f"{dataclasses.replace(report, path=path)}\n"
        last = self._written.get(name) or _worked_out(old, report)
        is_edited = old.strip() and old not in (text, last["text"])
        if is_edited and last["result"] == code_of(report):
            if text not in last["text"] and text not in old:
                self._news.add(FEEDBACK, f"{name} stays. Delete it to get the newest report.")
                last["text"] += text  # So that this is said once.
            text = last["text"]
        elif old != text:
            self._write(name, text, _typed_in(old, last["text"] + text))
        self._written[name] = {"path": path, "result": code_of(report), "text": text}

    def _write(self, name: str, text: str, typed: str) -> None:
        text += f"\n{_EARLIER}\n{typed}\n" if typed else ""
        path, on_kept = str(self.folder / name), self._news.add_copy
        with replacing(path, lambda _: True, on_kept=on_kept, keep_in=self.history) as file:
            file.buffer.write(text.replace("\n", os.linesep).encode(errors="surrogateescape"))
        if typed:
            self._news.add(FEEDBACK, f"{name} has a new report above your lines.")

    def _new_name(self, path: str) -> str:
        """Return `class-bob.txt` for `class/bob`, with a code if another path could share that."""
        name = re.sub(r'[\\/:*?"<>|]', "-", path)[-_LONGEST_NAME:].lstrip("-.") or "uno"
        if name.replace("-", "/") != path or f"{name}.txt".lower() in self._taken:
            name += f"-{hashlib.sha256(path.encode()).hexdigest()[:8]}"
        self._taken.add(f"{name}.txt".lower())
        return f"{name}.txt"


def _text_of(file: Path) -> str:
    return file.read_text("utf-8-sig", "surrogateescape") if file.is_file() else ""


def _worked_out(text: str, report: Report) -> dict[str, str]:
    """Return the record of a file that has none. Its result is the same unless it shows another."""
    body = _OLD_PATH.split(text)[0]  # Below the summary, what looks like a verdict was typed.
    shown = {(part, verdict) for verdict, part in _OLD_VERDICT.findall(body) if part in PARTS}
    is_same = shown <= {(it.part, it.verdict) for it in report.results}
    is_same &= not (report.results and "not checked: " in text)
    lines = [*_OLD_DETAIL.finditer(body), *_OLD_SUMMARY.finditer(text)]
    ours = "".join(f"{line[0]}\n" for line in lines)
    return {"text": ours, "result": code_of(report) if is_same else ""}


def _typed_in(text: str, ours: str) -> str:
    known = {_EARLIER, *ours.splitlines()} - {""}
    typed = "\n".join(line for line in text.splitlines() if line not in known)
    return re.sub(r"\n{3,}", "\n\n", typed).strip("\n")
