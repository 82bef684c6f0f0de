"""A lesson's text: words, $formulas$ and <<numbers from the run>>. It is parsed, never run."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.base.errors import InputError
from core.base.exact import Exact
from core.base.typeset import Line, Math
from core.base.wording import shorten

MAX_CHARACTERS = 3000

# A formula has no space just inside its dollars and no digit after them, so "$5 or $10" stays text.
_FORMULA = re.compile(r"\\\$|\$(?! )((?:\\.|[^\\$])+)(?<! )\$(?!\d)")
_PLACEHOLDER = re.compile(r"<<([A-Za-z][^<>]*)>>")
_OPTION = re.compile(r"([a-z]+)=([1-9][0-9]{0,8})")
# What JSON makes of \beta, \frac, \nu, \rho and \theta where the backslash is not doubled.
_ESCAPES = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}


@dataclass(frozen=True)
class Placeholder:
    """The place of a number from the run, as in <<weight row=2 round=3>>."""

    name: str
    options: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        return f"<<{' '.join([self.name, *(f'{key}={value}' for key, value in self.options)])}>>"


@dataclass(frozen=True)
class Span:
    pieces: tuple[str | Placeholder, ...]
    formula: bool = False


def parse_text(text: str) -> list[Span]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A text may have {MAX_CHARACTERS:,} characters, and this one has {len(text):,}.")
    spans, words, done = [], "", 0
    for match in _FORMULA.finditer(text):
        words, done = words + text[done : match.start()], match.end()
        if match[1] is None:
            words += "$"
        else:
            _refuse_escapes(match[1])
            spans += [_span(words), _span(match[1], formula=True)]
            words = ""
    return [span for span in (*spans, _span(words + text[done:])) if span.pieces]


def placeholders_in(text: str) -> Iterator[tuple[Placeholder, bool]]:
    """Each with whether it stands in a formula."""
    for span in parse_text(text):
        yield from ((piece, span.formula) for piece in span.pieces if isinstance(piece, Placeholder))


def filled(text: str, value_of: Callable[[Placeholder], Exact]) -> Line:
    def written(piece: str | Placeholder, formula: bool) -> str:
        if isinstance(piece, str):
            return piece
        return f"{{{value_of(piece).latex}}}" if formula else value_of(piece).text

    line: list[str | Math] = []
    for span in parse_text(text):
        joined = "".join(written(piece, span.formula) for piece in span.pieces)
        line.append(Math(joined) if span.formula else joined)
    return tuple(line)


def _refuse_escapes(formula: str) -> None:
    for character, letter in _ESCAPES.items():
        if character in formula:
            shown = shorten(formula.replace(character, f"\\{letter}"), 40)
            raise InputError(
                f"The formula ${shown}$ holds a line break or a control character. Keep it on one line, "
                f"and in a file write each backslash twice: \\\\{letter}…"
            )


def _span(text: str, *, formula: bool = False) -> Span:
    parts = enumerate(_PLACEHOLDER.split(text))
    return Span(tuple(_placeholder(part) if index % 2 else part for index, part in parts if part), formula)


def _placeholder(text: str) -> Placeholder:
    name, *words = text.split()
    options: dict[str, int] = {}
    for word in words:
        match = _OPTION.fullmatch(word)
        if match is None or match[1] in options:
            raise InputError(
                f"In <<{shorten(text, 40)}>>, write each option once, with a whole number from 1, "
                "as in <<epsilon round=2>>."
            )
        options[match[1]] = int(match[2])
    return Placeholder(name, tuple(sorted(options.items())))
