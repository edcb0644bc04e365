"""What a run did to the teacher's files, told when it ends."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

from unoadventure._common.text import printable
from unoadventure.cli.gradebook.paths import seen_from

ADDED, CHANGED, KEPT = "Rows added", "Scores changed", "Your scores that stay"
MOVED, FEEDBACK = "Paths rewritten from the sheet's folder", "Your feedback"
COPIES, NOT_GRADED = "Copies of the old files", "Not graded"


@dataclass
class News:
    lines: list[tuple[str, str]] = field(default_factory=list)

    def add(self, topic: str, line: str) -> None:
        self.lines.append((topic, line))

    def add_copy(self, copy: Path) -> None:
        self.add(COPIES, seen_from(Path.cwd(), str(copy)))

    def tell(self, has_sheet: bool) -> None:
        always = (ADDED, CHANGED, NOT_GRADED) if has_sheet else (NOT_GRADED,)
        for topic in (ADDED, MOVED, CHANGED, KEPT, FEEDBACK, COPIES, NOT_GRADED):
            lines = [f"  {printable(line)}" for about, line in self.lines if about == topic]
            if lines or topic in always:
                print(f"{topic}: {len(lines)}", *lines, sep="\n", file=sys.stderr)
