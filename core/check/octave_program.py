"""MATLAB files as a program to check."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.check.octave import MatlabFunction, matlab_functions
from core.check.program import Program


@dataclass(frozen=True)
class MatlabProgram(Program):
    theirs: Mapping[str, MatlabFunction] = field(default_factory=dict)

    def having(self, name: str, value: Any) -> AbstractContextManager[None]:
        return self.theirs[name].replaced_by(value) if name in self.theirs else nullcontext()

    def clock(self) -> float:
        return next((each.octave.seconds for each in self.theirs.values()), 0.0)


@contextmanager
def load_matlab(files: list[Path]) -> Iterator[Program]:
    with matlab_functions(files) as functions:
        source = "\n".join(each.definition.code for each in functions.values())
        yield MatlabProgram(functions, source, theirs=functions)
