"""Set up a case with a Python solution's classes, make the call, and say what came of it.

As a program it serves a solution, which may itself be named `unoadventure`, so this file imports
nothing of ours. As a module it runs the same cases on the port. Driver.cs is its twin for C#.
"""

import ast
import builtins
import contextlib
import copy
import faulthandler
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
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from types import FrameType, ModuleType
from typing import Any

Json = dict[str, Any]

COLORS = ("ColorGreen", "ColorRed", "ColorBlue", "ColorYellow")
_HELD_AS = {"queue": "Players", "deck": "Deck", "pile": "DiscardPile"}
_SET_BY_CONSTRUCTORS = {"Color", "Name", "Hand", *_HELD_AS.values()}
_MOST_SHOWN = 400
_TICK, _SECONDS_STUCK = 0.05, 10
_MOST_QUESTIONS = 100


class Absent(NotImplementedError):
    """The solution lacks a class or a member, whose name is the one argument."""


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


# Containers of any kind: lists, deques, tuples, those of `queue`, or the solution's own.


def _operation(container: object, *names: str) -> Any:
    spellings = (each for name in names for each in (name, name.title()))
    return next((getattr(container, it) for it in spellings if hasattr(container, it)), None)


def _put(container: object, items: Iterable[Any]) -> None:
    put = _operation(container, "append", "enqueue", "push", "put", "add")
    for item in items:
        put(item)


def _drained(container: object) -> list[Any]:
    take = _operation(container, "dequeue", "get_nowait", "popleft", "pop", "get")
    taken: list[Any] = []
    with contextlib.suppress(Exception):
        while len(taken) < _MOST_SHOWN and (item := take()) is not None:
            taken.append(item)
    return taken


def _contents(container: Any) -> list[Any] | None:
    """Return the items in the order in which they were put, or None if it is no container."""
    if isinstance(container, Sequence):
        return None if isinstance(container, str) else list(islice(container, _MOST_SHOWN))
    if not _operation(container, "enqueue", "push", "put", "append"):
        return None
    # Twice, since once would leave a stack upside down.
    _put(container, _drained(container))
    _put(container, items := _drained(container))
    return items


class Classes:
    """A solution's classes, under the names that it gives their members."""

    def __init__(self, classes: Mapping[str, Any], methods: Json, folder: str = "") -> None:
        self._classes, self.methods, self.folder = classes, methods, folder
        self._spellings: dict[tuple[type, str, bool], str | None] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._classes:
            raise Absent(name)
        return self._classes[name]

    def has_made(self, value: object, name: str) -> bool:
        return isinstance(value, self._classes.get(name, ()))

    def spelling(self, owner: object, name: str, *, is_private: bool = False) -> str | None:
        """Return how the solution spells a member, or the private attribute behind it."""
        key = (type(owner), name, is_private)
        if isinstance(owner, type) or key not in self._spellings:
            names = [each for each in dir(owner) if each.startswith("_") == is_private]
            spelled = {_letters(it.rpartition("__")[2]): it for it in names}
            wanted = _letters(name)
            self._spellings[key] = spelled.get(wanted) or spelled.get(f"get{wanted}")
        return self._spellings[key]

    def member(self, owner: object, name: str) -> Any:
        if (spelled := self.spelling(owner, name)) is None:
            raise Absent(name)
        return getattr(owner, spelled)

    def get(self, owner: object, name: str) -> Any:
        """Read an attribute, a property or a method without arguments."""
        value = self.member(owner, name)
        return value() if inspect.ismethod(value) else value

    def set(self, owner: object, name: str, value: object) -> None:
        if self.spelling(owner, f"Set{name}"):
            self.member(owner, f"Set{name}")(value)
        elif _letters(spelled := self.spelling(owner, name) or "") == _letters(name):
            setattr(owner, spelled, value)
        else:
            raise AttributeError(f"{name} cannot be assigned")

    def held(self, owner: object, name: str) -> Any:
        """Return the container itself, where a property may hand out a copy."""
        private = self.spelling(owner, name, is_private=True)
        found = getattr(owner, private) if private else None
        return self.get(owner, name) if _contents(found) is None else found

    @functools.cached_property
    def colors(self) -> dict[str, Any]:
        """The four colours, named like `ColorRed` or `RED`, or else known by their values."""
        enum = self["ColorEnum"]
        members = getattr(enum, "__members__", None) or vars(enum)
        named = {_letters(name).removeprefix("color"): it for name, it in members.items()}
        found = {name: named[short] for name in COLORS if (short := name[5:].lower()) in named}
        with contextlib.suppress(TypeError, ValueError):
            found = found or {name: enum(value) for value, name in enumerate(COLORS)}
        if lacking := [name for name in COLORS if name not in found]:
            raise Absent(lacking[0])
        return found

    @functools.cached_property
    def kinds(self) -> dict[str, Callable[[list[Any]], Any]]:
        """How to make each kind of container that a new game and a new player have."""
        kinds: Json = {}
        for key, name in {**_HELD_AS, "hand": "Hand"}.items():
            with contextlib.suppress(Exception, SystemExit):
                owner = self["Player"]("Alice") if key == "hand" else self["GameManager"]()
                make = functools.partial(_filled, empty := self.held(owner, name))
                if _contents(make([owner])) == [owner] and (key == "hand" or empty != ()):
                    kinds[key] = make
        return kinds

    @functools.cached_property
    def parts_by_code(self) -> dict[object, list[str]]:
        parts: dict[object, list[str]] = {}
        for part, method in self.methods.items():
            with contextlib.suppress(Absent):
                function = inspect.unwrap(self.member(self[method["owner"]], method["name"]))
                parts.setdefault(getattr(function, "__code__", None), []).append(part)
        return parts

    def problem(self, error: BaseException) -> Json:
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

    def place(self, frames: Iterable[tuple[FrameType, int | None]]) -> str:
        """Return the file and line of the last of these frames that is the solution's."""
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        own = [it for it in places if self.folder and it[0].startswith(self.folder)]
        return self.written_place(*own[-1]) if own else ""

    def written_place(self, file: str, line: int | None) -> str:
        name = os.path.relpath(file, self.folder).replace(os.sep, "/")
        return f" ({name}, line {line})" if line else f" ({name})"


