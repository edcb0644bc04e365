"""Take a student's own script out of their modules, and leave all that the classes need.

A statement is needed if it sets or changes a name that the classes read, or that another needed
statement reads. Names are matched across all the modules, so we may keep a little too much.
"""

import ast
import builtins
import symtable
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path

from unoadventure.checker.parts import CLASSES, METHODS, color_meant, letters

# The loader supplies these two. Each catches a failure, and the first also reports it.
FORGIVE, IGNORE = "__forgive__", "__ignore__"

_Import = ast.Import | ast.ImportFrom
_Definition = _Import | ast.FunctionDef | ast.ClassDef
# To call one of these is to play. A table may well come from a new deck, though.
_PLAYING = {letters(method.name) for part, method in METHODS.items() if part != "CreateDeck"}


class _Program:
    """What a statement may refer to, in any of the modules."""

    def __init__(self, modules: Iterable[ast.Module]) -> None:
        top = [node for tree in modules for node in tree.body]
        nodes = [it for node in top for it in ast.walk(node)]
        self.assignments = [it for it in top if isinstance(it, ast.Assign)]
        self.functions = [it for it in nodes if isinstance(it, ast.FunctionDef)]
        self.imported = {name for it in nodes if isinstance(it, _Import) for name in _bound(it)}
        self.modules = {name for it in top if isinstance(it, ast.Import) for name in _bound(it)}
        self.called = vars(builtins).keys() & _names_called(nodes)
        self.called |= {it.name for it in top if isinstance(it, ast.FunctionDef)}


class _Statement:
    """A statement at the top level of a module, with the global names that it uses."""

    def __init__(self, node: ast.stmt, file: Path, program: _Program) -> None:
        self.node, self.file = node, file
        running = list(_running_now(node))
        table = symtable.symtable(ast.unparse(node), str(file), "exec")
        # From Python 3.12 on, a comprehension's variables are listed in the table around it.
        loops = [it.target for it in running if isinstance(it, ast.comprehension)]
        private = {name for target in loops for name in _local_names(ast.walk(target))}
        symbols = [it for it in table.get_symbols() if it.is_assigned() or it.is_imported()]
        self.sets = {it.get_name() for it in symbols} - private
        if isinstance(node, ast.Assign | ast.AugAssign | ast.For | ast.While):
            self.sets -= program.called  # A script's `sum` is not the one that the classes call.
        self.is_specs_class = not isinstance(node, _Import) and bool(self.sets & CLASSES.keys())

        self.reads = set(_globals_read(table, private)) | (self.sets & CLASSES.keys())
        self.reads.update(*(_path(it.target) for it in running if isinstance(it, ast.AugAssign)))
        for it in ast.walk(node):  # What it takes from other modules, or offers to them.
            if isinstance(it, ast.alias):
                self.reads.add(it.name)
            elif isinstance(it, ast.Attribute) and program.imported.intersection(_path(it)):
                self.reads.add(it.attr)
            elif isinstance(it, ast.Constant) and "__all__" in self.sets:
                self.reads.add(str(it.value))

        self.changes = _changed(running, program)
        for function in _called(running, program.functions):
            inside = _running_in(function)
            self.changes |= _changed(inside, program) - set(_local_names(inside))
            self.changes.update(*(it.names for it in inside if isinstance(it, ast.Global)))
            running += inside
        self.plays = any(map(_plays, running))

    def is_needed_by(self, reader: "_Statement") -> bool:
        is_above = self.file == reader.file and self.node.lineno < reader.node.lineno
        if "*" in self.reads:  # `from cards import *` may set any name.
            return is_above
        names = (self.sets | self.changes) & reader.reads
        if isinstance(reader.node, ast.For | ast.While) and not is_above:
            names -= reader.sets  # The loop's own variables are used for something else here.
        return bool(names) and not self.plays


def remove_scripts(modules: Mapping[Path, ast.Module]) -> None:
    """Change these trees, which are by their file."""
    program = _Program(modules.values())
    bodies = [[_Statement(it, file, program) for it in modules[file].body] for file in modules]
    statements = [it for body in bodies for it in body]
    needed = new = {it for body in bodies for it in _starting_points(body)}
    while new := {it for it in statements if it not in needed and any(map(it.is_needed_by, new))}:
        needed |= new
    for tree in modules.values():
        tree.body = []
    for statement in statements:
        if statement in needed:
            modules[statement.file].body.append(_guarded(statement))
        elif isinstance(statement.node, _Definition) and not statement.plays:
            modules[statement.file].body.append(_inside(IGNORE, statement.node))  # It does no harm.


