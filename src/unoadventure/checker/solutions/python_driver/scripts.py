"""Take a student's own script out of their modules, and leave all that the classes need.

A statement is needed if it sets or changes a name that the classes read, or that another needed
statement reads. Names are matched across all the modules, so we may keep a little too much.
"""

import ast
import builtins
import dis
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from types import CodeType

from unoadventure.checker.parts import CLASSES, METHODS, letters

# The loader supplies these two. Each catches a failure, and the first also reports it.
FORGIVE, IGNORE = "__forgive__", "__ignore__"

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Import = ast.Import | ast.ImportFrom
_Variables = ast.Assign | ast.AugAssign | ast.For | ast.While
# To call one of these is to play. A table may well come from a new deck, though.
_PLAYING = {letters(method.name) for part, method in METHODS.items() if part != "CreateDeck"}


class _Statement:
    """A statement at the top level of a module, with the global names that it uses."""

    def __init__(self, node: ast.stmt, file: Path, functions: list[ast.FunctionDef]) -> None:
        self.node, self.file = node, file
        code = compile(ast.Module([node], []), file, "exec", dont_inherit=True)
        self.sets = {it.argval for it in dis.get_instructions(code) if it.opname == "STORE_NAME"}
        self.reads = set(_globals_read(code))
        if isinstance(node, ast.ImportFrom):
            self.reads = {alias.name for alias in node.names}
        elif "__all__" in self.sets:
            self.reads |= {str(it.value) for it in ast.walk(node) if isinstance(it, ast.Constant)}

        running = list(_running_now(node))
        self.changes = _changed(running)
        for function in _called(running, functions):
            inside = list(ast.walk(function))
            self.changes |= _changed(inside) - set(_local_names(inside))
            self.changes |= {
                name for it in inside if isinstance(it, ast.Global) for name in it.names
            }
            running += inside
        self.is_specs_class = not isinstance(node, _Import) and bool(self.sets & CLASSES.keys())
        self.plays = any(map(_plays, running)) and not self.is_specs_class
        self.is_below_a_class = False


