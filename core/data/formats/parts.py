"""Files with several tables: sheets or variables."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.base.errors import InputError
from core.data.cells import listed, quoted


class PartError(InputError):
    """One sheet or variable cannot be read; another of `parts` may do."""

    parts: tuple[str, ...] = ()


@contextmanager
def naming_parts(parts: tuple[str, ...]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problem = PartError(str(error))
        problem.parts = parts
        raise problem from None


def choose_part(file: str, kind: str, parts: tuple[str, ...], wanted: str | None) -> str | None:
    """By its name in any case, or by its number from 1."""
    if wanted is None or wanted in parts:
        return wanted
    for number, part in enumerate(parts, 1):
        if wanted.casefold() in (part.casefold(), str(number)):
            return part
    raise InputError(
        f"{file} has no {kind} {quoted(wanted)} with a table. Choose from: {listed(list(parts))}."
    )
