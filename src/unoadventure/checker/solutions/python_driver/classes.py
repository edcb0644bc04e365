"""A solution's classes: how it spells their members, and which of them it has written."""

import ast
import contextlib
import functools
import inspect
import os
import re
import textwrap
import traceback
from collections.abc import Callable, Iterable, Mapping
from types import FrameType, MethodType
from typing import Any

from unoadventure.checker.parts import CLASSES, COLORS, METHODS, Reply, color_meant, letters
from unoadventure.checker.solutions.python_driver.containers import contents_of, filled

HELD_AS = {"queue": "Players", "deck": "Deck", "pile": "DiscardPile"}
_SET_BY_CONSTRUCTORS = {"Color", "Name", "Hand", *HELD_AS.values()}


class Absent(NotImplementedError):
    """The solution lacks a class or a member, whose name is the one argument."""


class Classes:
    """A solution's classes, under the names that it gives their members."""

    def __init__(self, classes: Mapping[str, Any], folder: str = "") -> None:
        self._classes, self.folder = classes, folder
        self._spellings: dict[tuple[type, str, bool], str | None] = {}
        self.kind_of: Callable[[type], str | None] = functools.cache(self._kind_of)

    def __getitem__(self, name: str) -> Any:
        if name not in self._classes:
            raise Absent(name)
        return self._classes[name]

    def _kind_of(self, made: type) -> str | None:
        """Return the last of the spec's classes that this one is, or inherits from."""
        found = [it for it in CLASSES if issubclass(made, self._classes.get(it, ()))]
        return found[-1] if found else None

    def spelling(self, owner: object, name: str, *, is_private: bool = False) -> str | None:
        """Return how the solution spells a member, or the private attribute behind it."""
        key = (type(owner), name, is_private)
        if isinstance(owner, type) or key not in self._spellings:
            names = [each for each in dir(owner) if each.startswith("_") == is_private]
            spelled = {letters(it.rpartition("__")[2]): it for it in names}
            wanted = letters(name)
            self._spellings[key] = spelled.get(wanted) or spelled.get(f"get{wanted}")
        return self._spellings[key]

    def member(self, owner: object, name: str) -> Any:
        if (spelled := self.spelling(owner, name)) is None:
            raise Absent(name)
        return getattr(owner, spelled)

    def get(self, owner: object, name: str) -> Any:
        """Read an attribute, a property or a method without arguments."""
        value = self.member(owner, name)
        return value() if isinstance(value, MethodType) else value

    def set(self, owner: object, name: str, value: object) -> None:
        if self.spelling(owner, f"Set{name}"):
            self.member(owner, f"Set{name}")(value)
        elif letters(spelled := self.spelling(owner, name) or "") == letters(name):
            setattr(owner, spelled, value)
        else:
            raise AttributeError(f"{name} cannot be assigned")

    def supply(self, owner: object, name: str, container: object) -> None:
        """Give the container if the constructor forgot one, so that only its class fails."""
        spelled = self.spelling(owner, name) or _snake_case(name)
        if getattr(owner, spelled, None) is None:
            setattr(owner, spelled, container)
            self._spellings[type(owner), name, False] = spelled

    def held(self, owner: object, name: str) -> Any:
        """Return the container itself, where a property may hand out a copy."""
        private = self.spelling(owner, name, is_private=True)
        found = getattr(owner, private) if private else None
        return self.get(owner, name) if contents_of(found) is None else found

    @functools.cached_property
    def colors(self) -> dict[str, Any]:
        """The four colours, named like `ColorRed` or `RED`, or else known by their values."""
        enum = self["ColorEnum"]
        members = getattr(enum, "__members__", None) or vars(enum)
        others = {
            color_meant(name) or name: it
            for name, it in members.items()
            if isinstance(it, (enum, int, str)) and not name.startswith("_")
        }
        found = {name: others.pop(name, None) for name in COLORS}
        for value, name in enumerate(COLORS):
            if found[name] is None:
                if not others:
                    raise Absent(name)
                exact = [key for key, it in others.items() if getattr(it, "value", it) == value]
                found[name] = others.pop([*exact, *others][0])
        return found

    @functools.cached_property
    def kinds(self) -> dict[str, Callable[[list[Any]], Any]]:
        """How to make each kind of container that a new game and a new player have."""
        kinds: dict[str, Any] = {}
        for key, name in {**HELD_AS, "hand": "Hand"}.items():
            with contextlib.suppress(Exception, SystemExit):
                owner = self["Player"]("Alice") if key == "hand" else self["GameManager"]()
                make = functools.partial(filled, empty := self.held(owner, name))
                if contents_of(make([owner])) == [owner] and (key == "hand" or empty != ()):
                    kinds[key] = make
        return kinds

    @functools.cached_property
    def parts_by_code(self) -> dict[object, list[str]]:
        parts: dict[object, list[str]] = {}
        for part, method in METHODS.items():
            with contextlib.suppress(Absent):
                function = inspect.unwrap(self.member(self[method.owner], method.name))
                parts.setdefault(getattr(function, "__code__", None), []).append(part)
        return parts

    def problem(self, error: BaseException) -> Reply:
        name, kind, message = type(error).__name__, "crashed", ""
        with contextlib.suppress(Exception):
            message = str(error)[:300]
        what = f"raises {name}: {message}" if message else f"raises {name}"
        if isinstance(error, Absent):
            what = f"is incomplete: there is no {message}"
            kind = "crashed" if message in _SET_BY_CONSTRUCTORS else "unwritten"
            return {"kind": kind, "problem": what, "absent": message}
        if isinstance(error, NotImplementedError) or re.search("(?i)not.?implemented", message):
            kind = "unwritten"
        elif "UnoException" in (each.__name__ for each in type(error).__mro__):
            kind = "refused"
        elif isinstance(error, EOFError):
            what = "waits for input"
        elif isinstance(error, SystemExit):
            what = "ends the program"
        elif isinstance(error, MemoryError):
            kind, what = "stopped", "runs out of memory"
        return {"kind": kind, "problem": what + self.place(traceback.walk_tb(error.__traceback__))}

    def is_own(self, frame: FrameType) -> bool:
        return bool(self.folder) and frame.f_code.co_filename.startswith(self.folder)

    def place(self, frames: Iterable[tuple[FrameType, int | None]]) -> str:
        """Return the file and line of the last of these frames that is the solution's."""
        own = [(frame.f_code.co_filename, line) for frame, line in frames if self.is_own(frame)]
        return self.written_place(*own[-1]) if own else ""

    def written_place(self, file: str, line: int | None) -> str:
        name = os.path.relpath(file, self.folder).replace(os.sep, "/")
        return f" ({name}, line {line})" if line else f" ({name})"


