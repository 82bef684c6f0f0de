"""One frozen record, seed included, that reproduces a result."""

from dataclasses import dataclass, field, replace

from core.base import validate
from core.base.validate import MAX_SEED
from core.data.load import is_own
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import Tuning
from core.model.stump import Stump
from core.rivals.settings import Rivals
from core.rules.settings import Boosting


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
    all_classes: bool = False  # each on its own, though the data proposes two
    metrics: tuple[str, ...] = ()  # the first one chooses; none: the target's own error
    threshold: float | None = None  # +1 is predicted above this probability; None: ½
    balance: bool = False  # each class weighs the same in training
    tuning: Tuning = field(default_factory=Tuning)
    importance: bool = False  # measure it, as part of the run

    def __post_init__(self) -> None:
        validate.whole_number(self.seed, "The seed", 0, MAX_SEED)
        if self.threshold is not None:
            validate.real_number(self.threshold, "The threshold", 0, 1, exclude="least most")

    @property
    def is_project(self) -> bool:
        """Whether the question is how good the model is, and not how the rule works."""
        return bool(self.metrics) or is_own(self.data)

    def judged_by(self, metric: str) -> "Experiment":
        """Those chosen before are still measured: the report lists them, and pinned runs share them."""
        return replace(self, metrics=tuple(dict.fromkeys((metric, *self.metrics))))
