"""Users' words, with their formulas, for Typst. It gets text and pictures, and so never a user's code."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from core.base.errors import InputError
from core.base.formulas.finding import split_at_formulas
from core.base.typeset import Line, Math, typeset
from core.reports.exhibit import printable

Piece = str | dict[str, Any]


def line_of(text: str) -> Line:
    return split_at_formulas(printable(text).strip())


def can_be_set(formula: Math) -> bool:
    try:
        typeset(formula)
    except InputError:
        return False
    return True


def pieces_of(line: Line) -> list[Piece]:
    """For `words` in prose.typ. A formula that cannot be set is shown as typed."""
    return list(_pieces(line))


def _pieces(line: Line) -> Iterator[Piece]:
    for piece in filter(None, line):
        if isinstance(piece, Math) and can_be_set(piece):
            yield asdict(typeset(piece)) | {"latex": printable(piece.latex), "display": piece.display}
        elif isinstance(piece, Math) and piece.display:
            yield f"\n\n{printable(str(piece))}\n\n"
        else:
            yield printable(str(piece))


@contextmanager
def compiler_of(layout: str, content: object, files: Mapping[str, bytes]) -> Iterator[Any]:
    """`layout` is a file beside this one. It can read `content` as content.json, and these files alone."""
    import typst

    sources = {name: Path(__file__).with_name(name).read_bytes() for name in (layout, "prose.typ")}
    with tempfile.TemporaryDirectory(prefix="boostgui-", ignore_cleanup_errors=True) as folder:
        for name, each in {**sources, "content.json": json.dumps(content).encode(), **files}.items():
            try:
                Path(folder, name).write_bytes(each)
            except OSError as error:
                raise InputError(
                    f"Cannot write to the folder for temporary files: {error.strerror}."
                ) from None
        yield typst.Compiler(Path(folder, layout))