def _filled(empty: Any, items: list[Any]) -> Any:
    if (kind := type(empty)) in (list, tuple, deque):
        return kind(items)
    try:
        container = kind()
    except TypeError:  # It wants arguments, such as a capacity.
        container = copy.deepcopy(empty)
    _put(container, items)
    return container


def perform(classes: Classes, case: Json, on_use: Callable[[str], object] | None = None) -> Json:
    """Return the reply, having told of each method among the parts as the call reached it."""
    trial = _Trial(classes, case)
    try:
        if "only_set_up" in case or case["part"] in classes.methods:
            return trial.call(on_use)
        return trial.construct()
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not classes.folder:
            raise
        return classes.problem(error) | trial.pile_left()


class _Trial:
    """One case."""

    def __init__(self, classes: Classes, case: Json) -> None:
        self._classes, self._case = classes, case
        self._players: dict[str, Any] = {}
        self._played: Any = None
        self._own_cards: list[tuple[str, Any]] | None = None

    # The parts that are classes.

    def construct(self) -> Json:
        part, case, classes = self._case["part"], self._case, self._classes
        if part == "ColorEnum":
            colors = classes.colors.items()
            return {name: self._shown(getattr(it, "value", it), 0) for name, it in colors}
        if part == "Player":
            player, other = classes[part](case["name"]), classes[part]("Eve")
            return self._construct_holder(player, other, "hand", ["Name", "Hand", "NbCards"])
        if part == "GameManager":
            game, other = classes[part](), classes[part]()
            return self._construct_holder(game, other, "deck", [*_HELD_AS.values()])
        color = [classes.colors[case["color"]]] if "color" in case else []
        card = classes[part](case["value"], *color)
        if "next_card" in case:  # Card must not rest on the classes that come after it.
            (classes[part] if part == "Card" else self._card)(case["next_card"])
        members = {"GetCardValue()": self._shown(classes.get(card, "GetCardValue"))}
        if part == "JokerCard":
            members["_penalty"] = self._shown(self._penalty(card, case["value"]))
        return members | ({"Color": self._color(classes.get(card, "Color"))} if color else {})

    def _construct_holder(self, holder: Any, other: Any, key: str, names: list[str]) -> Json:
        classes = self._classes
        if key in self._case:
            for name in names:  # A count that is remembered once read would go stale.
                classes.get(holder, name)
            classes.set(holder, key.title(), self._cards(self._case[key], key))
        with contextlib.ExitStack() as lent:
            # Fill the other's containers for a moment, to see whether the two share them.
            for name in names if f"other_{key}" in self._case else ():
                container = classes.held(other, name)
                if _contents(container) is not None and not isinstance(container, tuple):
                    lent.callback(_drained, container)
                    _put(container, self._cards(self._case[f"other_{key}"]))
            return {name: self._shown(classes.get(holder, name)) for name in names}

    def _penalty(self, joker: object, otherwise: object) -> object:
        private = self._classes.spelling(joker, "Penalty", is_private=True)
        penalty = getattr(joker, private) if private else None
        return penalty if isinstance(penalty, int) else otherwise

    # The parts that are methods.

    def call(self, on_use: Callable[[str], object] | None) -> Json:
        case, classes = self._case, self._classes
        method = classes.methods.get(case["part"], {"owner": ""})
        self._players = {name: classes["Player"](name) for name in case.get("hands", ())}
        is_game = method["owner"] == "GameManager"
        game = self._game() if is_game or "own_cards" in case else None
        if "own_cards" in case:
            classes.get(game, "CreateDeck")
            deck = _contents(classes.get(game, "Deck")) or []
            self._own_cards = [(self._shown(card), card) for card in deck]
        values = {"card": self._card(case["card"])} if "card" in case else {}
        target = game if is_game else values.get("card", self._players.get("Alice"))
        if "earlier" in case and "only_set_up" not in case:
            self._deal(game, dict.fromkeys(self._players, case["earlier"]), case["earlier"])
            with _watching(classes, on_use):
                classes.get(target, method["name"])
        self._deal(game, case.get("hands", {}), case.get("deck") if is_game else None)
        if not is_game:
            values |= {
                it: self._cards(case[it], it) for it in ("deck", "pile", "cards") if it in case
            }
            values |= (
                {"queue": self._held("queue", self._named("queue"))} if "queue" in case else {}
            )
        if "only_set_up" in case:
            return self._position(game if is_game else None, values)

        arguments = [values.get(key, self._argument(key)) for key in method["arguments"]]
        function = classes.member(target, method["name"])
        self._played = game if case["part"] == "PlayGame" else None
        with _watching(classes, on_use):
            returned = function(*arguments)

        reply = self._position(game if is_game else None, values)
        if counts := dict(self._stale_counts(reply.get("hands", {}))):
            reply["counts"] = counts
        return reply | ({} if method["returns"] == "void" else {"returned": self._result(returned)})

    def pile_left(self) -> Json:
        """After a game has crashed, its pile tells how far it was right."""
        with contextlib.suppress(Exception):
            pile = self._shown(self._classes.get(self._played, "DiscardPile"))
            return {"pile": self._turned("pile", pile)}
        return {}

    def _game(self) -> Any:
        """Seat the players through `add_player`, or behind its back if it does not work."""
        game, players = self._classes["GameManager"](), self._named("queue")
        with contextlib.suppress(Exception, SystemExit):
            for player in players:
                self._classes.member(game, "AddPlayer")(player)
        seated, wanted = self._classes.held(game, "Players"), self._turned("queue", players)
        if self._shown(seated) != self._shown(wanted):
            _drained(seated)
            _put(seated, wanted)
        return game

    def _deal(self, game: object, hands: Json, deck: list[str] | None) -> None:
        for name, hand in hands.items():
            if hand:
                self._fill(self._players[name], "hand", hand)
        if deck and game:
            self._fill(game, "deck", deck)

    def _fill(self, owner: object, key: str, texts: list[str]) -> None:
        """Assign a hand or a deck, or fill it behind the back of a class that has no setter."""
        cards = self._cards(texts, key)
        try:
            self._classes.set(owner, key.title(), cards)
        except AttributeError:
            _drained(container := self._classes.held(owner, key.title()))
            _put(container, _contents(cards) or ())

    def _argument(self, key: str) -> Any:
        match key:
            case "actor":
                return self._players["Alice"]
            case "held":
                hand = self._classes.get(self._players["Alice"], "Hand")
                return (_contents(hand) or [])[self._case[key]]
            case "newcomers":
                return self._named(key)
            case "color":
                return self._classes.colors[self._case[key]]
        return self._case.get(key)

    def _position(self, game: object, values: Json) -> Json:
        case, get = self._case, self._classes.get
        if game is not None:
            values = {key: get(game, name) for key, name in _HELD_AS.items() if key in case}
        position = {key: self._turned(key, self._shown(it)) for key, it in values.items()}
        hands = {name: self._shown(get(player, "Hand")) for name, player in self._players.items()}
        return position | ({"hands": hands} if "hands" in case else {})

    def _stale_counts(self, hands: Json) -> Iterator[tuple[str, object]]:
        for name, hand in hands.items():
            with contextlib.suppress(Exception):
                if (stored := self._classes.get(self._players[name], "NbCards")) != len(hand):
                    yield name, self._shown(stored)

    def _result(self, returned: Any) -> Any:
        """Whatever is equal to a colour serves as one, and a `Counter` need not hold its zeros."""
        if self._case["part"] == "GetBestColor":
            return self._color(returned)
        if self._case["part"] == "GetNumberOfCardsByColor" and isinstance(returned, Mapping):
            colors = self._classes.colors.items()
            with contextlib.suppress(LookupError):
                return {name: self._shown(returned[color]) for name, color in colors}
        return self._shown(returned)

    # From text to the solution's objects, and back.

    def _named(self, key: str) -> list[Any]:
        return [self._players[name] for name in self._case.get(key, ())]

    def _turned(self, key: str, items: Any) -> Any:
        """Some solutions keep the front of the queue last, or the top of the pile first."""
        is_reversed = f"reversed_{key}" in self._case and isinstance(items, list)
        return items[::-1] if is_reversed else items

    def _held(self, key: str, items: list[Any]) -> Any:
        """Put the items in the kind of container that the solution uses for them."""
        usual = deque if key == "queue" and "plain_queue" not in self._case else list
        kinds = {} if "usual_containers" in self._case else self._classes.kinds
        return kinds.get(key, usual)(self._turned(key, items))

    def _cards(self, texts: list[str], key: str = "") -> Any:
        return self._held(key, [text and self._card(text) for text in texts])

    def _card(self, text: str) -> Any:
        classes = self._classes
        if self._own_cards is not None:
            texts = [shown for shown, _ in self._own_cards]
            return self._own_cards.pop(texts.index(text))[1]
        if text.startswith("Joker"):
            return classes["JokerCard"](int(text[5:]))
        color = classes.colors[COLORS["GRBY".index(text[0])]]
        return classes["BasicCard" if text[1:].isdigit() else "SpecialCard"](text[1:], color)

    def _color(self, color: object) -> Any:
        return self._color_name(color) or self._shown(color)

    def _color_name(self, color: object) -> str | None:
        return next((name for name, it in self._classes.colors.items() if it == color), None)

    def _shown(self, value: Any, depth: int = 3) -> Any:
        classes = self._classes
        if classes.has_made(value, "JokerCard"):
            face = str(classes.get(value, "GetCardValue"))[:40]
            penalty = self._penalty(value, face[5:])
            return face if str(penalty) == face[5:] else f"{face}(_penalty {penalty})"[:80]
        is_special = classes.has_made(value, "SpecialCard")
        if is_special or classes.has_made(value, "BasicCard"):
            face = str(classes.get(value, "GetCardValue"))[:40]
            text = (self._color_name(classes.get(value, "Color")) or "Color?")[5] + face
            return text if is_special != face.isdigit() else f"{type(value).__name__}({text})"
        if classes.has_made(value, "Player"):
            return next((name for name, it in self._players.items() if it is value), "a stranger")
        if classes.has_made(value, "ColorEnum") and depth:
            return self._color_name(value)
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, int):
            return int(value) if abs(value) < 1 << 64 else "a huge number"
        if isinstance(value, str):
            return f'"{value[:80]}"'  # A name is not a player, nor "ColorRed" a colour.
        if isinstance(value, Mapping) and depth:
            items = islice(value.items(), _MOST_SHOWN)
            return {str(self._shown(key, 1)): self._shown(it, depth - 1) for key, it in items}
        if depth and (contents := _contents(value)) is not None:
            return [self._shown(each, depth - 1) for each in contents]
        return f"a {type(value).__name__}"


