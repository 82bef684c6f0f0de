"""The functions of MATLAB files as Python callables, run by Octave.

This runs someone's code, so the application uses it only inside `core.process.child.in_child`.
"""

import inspect
import keyword
import pickle
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from copy import deepcopy
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from core.check.octave_process import OctaveCannot, OctaveProcess, OctaveRaised
from core.check.octave_source import MatlabDefinition, definitions_in
from core.check.octave_values import shaped_like
from core.process.user_code import UserCodeError

__all__ = ["MatlabFunction", "OctaveCannot", "matlab_functions"]

_IDLE = """
    annotation area axes axis bar barh box cla clc clf close colorbar colormap contour contourf daspect
    drawnow errorbar exportgraphics figure fill fplot gca gcf grid gscatter hist histogram hold image
    imagesc imshow keyboard legend line loglog mesh movegui nexttile patch pause pcolor plot plot3 print
    rectangle saveas savefig scatter scatter3 semilogx semilogy set sgtitle shg stairs stem subplot surf
    text tiledlayout title view waitbar waitforbuttonpress xlabel xlim xline xticklabels xticks ylabel ylim
    yline yticklabels yticks yyaxis zlabel
"""
_OURS = {
    **dict.fromkeys(_IDLE.split(), "varargout = cell (1, nargout);"),
    **dict.fromkeys(("exit", "quit"), 'error ("the code ends MATLAB, with exit or quit");'),
    "print_usage": 'error ("Invalid call of a function");',  # Octave's own runs makeinfo, which is slow
    "input": 'error ("boostgui:input", "the code waits for input");',
}
# On the line of an error: what MATLAB has and Octave has not, or not in every version.
_MATLAB_ONLY = re.compile(
    r"""['"](?:all|omitnan|linear|reverse|like|stable)['"] | "[^"]*" | [(,]\s*[A-Z]\w+\s*=[^=]""", re.VERBOSE
)


