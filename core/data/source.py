"""Where an experiment's data comes from."""

from dataclasses import dataclass, field

from core import checks
from core.settings import MAX_SEED

MAX_TOY_SIZE = 1_000_000
PAINTED = "painted"

Point = tuple[float, float, int]  # x₁, x₂ and ±1


@dataclass(frozen=True)
class ToySettings:
    size: int | None = None  # None: the toy's own default
    noise: float | None = None
    flip: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.size is not None:
            checks.whole_number(self.size, "The size", 2, MAX_TOY_SIZE)
        if self.noise is not None:
            checks.real_number(self.noise, "The noise", 0, 10)
        checks.real_number(self.flip, "The share of flipped labels", 0, 1)
        checks.whole_number(self.seed, "The data's seed", 0, MAX_SEED)


@dataclass(frozen=True)
class DataSource:
    name: str = "ring"  # a built-in name, PAINTED, or a path
    toy: ToySettings = field(default_factory=ToySettings)
    points: tuple[Point, ...] = ()  # for PAINTED
    train_rows: int | None = None  # the rows after these are the test set

    def __post_init__(self) -> None:
        if self.train_rows is not None:
            checks.whole_number(self.train_rows, "The number of training rows", 2, checks.MAX_COUNT)
