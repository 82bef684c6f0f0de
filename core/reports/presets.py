"""Reports that courses often ask for. Each also runs on other data that has classes."""

from dataclasses import dataclass, field, replace

from core.base.errors import InputError
from core.data.dataset import Dataset
from core.data.source import PAINTED, DataSource, Point
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.rival_view import RivalView
from core.experiment.view_state import ViewState
from core.reports.settings import AddedView, Arrangement, Section
from core.rivals.network.line import LineTarget
from core.rivals.settings import Rivals
from core.rules.settings import Boosting


@dataclass(frozen=True)
class PresetPart:
    """A section, less its data."""

    exhibits: tuple[str, ...]
    evaluation: Evaluation = field(default_factory=Evaluation)
    rivals: tuple[str, ...] = ()
    views: tuple[str | LineTarget, ...] = ()  # a view's name, or what a threshold network is built for
    data: DataSource | None = None  # an example that only this data shows
    heading: str = ""


@dataclass(frozen=True)
class Preset:
    label: str
    title: str  # of its report, on whatever data
    description: str
    data: str
    parts: tuple[PresetPart, ...]
    view: ViewState = field(default_factory=ViewState)
    rounds: int = 100

    def sections(self, other: Experiment | None = None) -> tuple[Section, ...]:
        """On the data, classes and seed of `other`, if given. The examples are then left out."""
        own = DataSource(self.data)
        other = other or Experiment(own)
        base = Experiment(other.data, other.positive, other.negative, Boosting(self.rounds), seed=other.seed)
        # Nothing is painted until an example does it.
        usual = (
            [] if other.data == own == DataSource(PAINTED) else [each for each in self.parts if not each.data]
        )
        examples = [each for each in self.parts if each.data and other.data == own]
        return tuple(self._section(each, base) for each in usual + examples)

    def _section(self, part: PresetPart, base: Experiment) -> Section:
        if part.data:
            base = replace(base, data=part.data, positive=(), negative=())
        run = replace(base, evaluation=part.evaluation, rivals=Rivals(part.rivals))
        views = tuple(
            AddedView(each, run, self.view, number=number)
            if isinstance(each, str)
            else AddedView(
                "threshold-network", run, replace(self.view, rivals=RivalView(line=each)), number=number
            )
            for number, each in enumerate(part.views, 1)
        )
        return Section(run, self.view, part.exhibits, arrangement=Arrangement(views, heading=part.heading))


def _painted(*points: Point) -> DataSource:
    return DataSource(PAINTED, points=tuple((float(x), float(y), sign) for x, y, sign in points))


_HASTIE = ViewState(notation="hastie")
_FIVE_FOLDS = Evaluation("cv", folds=5)
_APART = ("training-error", "test-error", "milestones")
_BESIDE_RIVALS = ("points", "rivals")
_SIX = (1, 2, 1), (3, 4, 1), (5, 6, 1), (2, 1, -1), (4, 3, -1), (6, 5, -1)

PRESETS = {
    "four-points": Preset(
        "Four points",
        "Four rounds of AdaBoost, step by step",
        "Four rounds: ε, α, Z and the weights as exact fractions, each stump drawn, the training error, "
        "and why no single stump suffices but the sum does.",
        "four-points",
        (PresetPart(("rounds", "weights", "each-stump", "errors", "every-stump", "sum", "each-vote")),),
        ViewState(exact=True),
        rounds=4,
    ),
    "bupa": Preset(
        "BUPA",
        "AdaBoost’s errors and their bound",
        "50 random 90/10 splits, 100 rounds: training error, test error and ∏Z, and the first ten stumps.",
        "bupa",
        (
            PresetPart(
                ("errors", "milestones", "stumps"), Evaluation("splits", repeats=50, test_fraction=0.1)
            ),
        ),
    ),
    "usps": Preset(
        "USPS",
        "AdaBoost under cross-validation and the bootstrap",
        "Training and test error with error bars, under 5-fold cross-validation and 200 bootstrap draws, "
        "in Hastie's notation.",
        "usps",
        (PresetPart(_APART, _FIVE_FOLDS), PresetPart(_APART, Evaluation("bootstrap", repeats=200))),
        _HASTIE,
    ),
    "uci": Preset(
        "UCI (ionosphere)",
        "AdaBoost under cross-validation",
        "5-fold cross-validation on ionosphere, in Hastie's notation.",
        "ionosphere",
        (PresetPart(("errors", "milestones", "rounds"), _FIVE_FOLDS),),
        _HASTIE,
    ),
    "stumps-trees-lines": Preset(
        "Stumps, trees and lines",
        "What stumps, trees and lines can separate",
        "Three small sets: a line separates but no stump; a tree but no line; and a linear tree is "
        "shallower.",
        PAINTED,
        (
            PresetPart(
                _BESIDE_RIVALS,
                rivals=("stump", "logistic", "tree", "linear-tree"),
                views=("compare", "trees"),
            ),
            PresetPart(
                (*_BESIDE_RIVALS, "every-stump"),
                rivals=("stump", "logistic"),
                views=("compare",),
                data=_painted(*_SIX),
                heading="A line, but no stump",
            ),
            PresetPart(
                _BESIDE_RIVALS,
                rivals=("tree", "logistic"),
                views=("compare",),
                data=DataSource("xor-corners"),
                heading="A tree, but no line",
            ),
            PresetPart(
                _BESIDE_RIVALS,
                rivals=("tree", "linear-tree", "logistic"),
                views=("compare", "trees"),
                data=_painted(*_SIX, (7, 8, 1), (8, 7, -1), (3, 6, -1)),
                heading="The linear tree is shallower",
            ),
        ),
        rounds=3,
    ),
    "threshold-network": Preset(
        "Threshold networks",
        "Threshold networks",
        "Boosted stumps as a network; and networks for a step, an interval and a Lipschitz function.",
        "ten-points",
        (
            PresetPart(
                ("vote", "rounds"),
                views=(
                    "network",
                    LineTarget("step", 1.0),
                    LineTarget("interval", 1.0, 2.0),
                    LineTarget(epsilon=0.4),
                    LineTarget(epsilon=0.1),
                ),
                heading="Boosted stumps, a step, an interval and a function",
            ),
        ),
        rounds=3,
    ),
    "leave-one-out": Preset(
        "Leave-one-out",
        "Leave-one-out from one fit",
        "Least squares on BUPA: the leverages, the score from one fit and by refitting, and boosting "
        "beside it. Then a row with leverage 1.",
        "bupa",
        (
            PresetPart(
                ("leave-one-out", "rivals"),
                Evaluation("loo"),
                ("least-squares",),
                ("least-squares",),
                heading="Least squares beside boosting",
            ),
            PresetPart(
                ("points", "leave-one-out"),
                rivals=("least-squares",),
                views=("least-squares",),
                data=_painted((1, 1, -1), (2, 2, 1), (3, 3, -1), (4, 4, 1), (5, 5, 1), (1, 5, 1)),
                heading="A row with leverage 1",
            ),
        ),
        ViewState(spread="se"),
        rounds=50,
    ),
}


def check_preset(section: Section, dataset: Dataset) -> None:
    """With a number to predict, the usual rule is not the one that a preset is about."""
    if dataset.target is None or (section.experiment and section.experiment.boosting.algorithm):
        return
    for preset in PRESETS.values():
        if any(part.exhibits == section.exhibits for part in preset.parts):
            raise InputError(
                f"The preset {preset.label} is about AdaBoost, which needs classes, but {dataset.label} is a "
                "number to predict. Choose other data, or report on an experiment of your own."
            )