@contextlib.contextmanager
def _watching(classes: Classes, on_use: Callable[[str], object] | None) -> Iterator[None]:
    if on_use is None:
        yield
        return
    unseen = dict(classes.parts_by_code)

    def watch(frame: FrameType, *_: object) -> None:
        for part in unseen.pop(frame.f_code, ()):
            on_use(part)

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)


class _Server:
    """Loads a solution, and answers the checker on the streams that the process was given."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._request: Json | None = None  # The one being served. Only the main thread sets it.
        self._classes = Classes({}, {})

    def serve(self) -> None:
        # At the usual interval, a loop that prints can shut the timing thread out for seconds.
        sys.setswitchinterval(0.00001)
        threading.Thread(target=self._time_calls, args=[time.sleep], daemon=True).start()
        self._say({"ready": True})
        for number, line in enumerate(self._requests):
            self._request = request = json.loads(line)
            if number == 0:
                answer = self._load(request)
            else:
                answer = perform(self._classes, request, lambda part: self._say({"uses": part}))
            self._request = None
            self._say(answer)
        os._exit(0)

    def _say(self, answer: Json) -> None:
        try:
            self._answers.write(f"@uno {json.dumps(answer)}\n".encode())
            self._answers.flush()
        except OSError:
            os._exit(1)  # The checker is gone.

    def _time_calls(self, sleep: Callable[[float], None]) -> None:
        """Count ticks rather than read a clock, so that a busy machine does not use up the time."""
        # Windows gives an orphan no new parent, so there the time limit alone ends a loop.
        spent, checker = 0.0, None if sys.platform == "win32" else os.getppid()
        while checker is None or os.getppid() == checker:
            request, before = self._request, time.process_time()
            # If the checker is gone, this ends even a built-in that lets no thread run.
            faulthandler.dump_traceback_later(_SECONDS_STUCK, exit=True, file=2)
            sleep(_TICK)
            # One long call of a built-in can hold the interpreter for many ticks.
            spent += max(_TICK, time.process_time() - before)
            if request is None or request is not self._request:
                spent = 0
            elif spent > request["seconds"]:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                place = self._classes.place(reversed(list(traceback.walk_stack(frame))))
                self._say({"kind": "late", "place": place})
                break
        os._exit(1)

    def _load(self, greeting: Json) -> Json:
        _limit_memory(greeting["memory"])
        _mute_showing_off()
        vars(builtins).update(input=functools.partial(_no_answer, count()))
        found: Json = {}
        self._classes = Classes(found, greeting["methods"], greeting["folder"])
        importer = _Importer(greeting["roots"], greeting["imported"], greeting["folder"])
        try:
            found.update(importer.classes(greeting["homes"]))
        except SyntaxError as error:
            place = self._classes.written_place(error.filename or "?", error.lineno)
            return {"problem": f"has a syntax error: {error.msg}{place}"}
        except BaseException as error:
            return self._classes.problem(error)
        answer = survey(self._classes, found, greeting["classes"])
        if _Loader.cut_short and not isinstance(_Loader.cut_short, EOFError | SystemExit):
            answer["crash"] = self._classes.problem(_Loader.cut_short)["problem"]
        return answer


def _limit_memory(size: int) -> None:
    """Allow that much more than the interpreter starts with, where Linux can tell."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError, OSError), open("/proc/self/statm") as pages:
            size += int(pages.read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _mute_showing_off() -> None:
    """A pause costs no time, and clearing or measuring the screen works without one."""
    vars(time).update(sleep=lambda _: None)
    vars(os).update(system=lambda _: 0, get_terminal_size=lambda *_: os.terminal_size((80, 24)))


def _no_answer(questions: Iterator[int], _: object = "") -> str:
    """Stand in for `input`. A loop that catches the error and asks again gets it in its handler."""

    def interrupt(_: FrameType, event: str, __: object) -> Any:
        if event == "line":
            raise EOFError
        return interrupt

    if next(questions) > _MOST_QUESTIONS:
        sys.settrace(lambda *_: None)
        sys._getframe(1).f_trace = interrupt
    raise EOFError


class _Loader(importlib.machinery.SourceFileLoader):
    """Runs a module up to where a game, below its classes, asks for input, exits or crashes."""

    cut_short: BaseException | None = None

    def exec_module(self, module: ModuleType) -> None:
        try:
            super().exec_module(module)
        except (EOFError, SystemExit) as error:
            _Loader.cut_short = error
        except SyntaxError as error:
            error.filename = error.filename or self.path
            raise
        except Exception as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if isinstance(error, ImportError) or frame.f_code.co_name == "<module>":
                raise
            _Loader.cut_short = error


class _Importer:
    """Imports a solution's modules as if it were run from its own folder."""

    def __init__(self, roots: list[str], imported: list[str], folder: str) -> None:
        self._roots, self._folder = roots, folder
        own = {it for it in imported if importlib.machinery.PathFinder.find_spec(it, roots)}
        self._not_own = (sys.stdlib_module_names - own) | {"__main__"}
        sys.path[:0] = roots
        sys.meta_path.insert(0, self)
        for name in own - self._not_own:  # Its `queue.py` hides the one that we have loaded.
            sys.modules.pop(name, None)

    def classes(self, homes: dict[str, list[str]]) -> Json:
        # Modules that import each other may load in one order only, so each gets a second try.
        modules = {name: tuple(homes[name]) for name in sorted(homes, key="GameManager".__ne__)}
        loaded = {}
        for module in dict.fromkeys(modules.values()):
            with contextlib.suppress(ImportError):
                loaded[module] = self._import(module)
        names = {name: vars(loaded.get(it) or self._import(it)) for name, it in modules.items()}
        found = {name: it[name] for name, it in names.items() if isinstance(it.get(name), type)}
        if _Loader.cut_short and len(found) < len(homes):
            raise _Loader.cut_short
        return found

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: object) -> Any:
        spec = importlib.machinery.PathFinder.find_spec(name, path or self._roots)
        file = spec and spec.origin
        if spec and file and file.startswith(self._folder) and file.endswith(".py"):
            spec.loader = _Loader(name, file)
            return None if name in self._not_own else spec
        folders = spec and spec.submodule_search_locations
        if folders and not file and name not in self._not_own and any(map(_has_code, folders)):
            return spec  # With no `__init__.py`, it would lose to an installed package.
        if name == "unoadventure" and not spec:  # The installed port must not stand in for it.
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec if name == "unoadventure" else None

    def _import(self, module: tuple[str, ...]) -> Any:
        if "." not in "".join(module) and module[0] not in self._not_own:
            return importlib.import_module(".".join(module))
        # No import statement names this file: "uno.v2.py", say, or a lone "code.py".
        files = (os.path.join(root, *module) + ".py" for root in self._roots)
        loader = _Loader("solution", next(filter(os.path.exists, files)))
        spec = importlib.util.spec_from_loader(loader.name, loader)
        assert spec is not None
        sys.modules[spec.name] = loaded = importlib.util.module_from_spec(spec)
        loader.exec_module(loaded)
        return loaded


