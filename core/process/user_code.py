"""Load a user's Python file and call it, with every failure traced to its line.

This runs the user's code, so the application uses it only inside `core.process.child.in_child`.
"""

import builtins
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints

# Students' files are often named core.py or numpy.py.
_MODULE = "_boostgui_user_code"
_SIGNATURES = {
    "train": "X, w, y",
    "classify": "X, pars",
    "adaboost": "X, y, rounds",
    "agg_class": "X, alpha, all_pars",
}


class UserCodeError(InputError):
    """The message names the file, and the line where there is one."""

    line: int | None = None


def read_source(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise UserCodeError(f"Cannot read {path}: {error.strerror}.") from None


def _empty_module(name: str, path: Path) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    return module


class UserCode:
    def __init__(self, path: str | Path, source: bytes | None = None) -> None:
        self.path = Path(path).resolve()
        self.in_columns = False  # whether the code takes X with an example per column
        source = read_source(path) if source is None else source
        self._module = _empty_module(_MODULE, self.path)
        self._neighbour: ModuleType | None = None
        vars(self._module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        if str(self.path.parent) not in sys.path:
            # Last, so that the file can import its neighbours but they hide no library.
            sys.path.append(str(self.path.parent))
        with self._traced(None):
            exec(compile(source, str(self.path), "exec"), vars(self._module))

    def has(self, name: str) -> bool:
        return callable(getattr(self._module, name, None))

    def require(self, *names: str) -> None:
        for name in names:
            if not self.has(name):
                raise self.error(f"there is no function {name}({_SIGNATURES[name]}).")

    def error(self, problem: str, line: int | None = None) -> UserCodeError:
        error = UserCodeError(f"{self.path.name}{f', line {line}' if line else ''}: {problem}")
        error.line = line
        return error

    def call(self, name: str, X: Floats, *others: Any) -> Any:
        """X has an example per row. Arrays are copied, since the code may sort or rescale them in place."""
        self.require(name)
        examples = (X.T if self.in_columns else X).copy()
        copies = [each.copy() if isinstance(each, np.ndarray) else each for each in others]
        with self._traced(name):
            return getattr(self._module, name)(examples, *copies)

    def labels(self, name: str, X: Floats, *others: Any) -> Floats:
        """Call a function that must return one number per example."""
        result = self.call(name, X, *others)
        try:
            numbers = None if result is None or np.iscomplexobj(result) else np.asarray(result, np.float64)
        except (TypeError, ValueError, OverflowError):
            numbers = None
        if numbers is not None and numbers.size == len(X) == max(numbers.shape, default=1):
            return numbers.ravel()
        found = f"shape {numbers.shape}" if numbers is not None else f"{result!r:.60}"
        raise self.error(
            f"{name} must return one label for each of the {len(X):,} examples, but it returned {found}.",
            self.return_line(name, X, *others),
        )

    def return_line(self, name: str, X: Floats, *others: Any) -> int | None:
        """Call again, to see from which line the function returns."""
        lines = [self._definition_line(name)]

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == str(self.path):
                lines.append(frame.f_lineno)

        sys.setprofile(note)
        try:
            self.call(name, X, *others)
        finally:
            sys.setprofile(None)
        return lines[-1]

    def detect_orientation(self, X: Floats, w: Floats, y: Ints | Floats) -> None:
        """Set `in_columns` to the layout in which `train` and `classify` give one label per example."""
        self.require("train", "classify")
        # A number of rows that cannot be mistaken for the number of features or of training rows.
        size = next(size for size in (5, 6, 7) if size not in X.shape)
        probe = X[np.arange(size) % len(X)]
        failures = []
        for self.in_columns in (False, True):
            trained = False
            try:
                pars = self.call("train", X, w, y)
                trained = True
                self.labels("classify", probe, pars)
                return
            except UserCodeError as error:
                failures.append((trained, error))
        self.in_columns = False
        (rows_trained, in_rows), (columns_trained, in_columns) = failures
        if rows_trained != columns_trained:
            raise in_rows if rows_trained else in_columns
        if in_rows.line != in_columns.line:
            in_rows.args = (f"{in_rows}\nWith an example per column instead: {in_columns}",)
        raise in_rows

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        """`import core` means the core.py beside the file, where there is one."""
        path = self.path.with_name("core.py")
        if name != "core" or path == self.path or not path.is_file():
            return builtins.__import__(name, *arguments, **keywords)
        if self._neighbour is None:
            self._neighbour = _empty_module(f"{_MODULE}_core", path)
            exec(compile(read_source(path), str(path), "exec"), vars(self._neighbour))
        return self._neighbour

    def _definition_line(self, name: str | None) -> int | None:
        code = getattr(getattr(self._module, name or "", None), "__code__", None)
        return code.co_firstlineno if code and code.co_filename == str(self.path) else None

    @contextmanager
    def _traced(self, name: str | None) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # exit() too
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            detail = str(error)
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                lines, detail = [error.lineno], error.msg
            problem = type(error).__name__ + (f": {detail:.500}" if detail else "")
            raise self.error(problem, lines[-1] if lines else self._definition_line(name)) from None
