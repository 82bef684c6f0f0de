"""Someone's functions, in whatever language, and calling them so that every failure is traced."""

import dis
import random
import re
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.check.findings import Finding
from core.check.watchdog import Call, DidNotReturn, Send
from core.process.user_code import UserCodeError

FILE = "file"
# An older library, or the real one in place of a stand-in, would not have raised these.
_OF_LIBRARY = re.compile(r"only 0-dimensional arrays|was removed in the NumPy|'base_estimator'|'_?Idle\w*'")
_SIZES = re.compile(r"[nNmd]|(n|num)_?(samples|features|train|test|rows|points)")
_MISFIT = "broadcast|mismatch|nonconformant"
_CAUSES = {
    "NameError|UnboundLocalError|' undefined": "a name is used before it has a value. It is misspelt, or "
    "the line that sets it is missing or was never reached.",
    "IndexError|out of bound": "an index runs past the end. Look at the bounds of the loop around that line.",
    "ZeroDivisionError|math domain": "a division by 0, or the logarithm of a number that is not positive. "
    "Print ε and the weights just before that line.",
    "NoneType": "a value is None: a function returns nothing, or the search never keeps a stump.",
    _MISFIT: "two arrays of different shapes meet on that line. Print them.",
}


class Lacking(ImportError):
    """A name that the top level of the file could not set."""


class CallFailed(UserCodeError):
    """The code raised, hung, or returned something of the wrong form."""

    def __init__(
        self, message: str, *, foreign: bool = False, certain: bool = False, cause: str = ""
    ) -> None:
        super().__init__(message)
        self.foreign = foreign  # it lacks something that its author had, so it is not to blame
        self.certain = certain  # no other way of calling it would help
        self.cause = cause or next((each for words, each in _CAUSES.items() if re.search(words, message)), "")

    @property
    def unwritten(self) -> bool:
        """As the template leaves a function."""
        return ": NotImplementedError" in str(self)

    @property
    def is_misfit(self) -> bool:
        return bool(re.search(_MISFIT, str(self)))

    def finding(self, part: str, script: str = "") -> Finding:
        if self.unwritten:
            return Finding("skipped", part, "It is not written yet.")
        if self.foreign:
            return Finding("unchecked", part, f"It cannot run here. {self}")
        return Finding("failed", part, str(self), cause=self.cause, script=script)


@dataclass(frozen=True)
class Program:
    """Only `names` is needed. The rest is known of Python."""

    names: Mapping[str, Callable[..., Any]]
    source: str = ""
    places: frozenset[str] = frozenset()  # the files' names in tracebacks
    namespaces: list[dict[str, Any]] = field(default_factory=list)
    left_out: list[Finding] = field(default_factory=list)

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.source))

    def clock(self) -> float:
        """The processor's seconds, in the process that runs the code."""
        return time.process_time()

    def having(self, name: str, value: object) -> AbstractContextManager[None]:
        """In the block, a global has this value, or a function of theirs is replaced by this one."""
        return self._with_global(name, value)

    @contextmanager
    def _with_global(self, name: str, value: object) -> Iterator[None]:
        spaces = self.namespaces if name else []
        earlier = [{name: space[name]} if name in space else {} for space in spaces]
        for space in spaces:
            space[name] = value
        try:
            yield
        finally:
            for space, old in zip(spaces, earlier, strict=True):
                space.pop(name, None)
                space.update(old)


