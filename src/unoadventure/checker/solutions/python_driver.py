"""Set up a case with a Python solution's classes, make the call, and say what came of it.

As a program it serves a solution, which may itself be named `unoadventure`, so this file imports
nothing of ours. As a module it runs the same cases on the port. Driver.cs is its twin for C#.
"""

import ast
import contextlib
import functools
import importlib.machinery
import importlib.util
import inspect
import json
import os
import re
import sys
import textwrap
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from types import FrameType, SimpleNamespace
from typing import Any

Json = dict[str, Any]

COLORS = ("ColorGreen", "ColorRed", "ColorBlue", "ColorYellow")
_LISTS = ("deck", "pile", "cards")
_MOST_SHOWN = 400
_TICK = 0.05


class Absent(NotImplementedError):
    """The solution lacks a class or a member."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def spelling(owner: object, name: str) -> str:
    """Return how the solution spells one of the spec's names."""
    snake = snake_case(name)
    for each in (snake, name, name[0].lower() + name[1:], snake.upper()):
        if inspect.getattr_static(owner, each, Absent) is not Absent:
            return each
    raise Absent(f"there is no {name if name in COLORS else snake}")


class Driver:
    """Runs cases on one set of classes."""

    def __init__(self, classes: Mapping[str, Any], methods: Json, folder: str = "") -> None:
        self._classes, self._methods, self._folder = classes, methods, folder
        self._spellings: dict[tuple[type, str], str] = {}
        self._colors: dict[str, Any] = {}
        self._players: dict[str, Any] = {}
        self._own_cards: list[tuple[str, Any]] | None = None
        self._is_set_up = False

    def perform(self, case: Json, on_first_use: Callable[[str], object] | None = None) -> Json:
        """Return the outcome, having told of each method among the parts as the call reached it."""
        self._players, self._own_cards, self._is_set_up = {}, None, True
        try:
            if "declared" in case:
                return {"faults": self._faults(case["part"], **case["declared"])}
            if case["part"] in self._methods:
                return self._call(case, on_first_use)
            return self._construct(case)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._folder:
                raise
            return self.problem(error) | {"in_setup": not self._is_set_up}

    def problem(self, error: BaseException) -> Json:
        name, kind, message = type(error).__name__, "crashed", ""
        with contextlib.suppress(Exception):
            message = str(error)[:300]
        what = f"raises {name}: {message}" if message else f"raises {name}"
        if isinstance(error, Absent):
            return {"kind": "unwritten", "problem": f"is incomplete: {message}"}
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

    def place(self, frames: Iterable[tuple[FrameType, int]]) -> str:
        """Return the file and line of the last of these frames that is the solution's."""
        places = [
            f" ({os.path.relpath(file, self._folder).replace(os.sep, '/')}, line {line})"
            for frame, line in frames
            if self._folder and (file := frame.f_code.co_filename).startswith(self._folder)
        ]
        return places[-1] if places else ""

    @contextlib.contextmanager
    def _watching(self, on_first_use: Callable[[str], object]) -> Iterator[None]:
        unseen: dict[object, list[str]] = {}
        for part, function in self._functions.items():
            unseen.setdefault(getattr(function, "__code__", None), []).append(part)

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "call":
                for part in unseen.pop(frame.f_code, ()):
                    on_first_use(part)

        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            yield
        finally:
            sys.setprofile(before)

    @functools.cached_property
    def _functions(self) -> dict[str, Any]:
        """The function behind each method that the solution has."""
        found = {}
        for part, method in self._methods.items():
            with contextlib.suppress(Absent):
                owner = self._class(method["owner"])
                found[part] = inspect.unwrap(getattr(owner, spelling(owner, method["name"])))
        return found

    # The parts that are classes.

    def _faults(self, part: str, base: str = "", **_: object) -> list[str]:
        """Python hides no member, so only inheritance is judged."""
        if base and not issubclass(self._class(part), self._class(base)):
            return [f"{part} does not inherit from {base}"]
        return []

    def _construct(self, case: Json) -> Json:
        part = case["part"]
        made = self._class(part)
        if part == "ColorEnum":
            members = {name: self._color(name) for name in COLORS}
            return {name: self._shown(getattr(it, "value", it), 0) for name, it in members.items()}
        if part == "Player":
            return self._construct_player(case)
        if part == "GameManager":
            return self._construct_game(case)
        if "color" not in case:
            return {"GetCardValue()": self._shown(self._get(made(case["value"]), "GetCardValue"))}
        card = made(case["value"], self._color(case["color"]))
        return self._members(card, "GetCardValue()", "Color")

    def _construct_player(self, case: Json) -> Json:
        player = self._class("Player")(case["name"])
        if "hand" in case:
            self._set(player, "Hand", self._cards(case["hand"]))
        if "other_hand" in case:
            other = self._class("Player")("Bob")
            with self._lent(self._get(other, "Hand"), self._cards(case["other_hand"])):
                return self._members(player, "Name", "Hand", "NbCards")
        return self._members(player, "Name", "Hand", "NbCards")

    def _construct_game(self, case: Json) -> Json:
        game, other = self._class("GameManager")(), self._class("GameManager")()
        if "deck" in case:
            self._set(game, "Deck", self._cards(case["deck"]))
        with contextlib.ExitStack() as lent:
            if "other_deck" in case:
                for name in ("Players", "Deck", "DiscardPile"):
                    lent.enter_context(
                        self._lent(self._get(other, name), self._cards(case["other_deck"]))
                    )
            return self._members(game, "Players", "Deck", "DiscardPile")

    @contextlib.contextmanager
    def _lent(self, container: Any, cards: list[Any]) -> Iterator[None]:
        """Fill a container for a moment, to see whether another object shares it."""
        if not isinstance(container, list | deque):
            container = []
        container.extend(cards)
        try:
            yield
        finally:
            container.clear()

    def _members(self, owner: object, *names: str) -> Json:
        return {name: self._shown(self._get(owner, name.removesuffix("()"))) for name in names}

    # The parts that are methods.

    def _call(self, case: Json, on_first_use: Callable[[str], object] | None) -> Json:
        method = self._methods[case["part"]]
        self._is_set_up = False
        is_game = method["owner"] == "GameManager"
        self._players = {name: self._class("Player")(name) for name in case.get("hands", ())}
        queue = deque(self._players[name] for name in case.get("queue", ()))
        game = self._game(list(queue)) if is_game or "own_cards" in case else None
        if "own_cards" in case:
            self._get(game, "CreateDeck")
            self._own_cards = [(self._shown(card), card) for card in self._get(game, "Deck")]
        for name, hand in case.get("hands", {}).items():
            if hand:
                self._set(self._players[name], "Hand", self._cards(hand))
        values: Json = {key: self._cards(case[key]) for key in _LISTS if key in case}
        if is_game and values.get("deck"):
            self._set(game, "Deck", values["deck"])
        values["queue"] = queue
        actor = self._players.get("Alice")
        target = game if is_game else self._card(case["card"]) if "card" in case else actor
        arguments = [values.get(key, self._argument(key, case)) for key in method["arguments"]]

        self._is_set_up = True
        function = getattr(target, self._spelling(target, method["name"]))
        with self._watching(on_first_use) if on_first_use else contextlib.nullcontext():
            returned = function(*arguments)

        if is_game:
            members = {"queue": "Players", "deck": "Deck", "pile": "DiscardPile"}
            values = {key: self._get(game, name) for key, name in members.items() if key in case}
        outcome = {key: self._shown(value) for key, value in values.items() if key in case}
        if "hands" in case:
            hands = {name: self._get(player, "Hand") for name, player in self._players.items()}
            outcome["hands"] = self._shown(hands)
        # Whatever is equal to a colour serves as one, and a `Counter` need not hold its zeros.
        if case["part"] == "GetBestColor":
            returned = self._color_name(returned) or returned
        if case["part"] == "GetNumberOfCardsByColor":
            with contextlib.suppress(LookupError, TypeError):
                returned = {name: returned[self._color(name)] for name in COLORS}
        return outcome | ({"returned": self._shown(returned)} if method["returns"] else {})

    def _argument(self, key: str, case: Json) -> Any:
        match key:
            case "actor":
                return self._players["Alice"]
            case "held":
                return self._get(self._players["Alice"], "Hand")[case[key]]
            case "newcomers":
                return [self._players[name] for name in case[key]]
            case "color":
                return self._color(case[key])
        return case.get(key)

    def _game(self, players: list[Any]) -> Any:
        """Seat the players through `add_player`, or behind its back if it does not work."""
        game = self._class("GameManager")()
        with contextlib.suppress(Exception, SystemExit):
            for player in players:
                getattr(game, self._spelling(game, "AddPlayer"))(player)
        seated = self._get(game, "Players")
        if self._shown(seated) != self._shown(players):
            seated.clear()
            seated.extend(players)
        return game

    # From text to the solution's objects, and back.

    def _class(self, name: str) -> Any:
        if name not in self._classes:
            raise Absent(f"there is no class {name}")
        return self._classes[name]

    def _spelling(self, owner: object, name: str) -> str:
        if (type(owner), name) not in self._spellings:
            self._spellings[type(owner), name] = spelling(owner, name)
        return self._spellings[type(owner), name]

    def _get(self, owner: object, name: str) -> Any:
        """Read an attribute, a property or a method without arguments."""
        value = getattr(owner, self._spelling(owner, name))
        return value() if inspect.ismethod(value) else value

    def _set(self, owner: object, name: str, value: object) -> None:
        setattr(owner, self._spelling(owner, name), value)

    def _color(self, name: str) -> Any:
        if name not in self._colors:
            colors = self._class("ColorEnum")
            names = getattr(colors, "__members__", None)
            holder = colors if names is None else SimpleNamespace(**names)
            self._colors[name] = getattr(holder, spelling(holder, name))
        return self._colors[name]

    def _color_name(self, color: object) -> str | None:
        return next((name for name in COLORS if self._color(name) == color), None)

    def _cards(self, texts: list[str]) -> Any:
        return [self._card(text) for text in texts]

    def _card(self, text: str) -> Any:
        if self._own_cards is not None:
            texts = [shown for shown, _ in self._own_cards]
            return self._own_cards.pop(texts.index(text))[1]
        if text.startswith("Joker"):
            return self._class("JokerCard")(int(text[5:]))
        color = self._color(COLORS["GRBY".index(text[0])])
        return self._class("BasicCard" if text[1:].isdigit() else "SpecialCard")(text[1:], color)

    def _is(self, value: object, class_name: str) -> bool:
        return isinstance(value, self._classes.get(class_name, ()))

    def _shown(self, value: Any, depth: int = 3) -> Any:
        if self._is(value, "JokerCard"):
            return str(self._get(value, "GetCardValue"))[:40]
        if (is_basic := self._is(value, "BasicCard")) or self._is(value, "SpecialCard"):
            face = str(self._get(value, "GetCardValue"))[:40]
            text = (self._color_name(self._get(value, "Color")) or "Color?")[5] + face
            is_special = not is_basic or self._is(value, "SpecialCard")
            return text if is_special != face.isdigit() else f"{type(value).__name__}({text})"
        if self._is(value, "Player"):
            return next((name for name, it in self._players.items() if it is value), "a stranger")
        if self._is(value, "ColorEnum") and depth:
            return self._color_name(value)
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, int):
            return int(value) if abs(value) < 1 << 64 else "a huge number"
        if isinstance(value, str):
            return value[:80]
        if isinstance(value, Mapping) and depth:
            items = islice(value.items(), _MOST_SHOWN)
            return {str(self._shown(key, 1)): self._shown(it, depth - 1) for key, it in items}
        if isinstance(value, list | tuple | deque) and depth:
            return [self._shown(each, depth - 1) for each in islice(value, _MOST_SHOWN)]
        return f"a {type(value).__name__}"


