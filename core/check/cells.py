"""The statements of a script or a notebook."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from core.base.errors import InputError

_MAGIC = re.compile(
    r"^([ \t]*)(?:%time[it]* +(?:-\w+ *\d* +)*|(?:\w+ *= *)?[%!?][A-Za-z%].*|[\w.]+\?\??$)", re.M
)
_PYTHON_CELL = re.compile(r"\s*(?:%%(?:time|capture|prun|writefile)|(?!%%)\S)")
_OLD_PRINT = re.compile(r"^([ \t]*(?:\w.*: *)?)print[ \t]+([^\s(=].*?)[ \t]*$", re.M)
_NOT_UTF8 = (
    "the file is not saved as UTF-8, so Python cannot read it. Save it as UTF-8 in your editor. "
    "(In Windows PowerShell, > writes UTF-16.)"
)
_NO_BREAK = "no-break spaces, from code that was copied off a web page or a slide. Type plain spaces."


class Unreadable(InputError):
    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True)
class CodeCell:
    """A whole script is one cell."""

    place: str  # also the file's name in tracebacks
    text: str

    def statements(self) -> list[ast.stmt]:
        """Python 2's print is forgiven."""
        failures = []
        for text in (
            self.text,
            _MAGIC.sub(_without_magic, self.text),
            _OLD_PRINT.sub(r"\1print(\2)", self.text),
        ):
            try:
                with warnings.catch_warnings(action="ignore"):
                    compile(text, self.place, "exec", dont_inherit=True)  # finds more than parsing does
                    return ast.parse(text, self.place).body
            except SyntaxError as error:
                failures.append((error.lineno or 1, f"{type(error).__name__}: {error.msg}"))
            except (ValueError, RecursionError, MemoryError) as error:
                failures.append((1, f"{type(error).__name__}: {error}"))
        line, problem = max(failures, key=lambda each: each[0])
        raise Unreadable(f"{self.place}, line {line}: {problem}", _NO_BREAK * ("U+00A0" in problem))


def cells_of(name: Path, source: bytes) -> list[CodeCell]:
    place = name.as_posix()
    if name.suffix.lower() == ".ipynb":
        return list(_notebook_cells(place, source))
    try:
        return [CodeCell(place, decode_source(source))]
    except (SyntaxError, ValueError) as error:
        raise Unreadable(f"{place}: {error}", _NOT_UTF8) from None


def _notebook_cells(place: str, source: bytes) -> Iterator[CodeCell]:
    import nbformat

    try:
        # Not nbformat.reads, which also validates, and that is slow.
        cells = nbformat.convert(nbformat.reader.reads(source), 4).cells  # type: ignore[no-untyped-call]
        texts = [str(cell.source) if cell.cell_type == "code" else "" for cell in cells]
    except Exception as error:  # it has no one class for a damaged file
        raise Unreadable(f"{place} cannot be read as a notebook: {error!s:.100}") from None
    for number, text in enumerate(texts, 1):
        if _PYTHON_CELL.match(text):
            yield CodeCell(f"{place}, cell {number}", text)


def _without_magic(match: re.Match[str]) -> str:
    return match[1] + ("" if match[0].lstrip().startswith("%time") else "pass")