def remove_scripts(modules: Mapping[Path, ast.Module]) -> None:
    """Change these trees, which are by their file."""
    nodes = [node for tree in modules.values() for node in ast.walk(tree)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    imported = {it.asname or it.name.partition(".")[0] for it in nodes if isinstance(it, ast.alias)}
    bodies = {file: _statements(tree, file, functions) for file, tree in modules.items()}
    statements = [statement for body in bodies.values() for statement in body]
    whole_modules = {
        name for it in statements if isinstance(it.node, ast.Import) for name in it.sets
    }
    for statement in statements:
        statement.changes -= whole_modules  # `random.seed(1)` fills no table.
        for node in ast.walk(statement.node):
            if isinstance(node, ast.Attribute) and imported.intersection(_path(node)):
                statement.reads.add(node.attr)  # Such as `constants.HAND_SIZE`.

    needed = _needed([it for body in bodies.values() for it in _starting_points(body)], statements)
    for file, body in bodies.items():
        modules[file].body = [node for it in body for node in _rewritten(it, it in needed)]


def _statements(tree: ast.Module, file: Path, functions: list[ast.FunctionDef]) -> list[_Statement]:
    body = [_Statement(node, file, functions) for node in tree.body]
    callables = {*vars(builtins), *(it.name for it in tree.body if isinstance(it, ast.FunctionDef))}
    for above, statement in pairwise(body):
        statement.is_below_a_class = above.is_below_a_class or above.is_specs_class
        if statement.is_below_a_class and isinstance(statement.node, _Variables):
            statement.sets -= callables  # A script's `sum` is not the one that the classes call.
    return body


def _starting_points(body: list[_Statement]) -> Iterator[_Statement]:
    """Yield the classes, what may register itself somewhere, and the set-up above the classes."""
    has_a_class = any(statement.is_specs_class for statement in body)
    read = {name for statement in body for name in statement.reads}
    for statement in body:
        match statement.node:
            case ast.ClassDef() | ast.FunctionDef(decorator_list=[_, *_]):
                yield statement
            case ast.ImportFrom(module="__future__") | ast.ImportFrom(names=[ast.alias("*")]):
                yield statement
            case ast.Import() | ast.ImportFrom() | ast.FunctionDef() if statement.sets & read:
                pass  # It is needed only if what reads it is.
            case _ if statement.is_specs_class or (has_a_class and not statement.is_below_a_class):
                yield statement
            case _ if "__all__" in statement.sets or "globals" in statement.reads:
                yield statement  # These may name anything.


def _needed(start: list[_Statement], statements: list[_Statement]) -> set[_Statement]:
    sources: dict[str, list[_Statement]] = {}
    for statement in statements:
        for name in statement.sets | statement.changes:
            sources.setdefault(name, []).append(statement)
    needed: set[_Statement] = set()
    waiting = list(start)
    while waiting:
        reader = waiting.pop()
        if reader in needed or reader.plays:
            continue
        needed.add(reader)
        for name in reader.reads | (reader.sets & CLASSES.keys()):
            waiting += [it for it in sources.get(name, ()) if not _reuses(it, name, reader)]
    return needed


def _reuses(statement: _Statement, name: str, loop: _Statement) -> bool:
    """Whether the name is a loop's own variable, which this statement takes for something else."""
    is_later = statement.file != loop.file or statement.node.lineno > loop.node.lineno
    return is_later and name in loop.sets and isinstance(loop.node, ast.For | ast.While)


def _rewritten(statement: _Statement, is_needed: bool) -> list[ast.stmt]:
    match statement.node:
        case ast.Expr(ast.Constant()):
            return [statement.node]
        case ast.Import() | ast.ImportFrom() | ast.FunctionDef() if not is_needed:
            return [_inside(IGNORE, statement.node)]  # These do no harm.
        case _ if not is_needed:
            return []
        case ast.ImportFrom(names=[ast.alias("*")]) if statement.is_below_a_class:
            return [_inside(IGNORE, statement.node)]  # We cannot tell who needs it.
        case ast.Import() | ast.ImportFrom() | ast.Raise():
            return [statement.node]
        case ast.ClassDef(body=body) if statement.is_specs_class:
            # A constant may be a card, whose constructor has a bug that we have yet to find.
            body[:] = [_inside(FORGIVE, it) if _assigns_a_call(it) else it for it in body]
            return [statement.node]
    return [_inside(FORGIVE, statement.node)]


def _inside(context: str, node: ast.stmt) -> ast.stmt:
    call = ast.Call(ast.Name(context, ast.Load()), [], [])
    return ast.fix_missing_locations(
        ast.copy_location(ast.With([ast.withitem(call)], [node]), node)
    )


def _assigns_a_call(node: ast.stmt) -> bool:
    has_call = any(isinstance(it, ast.Call) for it in ast.walk(node))
    return has_call and isinstance(node, ast.Assign | ast.AnnAssign)


# What a piece of code does with names.


def _globals_read(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_read(instruction.argval)


def _running_now(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but without the bodies of functions."""
    nodes = [node]
    while nodes:
        yield (node := nodes.pop())
        if not isinstance(node, _Function | ast.Lambda):
            nodes += ast.iter_child_nodes(node)


def _called(nodes: list[ast.AST], functions: list[ast.FunctionDef]) -> list[ast.FunctionDef]:
    """Return the functions that this code calls, and those that they call, going by their names."""
    called: list[ast.FunctionDef] = []
    while nodes:
        names = {name for it in nodes if isinstance(it, ast.Call) for name in _path(it.func)[-1:]}
        new = [it for it in functions if it.name in names and it not in called]
        called += new
        nodes = [node for function in new for node in ast.walk(function)]
    return called


def _plays(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(attr=method)):
            return letters(method) in _PLAYING
        case ast.Call(ast.Name("input")):
            return True
    return False


def _changed(nodes: list[ast.AST]) -> set[str]:
    """Return `table` for `table[key] = 1`, `table.append(1)`, `fill(table)` and the like."""
    changed: set[str] = set()
    for node in nodes:
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed.update(_path(node))
            case ast.Expr(ast.Call(ast.Name("print"))):
                pass
            case ast.Expr(ast.Call() as call) | ast.Expr(ast.ListComp(ast.Call() as call)):
                changed.update(_path(call.func)[:-1])
                changed.update(it.id for it in call.args if isinstance(it, ast.Name))
    for node in nodes:  # To change a row is to change the table that it came from.
        match node:
            case ast.For(rows, table) if changed.intersection(_local_names(ast.walk(rows))):
                changed.update(it.id for it in ast.walk(table) if isinstance(it, ast.Name))
            case ast.Assign([ast.Name(row)], table) if row in changed:
                changed.update(_path(table))
    return changed


def _local_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                yield name


def _path(node: ast.AST) -> list[str]:
    """Return the names in `a.b[0].c()`. What `a()` makes is new, so it has none."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(owner, name):
            return [*_path(owner), name]
        case ast.Subscript(owner) | ast.Call(ast.Attribute() as owner):
            return _path(owner)
    return []
