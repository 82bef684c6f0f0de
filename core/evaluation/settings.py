"""How to estimate the error."""

from dataclasses import dataclass

from core.base import validate

MAX_REPEATS = 100_000


@dataclass(frozen=True)
class Evaluation:
    protocol: str = "all"
    folds: int = 5
    repeats: int | None = None  # None: the protocol's own default
    test_fraction: float = 0.1
    stratified: bool = True
    counts_file: str | None = None  # for the protocol "counts"

    def __post_init__(self) -> None:
        validate.whole_number(self.folds, "The number of folds", 2, validate.MAX_COUNT)
        if self.repeats is not None:
            validate.whole_number(self.repeats, "The number of repeats", 1, MAX_REPEATS)
        validate.real_number(self.test_fraction, "The test fraction", 0, 1, exclude="least most")
