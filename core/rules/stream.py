"""What a run sends as it goes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats
from core.model.round import Round

# Every rule's curves. `all_rows` is the error on every row, drawn or not.
ERRORS = ("train", "test", "all_rows")


@dataclass(frozen=True, slots=True)
class Measured:
    round: Round
    values: dict[str, float]  # by curve
    sums: Floats | None  # of the additions so far: for the problem's rows, and then the separate test rows


@dataclass(frozen=True)
class Block:
    """Values of some replicates over some rounds. Each replicate's rounds arrive in order."""

    replicates: range
    rounds: range  # from 0
    values: dict[str, Floats]  # by curve, (replicates, rounds)
    last: bool = False  # these replicates end here, and keep their last values up to the final round

    @classmethod
    def of(cls, replicate: int, start: int, batch: Sequence[Measured]) -> "Block":
        values = {name: np.array([[step.values[name] for step in batch]]) for name in batch[0].values}
        stopped = batch[-1].round.stop is not None
        return cls(range(replicate, replicate + 1), range(start, start + len(batch)), values, stopped)