class Caller:
    def __init__(
        self, program: Program, send: Send, seconds: float, lost: Mapping[str, DidNotReturn]
    ) -> None:
        """`lost` are the functions that ended earlier attempts. They fail at once."""
        self.program, self.seconds, self._send, self._lost = program, seconds, send, lost
        self.script = ""  # Python that repeats what is being tried
        self.spent = 0.0  # seconds in their code
        self._clock = program.clock
        self._watching = False
        classes = [each for each in program.names.values() if isinstance(each, type)]
        holders = [*program.namespaces, *classes]
        self._collectors = [
            (holder, name, type(value))
            for holder in holders
            for name, value in (holder if isinstance(holder, dict) else vars(holder)).items()
            if type(value) in (list, dict) and not value and not name.startswith("__")
        ]

    def of(self, program: Program) -> "Caller":
        other = copy(self)
        other.program = program
        return other

    @contextmanager
    def watching(self, name: str) -> Iterator[None]:
        """Many short calls may share one watch."""
        if self._watching:
            yield
            return
        # Once one function has hung, the next to be tried is likely to call it.
        hurried = self._lost and not self.script
        self._send(
            Call(name, max(self.seconds / 3, min(self.seconds, 3)) if hurried else self.seconds, self.script)
        )
        self._watching, started = True, self._clock()
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                yield
        finally:
            self._watching = False
            self.spent += self._clock() - started
            self._send(Call(name))

    def call(self, name: str, function: Callable[[], Any]) -> Any:
        if name in self._lost:
            raise CallFailed(f"It {self._lost[name].problem}", certain=True)
        with self.watching(name):
            try:
                return function()
            except (Exception, SystemExit) as error:
                raise self._traced(error) from None

    def start_afresh(self) -> None:
        """Global lists, in which a script collects its rounds, are empty in its one real run."""
        self.restore([kind() for _, _, kind in self._collectors])
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002

    def collected(self) -> list[Any]:
        return [(at if isinstance(at, dict) else vars(at)).get(name) for at, name, _ in self._collectors]

    def restore(self, collected: list[Any]) -> None:
        for (holder, name, _), value in zip(self._collectors, collected, strict=False):
            if isinstance(holder, dict):
                holder[name] = value
            else:
                setattr(holder, name, value)

    def lines_run(self, attempt: Callable[[], object]) -> int:
        """How far a failing call gets."""
        count, earlier = 0, sys.gettrace()

        def trace(frame: FrameType, event: str, _: object) -> Any:
            nonlocal count
            count += event == "line"
            return trace if frame.f_code.co_filename in self.program.places else None

        sys.settrace(trace)
        try:
            attempt()
        except CallFailed as error:
            if not self.program.places:  # in Octave no lines are counted, but a misfit stops the code early
                count = 2 if error.foreign else not re.search("nonconformant|out of bound", str(error))
        finally:
            sys.settrace(earlier)
        return count

    def _traced(self, error: BaseException) -> CallFailed:
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        theirs = [f"{place}, line {line}: " for place, line in frames if place in self.program.places]
        ours = isinstance(error, InputError) and not theirs  # it names its line already
        if data := self._global_data(error):
            message = f"It reads {data} from outside the function, and fails on other data: "
            return CallFailed(message + "".join(theirs[-1:]) + described(error), foreign=True)
        return CallFailed(
            str(error) if ours else "".join(theirs[-1:]) + described(error),
            foreign=isinstance(error, ImportError | OSError | EOFError)
            or (ours and not isinstance(error, UserCodeError))
            or bool(_OF_LIBRARY.search(str(error))),
            certain=isinstance(error, NameError | SystemExit | RecursionError | MemoryError),
        )

    def _global_data(self, error: BaseException) -> str:
        """A global with the script's own data, or its size, that a function on the way to the error reads."""
        collectors = {name for _, name, _ in self._collectors}
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename in self.program.places and isinstance(error, IndexError | ValueError):
                for name in sorted(_globals_read(frame.f_code) & frame.f_globals.keys() - collectors):
                    value = frame.f_globals[name]
                    shape = (len(value),) if isinstance(value, list) else getattr(value, "shape", ())
                    if (isinstance(shape, tuple) and shape[:1] > (3,)) or (
                        type(value) is int and _SIZES.fullmatch(name)
                    ):
                        return name
        return ""


@lru_cache(256)
def _globals_read(code: CodeType) -> set[str]:
    return {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}


def described(error: BaseException) -> str:
    if isinstance(error, Lacking):
        return str(error)
    return type(error).__name__ + (f": {error!s:.300}" if str(error) else "")