def _starting_points(body: list[_Statement]) -> Iterator[_Statement]:
    """Yield the spec's classes, the set-up above them, colours, and what may name anything."""
    first_class = next((place for place, it in enumerate(body) if it.is_specs_class), 0)
    for place, it in enumerate(body):
        is_set_up = place < first_class and not isinstance(it.node, _Definition)
        is_future = isinstance(it.node, ast.ImportFrom) and it.node.module == "__future__"
        names_anything = "__all__" in it.sets or "globals" in it.reads
        is_color = isinstance(it.node, ast.Assign) and any(map(color_meant, it.sets))
        if it.is_specs_class or (
            (is_set_up or is_future or names_anything or is_color) and not it.plays
        ):
            yield it


def _guarded(statement: _Statement) -> ast.stmt:
    """Forgive a failure, unless it is that of an import or of one of the spec's classes."""
    node = statement.node
    if isinstance(node, ast.ClassDef) and statement.is_specs_class:
        # A constant may be a card, whose constructor has a bug that we have yet to find.
        node.body = [_inside(FORGIVE, it) if _assigns_a_call(it) else it for it in node.body]
        return node
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return node if is_docstring or isinstance(node, _Import) else _inside(FORGIVE, node)


def _inside(context: str, node: ast.stmt) -> ast.stmt:
    block = ast.With([ast.withitem(ast.Call(ast.Name(context, ast.Load()), [], []))], [node])
    return ast.fix_missing_locations(ast.copy_location(block, node))


def _assigns_a_call(node: ast.stmt) -> bool:
    has_call = any(isinstance(it, ast.Call) for it in ast.walk(node))
    return has_call and isinstance(node, ast.Assign | ast.AnnAssign)


# What a piece of code does with names.


def _bound(node: _Import) -> list[str]:
    return [it.asname or it.name.partition(".")[0] for it in node.names]


def _globals_read(table: symtable.SymbolTable, private: Container[str]) -> Iterator[str]:
    for symbol in table.get_symbols():
        if isinstance(table, symtable.Function):
            is_read = symbol.is_global()
        else:  # In a class, `SIZE = SIZE` reads the module's.
            is_read = symbol.is_referenced() and symbol.get_name() not in private
        if is_read:
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _globals_read(inner, private)


def _running_now(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but without the bodies of functions."""
    yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _running_now(child)


def _running_in(function: ast.FunctionDef) -> list[ast.AST]:
    return [it for node in (function.args, *function.body) for it in _running_now(node)]


def _names_called(nodes: list[ast.AST]) -> set[str]:
    callees = [it.func for it in nodes if isinstance(it, ast.Call)]
    callees += [it for node in nodes for it in getattr(node, "decorator_list", ())]
    return {name for it in callees for name in _path(getattr(it, "func", it))[-1:]}


def _called(nodes: list[ast.AST], functions: list[ast.FunctionDef]) -> list[ast.FunctionDef]:
    """Return the functions that this code calls, and those that they call, going by their names."""
    called: list[ast.FunctionDef] = []
    while names := _names_called(nodes):
        new = [it for it in functions if it.name in names and it not in called]
        called += new
        nodes = [node for function in new for node in _running_in(function)]
    return called


def _plays(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(attr=method)):
            return letters(method) in _PLAYING
        case ast.Call(ast.Name("input")):
            return True
    return False


def _changed(nodes: list[ast.AST], program: _Program) -> set[str]:
    """Return `table` for `table[key] = 1`, `table.append(1)`, `fill(table)` and the like."""
    changed: set[str] = set()
    for node in nodes:
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed.update(_path(node))
            case ast.ClassDef(bases=[ast.Name(base)]):  # It may keep a list of its subclasses.
                changed.add(base)
            case ast.Expr(ast.Call(ast.Name("print"))):
                pass
            case ast.Expr(ast.Call() as call) | ast.Expr(ast.ListComp(ast.Call() as call)):
                changed.update(_path(call.func)[:-1])
                changed.update(it.id for it in call.args if isinstance(it, ast.Name))
    for node in nodes + program.assignments:  # To change a row is to change its table.
        match node:
            case ast.For(rows, table) if changed.intersection(_local_names(ast.walk(rows))):
                changed.update(it.id for it in ast.walk(table) if isinstance(it, ast.Name))
            case ast.Assign([ast.Name(row)], table) if row in changed:
                changed.update(_path(table))
    return changed - program.modules  # `random.seed(1)` fills no table.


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
