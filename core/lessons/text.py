"""A lesson's text: words, $formulas$, $$displays$$ and <<numbers from the run>>. It is parsed, never run."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.base.errors import InputError
from core.base.exact import Exact
from core.base.formulas.finding import DISPLAYED, FORMULA, MOST_SEARCHED, split_at_formulas
from core.base.typeset import Line, Math
from core.base.wording import shorten

MAX_CHARACTERS = 3000

_LIKE_A_FORMULA = re.compile(r"\$\$|\\[\[\]()]|\\[a-zA-Z]{2,20}|\$[a-zA-Z]")
_PLACEHOLDER = re.compile(r"<<([A-Za-z][^<>]*)>>")
_OPTION = re.compile(r"([a-z]+)=([1-9][0-9]{0,8})")
# What JSON makes of \beta, \frac, \nu, \rho and \theta where the backslash is not doubled.
_ESCAPES = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}
_SWALLOWED = re.compile(r"[\b\f\n\r\t]")
# A display formula may have lines, and indent them.
_SWALLOWED_IN_DISPLAY = re.compile(
    r"[\b\f]|\r(?!\n)|\t(?=heta|au|imes|ext|frac|ilde|o\b)|(?<!\\\\)\n(?=u\b|abla|eq\b)"
)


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
    display: bool = False


def parse_text(text: str) -> list[Span]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A text may have {MAX_CHARACTERS:,} characters, and this one has {len(text):,}.")
    spans = []
    for piece in split_at_formulas(text):
        if isinstance(piece, Math):
            _refuse_escapes(piece.latex, piece.display)
            latex = (piece.display and piece.latex.strip()) or piece.latex
            spans.append(Span(_pieces(latex), True, piece.display))
        else:
            spans.append(Span(_pieces(piece)))
    return spans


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
        line.append(Math(joined, span.display) if span.formula else joined)
    return tuple(line)


def lines_of(text: str) -> list[str]:
    """A line break within a display formula ends no line."""
    masked = FORMULA.sub(
        lambda m: "x" * len(m[0]) if m.lastgroup in DISPLAYED else m[0], text[:MOST_SEARCHED]
    )
    breaks = [match.start() for match in re.finditer("\n", masked + text[MOST_SEARCHED:])]
    return [text[start + 1 : end] for start, end in pairwise([-1, *breaks, len(text)])]


def unclosed_part(text: str) -> str:
    """A word on what looks like a formula or a number and is read as words, if anything does."""
    if found := re.search(r"<<[A-Za-z]\w{0,20}", _PLACEHOLDER.sub(" ", text)):
        return f"{found[0]} is shown as typed. A number ends in >>."
    found = _LIKE_A_FORMULA.search(FORMULA.sub(" ", text))
    advice = (
        "LaTeX works only in a formula. That needs both its ends, with no space just inside single dollars."
    )
    return f"{found[0]} is shown as typed. {advice}" if found else ""


def _refuse_escapes(formula: str, display: bool) -> None:
    if found := (_SWALLOWED_IN_DISPLAY if display else _SWALLOWED).search(formula):
        letter = _ESCAPES[found[0]]
        shown = shorten(formula.replace(found[0], f"\\{letter}"), 40)
        remedy = "Start that line with a space" if display else "Keep it on one line, or put it between $$"
        raise InputError(
            f"The formula ${shown}$ holds a line break or a control character. {remedy}, "
            f"and in a file write each backslash twice: \\\\{letter}…"
        )


def _pieces(text: str) -> tuple[str | Placeholder, ...]:
    parts = enumerate(_PLACEHOLDER.split(text))
    return tuple(_placeholder(part) if index % 2 else part for index, part in parts if part)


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
