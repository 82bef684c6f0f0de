"""Reports that courses often ask for. Each also runs on other data that has classes."""

from dataclasses import dataclass, replace

from core.base.errors import InputError
from core.data.dataset import Dataset
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.reports.settings import Section
from core.rules.settings import Boosting


@dataclass(frozen=True)
class Preset:
    label: str
    title: str  # of its report, on whatever data
    description: str
    data: str
    evaluations: tuple[Evaluation, ...]
    exhibits: tuple[str, ...]
    view: ViewState
    rounds: int = 100

    def sections(self, other: Experiment | None = None) -> tuple[Section, ...]:
        """On the data, classes and seed of `other`, if given."""
        other = other or Experiment(DataSource(self.data))
        base = Experiment(other.data, other.positive, other.negative, Boosting(self.rounds), seed=other.seed)
        return tuple(
            Section(replace(base, evaluation=each), self.view, self.exhibits) for each in self.evaluations
        )


_HASTIE = ViewState(notation="hastie")
_FIVE_FOLDS = Evaluation("cv", folds=5)

PRESETS = {
    "four-points": Preset(
        "Four points",
        "Four rounds of AdaBoost, step by step",
        "Four rounds: ε, α, Z and the weights as exact fractions, each stump drawn, and the training error.",
        "four-points",
        (Evaluation(),),
        ("rounds", "weights", "each-stump", "errors"),
        ViewState(exact=True),
        rounds=4,
    ),
    "bupa": Preset(
        "BUPA",
        "AdaBoost’s errors and their bound",
        "50 random 90/10 splits, 100 rounds: training error, test error and ∏Z, and the first ten stumps.",
        "bupa",
        (Evaluation("splits", repeats=50, test_fraction=0.1),),
        ("errors", "milestones", "stumps"),
        ViewState(),
    ),
    "usps": Preset(
        "USPS",
        "AdaBoost under cross-validation and the bootstrap",
        "Training and test error with error bars, under 5-fold cross-validation and 200 bootstrap draws, "
        "in Hastie's notation.",
        "usps",
        (_FIVE_FOLDS, Evaluation("bootstrap", repeats=200)),
        ("training-error", "test-error", "milestones"),
        _HASTIE,
    ),
    "uci": Preset(
        "UCI (ionosphere)",
        "AdaBoost under cross-validation",
        "5-fold cross-validation on ionosphere, in Hastie's notation.",
        "ionosphere",
        (_FIVE_FOLDS,),
        ("errors", "milestones", "rounds"),
        _HASTIE,
    ),
}


def check_preset(section: Section, dataset: Dataset) -> None:
    """With a number to predict, the usual rule is not the one that a preset is about."""
    if dataset.target is None or (section.experiment and section.experiment.boosting.algorithm):
        return
    for preset in PRESETS.values():
        if preset.exhibits == section.exhibits:
            raise InputError(
                f"The preset {preset.label} is about AdaBoost, which needs classes, but {dataset.label} is a "
                "number to predict. Choose other data, or report on an experiment of your own."
            )
