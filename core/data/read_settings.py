"""How to read a table. Whatever is None is guessed."""

import math
from dataclasses import dataclass, field

from core.base import validate
from core.base.errors import InputError
from core.base.remedies import via

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " ", "none": "\x1f"}
DECIMAL_MARKS = {"point": ".", "comma": ","}
EXAMPLES_IN = ("rows", "columns")


@dataclass(frozen=True)
class Layout:
    """Where the cells are in one file."""

    encoding: str | None = None
    separator: str | None = None  # a key of SEPARATORS
    decimal: str | None = None  # a key of DECIMAL_MARKS
    header: int | None = None  # the line with the columns' names, from 1; 0 for none
    first_row: int | None = None  # the line of the first example
    part: str | None = None  # a sheet or a variable
    examples: str | None = None  # one of EXAMPLES_IN

    def __post_init__(self) -> None:
        for value, name, choices in (
            (self.separator, "The separator", SEPARATORS),
            (self.decimal, "The decimal mark", DECIMAL_MARKS),
            (self.examples, "The place of the examples", EXAMPLES_IN),
        ):
            if value is not None:
                validate.one_of(value, name, choices)
        if self.header is not None:
            validate.whole_number(self.header, "The header's line", 0, validate.MAX_COUNT)
        if self.first_row is not None:
            least = (self.header or 0) + 1
            validate.whole_number(self.first_row, "The first example's line", least, validate.MAX_COUNT)


@dataclass(frozen=True)
class ReadSettings:
    """A column is given by its name, or by its number from 1."""

    layout: Layout = field(default_factory=Layout)
    test_layout: Layout = field(default_factory=Layout)
    label: str | None = None
    target: str | None = None  # a numeric column to predict, in place of a label
    ignore: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()  # more spellings of a missing value
    keep_spelling: bool = False  # values that differ in case, spaces or a final full stop stay apart
    not_missing: tuple[str, ...] = ()  # spellings that are values after all
    test_where: tuple[str, str] | None = None  # a column, and its value in the rows of the test set
    cut: float | None = None  # a numeric label has two classes: up to this, and above it
    weights: str | None = None  # the column that says how much each row counts in training

    def __post_init__(self) -> None:
        if self.label is not None and self.target is not None:
            raise InputError(f"Choose a label {via('label')} or a numeric target {via('target')}, not both.")
        if self.cut is not None and not math.isfinite(self.cut):
            raise InputError(f"The cut must be a finite number, not {self.cut}.")