class Server:
    """Loads a solution, and answers the checker on the streams that the process was given."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._seconds_left: float | None = None
        self._driver = Driver({}, {})

    def serve(self) -> None:
        # At the usual interval, a loop that prints can shut the timing thread out for seconds.
        sys.setswitchinterval(0.00001)
        threading.Thread(target=self._time_calls, daemon=True).start()
        for number, line in enumerate(self._requests):
            request = json.loads(line)
            self._seconds_left = request["seconds"]
            if number == 0:
                answer = self._load(request)
            else:
                answer = self._driver.perform(request, lambda part: self._say({"uses": part}))
            self._seconds_left = None
            self._say(answer)
        os._exit(0)

    def _say(self, answer: Json) -> None:
        self._answers.write(f"@uno {json.dumps(answer)}\n".encode())
        self._answers.flush()

    def _time_calls(self) -> None:
        """Count ticks rather than read a clock, so that a busy machine does not use up the time."""
        while True:
            before = time.process_time()
            time.sleep(_TICK)
            if (left := self._seconds_left) is not None and left > 0:
                # One long call of a built-in can hold the interpreter for many ticks.
                self._seconds_left = left - max(_TICK, time.process_time() - before)
            elif left is not None:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                place = self._driver.place(reversed(list(traceback.walk_stack(frame))))
                self._say({"kind": "late", "place": place})
                os._exit(1)

    def _load(self, greeting: Json) -> Json:
        _limit_memory(greeting["memory"])
        classes: Json = {}
        self._driver = Driver(classes, greeting["methods"], greeting["folder"])
        sys.path[:0] = greeting["roots"]
        sys.meta_path.insert(0, _OwnPackageOnly(greeting["roots"]))
        try:
            classes.update(_import_classes(greeting["homes"], greeting["roots"]))
        except SyntaxError as error:
            file = os.path.relpath(error.filename or "?", greeting["folder"])
            return {"problem": f"has a syntax error: {error.msg} ({file}, line {error.lineno})"}
        except BaseException as error:
            return self._driver.problem(error)
        return {"unwritten": _mark_unwritten(classes, greeting["classes"], greeting["methods"])}


class _OwnPackageOnly:
    """Keeps the installed port from standing in for a solution of the same name."""

    def __init__(self, roots: list[str]) -> None:
        self._roots = roots

    def find_spec(self, name: str, *_: object, **__: object) -> Any:
        if name != "unoadventure":
            return None
        if spec := importlib.machinery.PathFinder.find_spec(name, self._roots):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _limit_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _import_classes(homes: dict[str, list[str]], roots: list[str]) -> Json:
    # Modules that import each other may load in one order only, so each gets a second try.
    modules = {name: tuple(homes[name]) for name in sorted(homes, key=_import_order)}
    loaded = {}
    for module in dict.fromkeys(modules.values()):
        with contextlib.suppress(ImportError):
            loaded[module] = _import(module, roots)
    found = {name: vars(loaded.get(it) or _import(it, roots)) for name, it in modules.items()}
    return {name: names[name] for name, names in found.items() if name in names}


def _import_order(class_name: str) -> tuple[bool, str]:
    return class_name != "GameManager", class_name


def _import(module: tuple[str, ...], roots: list[str]) -> Any:
    if "." not in "".join(module) and module[0] not in (*sys.stdlib_module_names, "__main__"):
        return importlib.import_module(".".join(module))
    # No import statement could name this file: "uno.v2.py", say, or "code.py".
    files = (os.path.join(root, *module) + ".py" for root in roots)
    loader = importlib.machinery.SourceFileLoader("solution", next(filter(os.path.exists, files)))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    sys.modules[loader.name] = loaded = importlib.util.module_from_spec(spec)
    loader.exec_module(loaded)
    return loaded


def _mark_unwritten(classes: Json, class_names: list[str], methods: Json) -> dict[str, str]:
    """Return the parts that are absent or empty. An absent method is given a body that says so."""
    unwritten = {name: "absent" for name in class_names if name not in classes}
    unwritten |= {name: "empty" for name, found in classes.items() if _is_empty(found)}
    for part, method in methods.items():
        owner = classes.get(method["owner"])
        try:
            if _is_empty(getattr(owner, spelling(owner, method["name"]))):
                unwritten[part] = "empty"
        except Absent:
            unwritten[part] = "absent"
            # Each has code of its own, by which `_watching` can tell that it was called.
            stand_in = eval(f"lambda *_, **__: _refuse({part!r})")
            for name in (method["name"], snake_case(method["name"])) if owner else ():
                setattr(owner, name, stand_in)
    return unwritten


def _refuse(part: str) -> None:
    raise Absent(f"there is no {part}")


def _is_empty(definition: Any) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(definition)))
    except (OSError, TypeError, SyntaxError):
        return False
    return _does_nothing(tree.body[0])


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(_does_nothing, body))
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
    return isinstance(statement, ast.Raise) and "NotImplemented" in ast.unparse(statement)


if __name__ == "__main__":
    Server().serve()
