"""The curves of a student's file, as a report keeps them: it then needs the file no more."""

from dataclasses import dataclass

from core.base import validate
from core.base.errors import InputError

MAX_GIVEN_ROUNDS = 100_000
GIVEN_CURVES = ("train", "test", "bound")


@dataclass(frozen=True)
class GivenCurve:
    curve: str
    heading: str  # in the file
    values: tuple[float, ...]  # as they are written, from round 1
    is_share: bool = False  # the file says so; else they may be in percent
    is_accuracy: bool = False

    def __post_init__(self) -> None:
        validate.one_of(self.curve, "A curve", GIVEN_CURVES)
        validate.whole_number(
            len(self.values), f"The number of rounds in {self.heading}", 1, MAX_GIVEN_ROUNDS
        )
        if not all(0 <= each < 1e100 for each in self.values):
            raise InputError(f"{self.heading} has a value that is negative or huge, which no error can be.")


@dataclass(frozen=True)
class GivenCurves:
    file: str  # its name alone
    curves: tuple[GivenCurve, ...]
    notes: tuple[str, ...] = ()  # on how it was read
