"""One frozen record, seed included, that reproduces a result."""

from dataclasses import dataclass, field

from core import checks
from core.baselines.settings import Rivals
from core.data.source import DataSource
from core.learners.stump import Stump
from core.settings import MAX_SEED, Boosting, Evaluation


@dataclass(frozen=True)
class PlacedStump:
    """A stump that the user put in the place of the weak learner's choice."""

    round: int  # from 1
    stump: Stump


@dataclass(frozen=True)
class Experiment:
    data: DataSource = field(default_factory=DataSource)
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    boosting: Boosting = field(default_factory=Boosting)
    evaluation: Evaluation = field(default_factory=Evaluation)
    seed: int = 0
    placed: tuple[PlacedStump, ...] = ()
    rivals: Rivals = field(default_factory=Rivals)

    def __post_init__(self) -> None:
        checks.whole_number(self.seed, "The seed", 0, MAX_SEED)