@contextmanager
def matlab_functions(source: Path | Sequence[Path]) -> Iterator[dict[str, "MatlabFunction"]]:
    """Of a file, some files, or all in a folder. No script is run. It may raise `OctaveCannot`."""
    if isinstance(source, Path):
        source = sorted(source.rglob("[!.]*.m")) if source.is_dir() else [source]
    definitions = {each.name: each for each in definitions_in(source)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        program = _Program(
            Path(scratch), definitions, source[0].resolve().parent if source else Path(scratch)
        )
        with closing(program.octave):
            yield {
                name: MatlabFunction(program, each)
                for name, each in definitions.items()
                if each.inputs is not None
            }


class _Program:
    def __init__(self, scratch: Path, definitions: dict[str, MatlabDefinition], data: Path) -> None:
        self._scratch, self._definitions = scratch, definitions
        self._stand_ins: dict[str, Callable[..., Any]] = {}
        self._answers: dict[bytes, tuple[list[Any], int, float]] = {}
        ours = {name: _function(name, body) for name, body in _OURS.items()}
        folder = self._write("code", ours | {name: each.text for name, each in definitions.items()})
        self.octave = OctaveProcess(scratch, [folder], data)

    def call(self, name: str, inputs: list[Any], count: int) -> list[Any]:
        """Finding the roles repeats many calls, each of milliseconds. A repeat counts as if made."""
        if self._stand_ins:
            return self._call(name, inputs, count)
        octave, key = self.octave, sha256(pickle.dumps((name, inputs, count))).digest()
        if key in self._answers:
            outputs, broadcasts, seconds = self._answers[key]
            octave.broadcasts, octave.seconds = octave.broadcasts + broadcasts, octave.seconds + seconds
        else:
            broadcasts, seconds = octave.broadcasts, octave.seconds
            outputs = self._call(name, inputs, count)
            self._answers[key] = outputs, octave.broadcasts - broadcasts, octave.seconds - seconds
        return deepcopy(outputs)

    def _call(self, name: str, inputs: list[Any], count: int) -> list[Any]:
        try:
            return self.octave.call(name, inputs, count, self._stand_ins)
        except OctaveRaised as error:
            for index, output in enumerate(self._definitions[name].outputs[:count]):
                # Its callers may never ask for an output that it leaves unset.
                if index and str(error).startswith((f"'{output}' undefined", f"element number {index + 1} ")):
                    return self._call(name, inputs, index)
            raise self._traced(error, self._definitions[name]) from None

    @contextmanager
    def standing_in(self, name: str, function: Callable[..., Any]) -> Iterator[None]:
        stub = _function(name, f'varargout = boostgui_serve ("{name}", varargin);')
        folder = self._write(f"for-{name}", {name: stub})
        self._stand_ins[name] = function
        try:
            with self.octave.first_on_path(folder):
                yield
        finally:
            del self._stand_ins[name]

    def _write(self, name: str, texts: dict[str, str]) -> Path:
        folder = self._scratch / name
        folder.mkdir(exist_ok=True)
        for function, text in texts.items():
            (folder / f"{function}.m").write_text(text, "utf-8")
        return folder

    def _traced(self, error: OctaveRaised, called: MatlabDefinition) -> Exception:
        message, places = (
            re.sub(r"(?<=undefined) near line \d+, column \d+", "", str(error).strip()),
            error.places,
        )
        if unread := re.match(r"parse error near line (\d+) of file (.*)", message):
            places = [(Path(unread[2]).stem, int(unread[1]))]
        theirs = [(self._definitions[name], line) for name, line in places if name in self._definitions]
        where, line = next((place for place in theirs if place[1] > 0), (called, called.line))
        at = f"{where.path.name}, line {line}"
        if error.identifier == "boostgui:input":
            return OctaveCannot(f"{at}: {message}")
        if message.startswith("parse error"):
            return OctaveCannot(f"{at}: Octave cannot read this. If MATLAB can, say it in a plainer way.")
        if (undefined := re.match(r"'(\w+)' undefined", message)) and _is_function(undefined[1], where):
            return OctaveCannot(f"{at}: {undefined[1]} is neither in these files nor a function of Octave.")
        text = "".join(where.text.split("\n")[line - 1 : line])
        if message.startswith("Invalid call") or (_MATLAB_ONLY.search(text) and not _is_about_size(error)):
            return OctaveCannot(f"{at}: Octave fails on this, where MATLAB may not: {message:.200}")
        traced = UserCodeError(f"{at}: {message:.500}")
        traced.line = line
        return traced


class MatlabFunction:
    """Several outputs come as a tuple. It raises `UserCodeError`, or `OctaveCannot`."""

    def __init__(self, program: _Program, definition: MatlabDefinition) -> None:
        self._program, self.definition, self.octave = program, definition, program.octave
        self.__name__, self.__signature__ = definition.name, _signature(definition)
        self._columns: dict[object, tuple[bool, ...]] = {}
        self._usual: dict[object, list[Any]] = {}  # the last outputs for more than one round

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        later = list(self.__signature__.parameters)[len(arguments) :]
        count = max((later.index(name) + 1 for name in named), default=0)
        arguments += tuple(named.get(name) for name in later[:count])  # [] stands for one that is skipped
        kinds = tuple(_kind(each, arguments) for each in arguments)
        if kinds in self._columns:
            outputs = self._call(arguments, self._columns[kinds])
        else:
            self._columns[kinds], outputs = self._oriented(arguments, kinds)
        if not any(np.isscalar(each) and each == 1 for each in arguments):
            self._usual[kinds] = outputs
        elif len(usual := self._usual.get(kinds, ())) == len(outputs):
            outputs = list(map(shaped_like, outputs, usual))
        return tuple(outputs) if len(outputs) > 1 else next(iter(outputs), None)

    @contextmanager
    def replaced_by(self, function: Callable[..., Any]) -> Iterator[None]:
        """In the block, their other functions call this Python function instead."""
        with self._program.standing_in(self.__name__, function):
            yield

    def _oriented(self, arguments: Sequence[Any], kinds: Sequence[Any]) -> tuple[tuple[bool, ...], list[Any]]:
        """A row in a column's place seldom raises an error, but it broadcasts. Take what does so least."""
        choices = [(kind[0], not kind[0]) if isinstance(kind, tuple) else (False,) for kind in kinds]
        octave, tried, failures = self.octave, [], []
        for columns in product(*choices):
            before = octave.broadcasts
            try:
                outputs = self._call(arguments, columns)
            except (UserCodeError, OctaveCannot) as error:
                failures.append(("nonconformant" in str(error), octave.broadcasts - before, error))
                continue
            if octave.broadcasts == before:
                return columns, outputs
            tried.append((octave.broadcasts - before, columns, outputs))
        if lacks := [error for *_, error in failures if isinstance(error, OctaveCannot)]:
            raise lacks[0]
        if not tried:
            raise min(failures, key=lambda each: each[:2])[2]
        return min(tried, key=lambda each: each[0])[1:]

    def _call(self, arguments: Sequence[Any], columns: Sequence[bool]) -> list[Any]:
        inputs = list(map(self.octave.values.to_matlab, arguments, columns))
        return self._program.call(self.__name__, inputs, len(self.definition.outputs))


def _kind(value: Any, arguments: Sequence[Any]) -> object:
    """Of a vector of ours: whether it runs down the matrix beside it, and is whole, as labels are."""
    if not isinstance(value, np.ndarray) or value.ndim != 1 or value.dtype.metadata or value.dtype == object:
        return None
    matrices = [each for each in arguments if isinstance(each, np.ndarray) and each.ndim == 2]
    across = any(each.shape[1] == len(value) != len(each) for each in matrices)
    return not across, bool(np.all(value == np.round(value * 1.0)))


def _signature(definition: MatlabDefinition) -> inspect.Signature:
    parameters, inputs, required = [], definition.inputs or (), definition.required
    for index, name in enumerate(inputs):
        name = f"_{index}" if name == "~" or name in inputs[:index] else name + "_" * keyword.iskeyword(name)
        rest = name == "varargin" and index == len(inputs) - 1
        kind = inspect.Parameter.VAR_POSITIONAL if rest else inspect.Parameter.POSITIONAL_OR_KEYWORD
        default = inspect.Parameter.empty if rest or index < required else None
        parameters.append(inspect.Parameter(name, kind, default=default))
    return inspect.Signature(parameters)


def _function(name: str, body: str) -> str:
    return f"function varargout = {name} (varargin)\n  {body}\nend\n"


def _is_function(name: str, where: MatlabDefinition) -> bool:
    """As against a variable that is misspelt, or not set yet."""
    if name in (*(where.inputs or ()), *where.outputs) or re.search(rf"\b{name}\s*=[^=]", where.code):
        return False
    return bool(re.search(rf"\b{name}(?:\.\w+)*\s*\(", where.code))


def _is_about_size(error: OctaveRaised) -> bool:
    return error.identifier in ("Octave:index-out-of-bounds", "Octave:bad-index")
