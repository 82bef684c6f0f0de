"""How to boost and how to estimate the error. Each record refuses values that cannot work."""

from dataclasses import dataclass

from core.base import validate

MAX_REPEATS = 100_000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Boosting:
    rounds: int = 100
    algorithm: str | None = None  # None: the usual rule for the number of classes
    learning_rate: float = 1.0
    learner: str = "stump"
    depth: int | None = 2  # None: no limit
    min_leaf: int = 1

    def __post_init__(self) -> None:
        validate.whole_number(self.rounds, "The number of rounds", 1, validate.MAX_ROUNDS)
        validate.real_number(self.learning_rate, "The learning rate", 0, 1, exclude="least")
        if self.depth is not None:
            validate.whole_number(self.depth, "The depth of a tree", 1, 1000)
        validate.whole_number(self.min_leaf, "The least number of rows in a leaf", 1, validate.MAX_COUNT)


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