def _has_code(folder: str) -> bool:
    return any(name.endswith(".py") for *_, names in os.walk(folder) for name in names)


def survey(classes: Classes, found: Json, class_names: list[str]) -> Json:
    """Tell what is there, what is absent or empty. An absent method gets a body that says so."""
    bases = {name: [it.__name__ for it in type.mro(made)] for name, made in found.items()}
    members: Json = {name: {} for name in class_names}
    for name, made in found.items():
        members[name] = {it: [] for it in dir(made) if not it.endswith("__")}
    unwritten = {name: "absent" for name in class_names if name not in found}
    unwritten |= {name: "empty" for name, made in found.items() if _is_empty(made)}
    for part, method in classes.methods.items():
        try:
            if _is_empty(classes.member(classes[method["owner"]], method["name"])):
                unwritten[part] = "empty"
        except Absent:
            unwritten[part] = "absent"
            for name in (method["name"], _snake_case(method["name"])):
                if method["owner"] in found:
                    setattr(found[method["owner"]], name, _stand_in(part))
    return {"unwritten": unwritten, "bases": bases, "members": members, "has_own_containers": True}


@functools.cache
def _stand_in(part: str) -> Callable[..., None]:
    def refuse(*_: object, **__: object) -> None:
        raise Absent(part)

    # With code of its own, `_watching` can tell that it was called.
    refuse.__code__ = refuse.__code__.replace(co_name=part)
    return refuse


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


if __name__ == "__main__":
    _Server().serve()