def survey(classes: Classes, found: Mapping[str, type]) -> Reply:
    """Tell what is there, what is absent or empty. An absent method gets a body that says so."""
    bases = {name: [it.__name__ for it in type.mro(made)] for name, made in found.items()}
    members: dict[str, Any] = {name: {} for name in CLASSES}
    for name, made in found.items():
        members[name] = {it: [] for it in dir(made) if not it.endswith("__")}
    unwritten = {name: "absent" for name in CLASSES if name not in found}
    unwritten |= {name: "empty" for name, made in found.items() if _is_empty(made)}
    for part, method in METHODS.items():
        try:
            if _is_empty(classes.member(classes[method.owner], method.name)):
                unwritten[part] = "empty"
            _explain_wrong_parameters(classes, part)
        except Absent:
            unwritten[part] = "absent"
            stand_in = _stand_in(part, None, functools.partial(Absent, part))
            for name in (method.name, _snake_case(method.name)):
                if method.owner in found:
                    setattr(found[method.owner], name, stand_in)
    return {"unwritten": unwritten, "bases": bases, "members": members}


def _explain_wrong_parameters(classes: Classes, part: str) -> None:
    """A call that does not fit, as when `self` is forgotten, would seem to fail in the caller."""
    method, owner = METHODS[part], classes[METHODS[part].owner]
    name = classes.spelling(owner, method.name) or ""
    function = inspect.getattr_static(owner, name, None)
    wanted = ["self", *map(_snake_case, re.findall(r"(\w+)(?:,|$)", method.parameters))]
    if inspect.isfunction(function) and not _takes(function, *wanted):
        code = function.__code__
        place = classes.written_place(code.co_filename, code.co_firstlineno)
        advice = f"{name} must take the parameters {', '.join(wanted)}{place}"
        setattr(owner, name, _stand_in(part, function, functools.partial(TypeError, advice)))


def _stand_in(part: str, function: Any, error: Callable[[], Exception]) -> Callable[..., object]:
    """Return a method that passes on the calls that the function takes, and refuses the rest."""

    def call(*arguments: object, **named: object) -> object:
        if function is None or not _takes(function, *arguments, **named):
            raise error()
        return function(*arguments, **named)

    # With code of its own, `telling_calls` can tell that it was called.
    call.__code__ = call.__code__.replace(co_name=part)
    return call


def _takes(function: Any, /, *arguments: object, **named: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments, **named)
    except TypeError:
        return False
    return True


def _is_empty(definition: Any) -> bool:
    if isinstance(definition, type):
        own = [
            it for name, it in vars(definition).items() if name[:2] != "__" or name == "__init__"
        ]
        return all(inspect.isfunction(it) and _is_empty(it) for it in own)
    try:
        if set(inspect.unwrap(definition).__code__.co_names) - {"NotImplementedError"}:
            return False
        function = ast.parse(textwrap.dedent(inspect.getsource(definition))).body[0]
    except (AttributeError, OSError, TypeError, SyntaxError):
        return False
    return isinstance(function, ast.FunctionDef) and all(map(_does_nothing, function.body))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
    return isinstance(statement, ast.Raise) and "NotImplemented" in ast.unparse(statement)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
