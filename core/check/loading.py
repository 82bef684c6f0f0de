"""Load Python as students write it, with experiments, plots and missing files around the functions.

Definitions and constants run at once. Any other statement runs only once a function needs what it sets.
"""

import __future__

import ast
import builtins
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from core.check.cells import CodeCell, Unreadable, cells_of
from core.check.findings import Finding
from core.check.parts import MODULE_PREFIX
from core.check.program import FILE, Lacking, Program, described
from core.check.stand_ins import Idle, restore_old_names, stand_in

_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Lambda
# Statements are compiled one by one, so a file's own `from __future__` line would not reach them.
_LAZY_HINTS = __future__.annotations.compiler_flag
_WORK = ast.Call, ast.For, ast.While, ast.With, ast.Raise, ast.Assert, ast.Import, ast.ImportFrom


@dataclass(frozen=True)
class _Statement:
    place: str
    node: ast.stmt
    sets: set[str]


class _Builtins(dict[str, Any]):
    """Python looks here for a name that the module does not have yet."""

    script: "_Script"

    def __missing__(self, name: str) -> Any:
        return self.script.value_of(name)


class _Script:
    def __init__(self, loader: "_Loader", path: Path) -> None:
        self.module = sys.modules[MODULE_PREFIX + path.stem] = ModuleType(MODULE_PREFIX + path.stem)
        self.names, self._loader = vars(self.module), loader
        self.waiting: list[_Statement] = []
        self._failures: dict[str, str] = {}  # why a name was not set; "*" stands for any
        self._starred: list[_Script] = []
        later = _Builtins(vars(builtins) | restore_old_names() | {"__import__": self._import})
        later.script = self
        self.names.update(__builtins__=later, __file__=str(loader.folder / path), __getattr__=self._attribute)

    def load(self, cells: list[CodeCell]) -> None:
        for cell in cells:
            try:
                for node in cell.statements():
                    self._take(cell.place, node)
            except Unreadable as error:
                self._loader.leave_out(error)
                self._failures["*"] = str(error)

    def value_of(self, name: str) -> Any:
        while due := next((each for each in self.waiting if name in each.sets), None):
            self.waiting.remove(due)
            self._run(due)
        if name in self.names:
            return self.names[name]
        for script in self._starred:
            if name in script.names or any(name in each.sets for each in script.waiting):
                return script.value_of(name)
        if why := self._failures.get(name) or self._failures.get("*"):
            raise Lacking(f"it needs {name}, which is not set because of {why}")
        raise KeyError(name)

    def _take(self, place: str, node: ast.stmt) -> None:
        is_main = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
        nodes = node.body if isinstance(node, ast.If) and is_main else [node]
        if isinstance(node, ast.Import):  # one that is missing must not take the others with it
            nodes = [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
        for each in nodes:
            statement = _Statement(place, each, set(_names_set(each)))
            if not is_main and self._is_due(statement):
                self._run(statement)
            else:
                self.waiting.append(statement)

    def _is_due(self, statement: _Statement) -> bool:
        node = statement.node
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = (
                [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            at_hand = all(name in (*sys.modules, "numba") or self._loader.find(name) for name in modules)
            return at_hand or not statement.sets.isdisjoint({"*", *self.names, *vars(builtins)})
        if isinstance(node, _DEFINITIONS) or isinstance(getattr(node, "value", None), ast.Lambda):
            return True
        parts = list(ast.walk(node))
        if isinstance(node, ast.If | ast.Try) and any(isinstance(each, ast.FunctionDef) for each in parts):
            return True
        stored = {each.id for each in parts if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        if any(callable(self.names.get(name)) for name in stored):  # as in `train, test = [], []`
            return False
        read = {each.id for each in parts if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
        return not any(isinstance(each, _WORK) for each in parts) and all(
            name in self.names or hasattr(builtins, name) for name in read
        )

    def _run(self, statement: _Statement) -> None:
        node = statement.node
        try:
            code = compile(ast.Module([node], []), statement.place, "exec", _LAZY_HINTS, dont_inherit=True)
            exec(code, self.names)
        except (Exception, SystemExit) as error:
            why = f"{statement.place}, line {node.lineno}: {described(error)}"
            self._failures.update(dict.fromkeys(statement.sets, why))
            if isinstance(node, _DEFINITIONS):
                self._loader.leave_out(Unreadable(why))

    def _attribute(self, name: str) -> Any:
        try:
            return self.value_of(name if not name.startswith("__") else self.names[name])
        except KeyError:
            raise AttributeError(f"{Path(self.names['__file__']).name} has no {name}") from None

    def _import(self, name: str, _: Any = None, __: Any = None, wanted: Any = (), level: int = 0) -> Any:
        loader = self._loader
        if idle := stand_in(name):
            return idle
        if (path := loader.find(name)) and (script := loader.script(path)) is not self:
            if wanted and "*" in wanted:
                self._starred.append(script)
            if wanted or "." not in name:
                return script.module
        if wanted and (paths := [loader.find(f"{name}.{each}") for each in wanted]) and all(paths):
            package = ModuleType(name)
            vars(package).update({each.stem: loader.script(each).module for each in paths if each})
            return package
        return builtins.__import__(name, None, None, wanted, level)


class _Loader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scripts: dict[Path, _Script] = {}
        self.cells: list[CodeCell] = []
        self.left_out: list[Finding] = []
        self._modules = sorted(each.relative_to(folder) for each in folder.rglob("*.py"))

    def find(self, module: str) -> Path | None:
        """Their own file of that name. It hides no library, but for this program's `core`."""
        parts = tuple(filter(None, module.split(".")))
        if not parts or (parts[0] in sys.modules and module != "core"):
            return None
        return next(
            (each for each in self._modules if each.with_suffix("").parts[-len(parts) :] == parts), None
        )

    def script(self, path: Path) -> _Script:
        if path not in self.scripts:
            script = self.scripts[path] = _Script(self, path)
            try:
                cells = cells_of(path, (self.folder / path).read_bytes())
            except Unreadable as error:
                self.leave_out(error)
            else:
                self.cells += cells
                script.load(cells)
        return self.scripts[path]

    def leave_out(self, error: Unreadable) -> None:
        self.left_out.append(
            Finding("unchecked", FILE, f"Left out: {error}", cause=error.cause, optional=True)
        )


def load_python(folder: Path, files: list[Path]) -> Program:
    """The functions and classes of these files, and of the neighbours that they import."""
    loader = _Loader(folder)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    for path in files:
        loader.script(path)
    modules = {script.module.__name__ for script in loader.scripts.values()}
    names: dict[str, Any] = {}
    for path, script in loader.scripts.items():
        for name, value in script.names.items():
            theirs = getattr(value, "__module__", None) in modules or name in ("train", "classify")
            if callable(value) and theirs and not isinstance(value, Idle) and value not in names.values():
                names[f"{path.stem}.{name}" if name in names else name] = value
    return Program(
        names,
        "\n".join(cell.text for cell in loader.cells),
        frozenset(cell.place for cell in loader.cells),
        [script.names for script in loader.scripts.values()],
        loader.left_out,
    )


def _names_set(node: ast.AST) -> Iterator[str]:
    """Assigned, imported, or changed in place, as by `rows.append(row)`."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        yield ast.unparse(node).replace("[", ".").partition(".")[0]
    elif isinstance(node, ast.Attribute) and node.attr in ("append", "extend", "update", "add"):
        yield ast.unparse(node.value)
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _names_set(child)
