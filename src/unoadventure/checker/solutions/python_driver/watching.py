"""See what a solution does during a call, as a debugger would."""

import ast
import contextlib
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from unoadventure.checker.parts import Reply
from unoadventure.checker.solutions.python_driver.classes import Classes

_MOST_READS = 20_000


def telling_calls(
    classes: Classes, on_use: Callable[[str], object] | None
) -> contextlib.AbstractContextManager[None]:
    """Tell of each part that is a method, the first time that it is called."""
    if on_use is None:
        return contextlib.nullcontext()
    unseen = dict(classes.parts_by_code)

    def watch(frame: FrameType, *_: object) -> None:
        for part in unseen.pop(frame.f_code, ()):
            on_use(part)

    return _tracing(watch)


def endless_loop(classes: Classes, frame: FrameType, wait: Callable[[], object]) -> str:
    """Return the place of the loop in which another thread is stuck, seen from its last frame.

    That is the innermost loop around all the lines that run, in the last call that does not return.
    """
    stack = [it for it, _ in traceback.walk_stack(frame) if classes.is_own(it)]
    lines: dict[FrameType, set[int]] = {it: {it.f_lineno} for it in stack}

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if event == "return":
            lines.pop(frame, None)
        elif frame in lines:
            lines[frame].add(frame.f_lineno)
        return watch

    for each in stack:
        each.f_trace = watch
    wait()
    for each, seen in lines.copy().items():
        file, first, last = each.f_code.co_filename, min(seen), max(seen)
        nodes = ast.walk(ast.parse(Path(file).read_bytes()))
        loops = [it for it in nodes if isinstance(it, ast.While | ast.For)]
        if around := [
            it.lineno for it in loops if it.lineno <= first <= last <= (it.end_lineno or 0)
        ]:
            return f": look at the loop{classes.written_place(file, max(around))}"
    return classes.place((it, it.f_lineno) for it in reversed(stack))


def watch_sort(classes: Classes, sort: Callable[[list[Any]], object], cards: list[Any]) -> Reply:
    """Return what sorting.py needs to know."""
    getter = classes.member(cards[0], "GetCardValue")
    places = {id(card): place for place, card in enumerate(cards)}
    steps, names, reads = [list(places.values())], set[str](), list[int]()

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code is getattr(getter, "__code__", None):
            card = next(iter(frame.f_locals.values()))
            reads.append(places.get(id(card), 0))
            return None
        if event == "call":
            names.update(frame.f_code.co_names)
        order = [places.get(id(card), -1) for card in cards]
        if order != steps[-1] and sorted(order) == steps[0] and len(steps) < len(cards):
            steps.append(order)
        return watch

    with _tracing(watch):
        sort(cards)
    return {"steps": steps, "reads": reads[:_MOST_READS], "names": sorted(names)}


@contextlib.contextmanager
def _tracing(watch: Callable[[FrameType, str, object], Any]) -> Iterator[None]:
    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
