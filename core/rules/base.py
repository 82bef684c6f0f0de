"""What a rule is. Controls, flags, tables, JSON, narration and reports are made from it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Final, Protocol

import numpy as np

from core.base.notation import SCHAPIRE, Notation
from core.base.numeric import Floats, Ints, random_stream
from core.base.options import Option
from core.base.palette import CURVES, CurveStyle
from core.base.typeset import Line, Math
from core.learners import LEARNERS
from core.learners.base import Learner, LearnerKind, Options
from core.learners.objectives import Objective
from core.learners.voting import STUMP
from core.model.loss import Loss
from core.model.model import Combination
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.model.stump import Stump
from core.model.target import Kinds, Labels, Target, TwoClasses
from core.model.tree import Tree
from core.rules.parts import (
    CHOICE,
    REWEIGHTING,
    VOTE,
    Curve,
    Emphasis,
    ExactRun,
    Quantity,
    Scene,
    Statement,
    value_of,
)
from core.rules.stream import Block, Measured

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

ANY_CLASSIFIER: Final = None


class Rule:
    """A subclass needs a name, a title and `boost`. Everything else has a neutral default."""

    name: str
    title: str
    targets: Kinds = (TwoClasses,)
    # What `method.learner` may be: ANY_CLASSIFIER, or keys of LEARNERS with the usual one first.
    learners: tuple[str, ...] | None = ()  # none: `boost` fits its hypotheses by itself
    options: tuple[Option, ...] = ()  # one with the name of another shares its flag and its control
    symbol = ""  # of a round's hypothesis, if not the notation's
    averages = False  # else the rounds are summed
    takes_all_classes = False  # choosing it sets aside the two classes that a data set proposes
    lead_range = 1.0  # the most that a vote of size 1 can put one class ahead of another
    # Each step's name on its button, and in a presentation.
    steps = (("Rows", "The rows"), ("Fit", "Weak learner"), ("Weigh", "Its share"), ("Add", "New model"))
    emphasis_step = REWEIGHTING  # in which the rows get the next round's emphasis

    def boost(self, sample: Sample, method: "Method") -> Iterator[Round]:
        """Endless, unless a round has `stop`."""
        raise NotImplementedError

    def for_target(self, target: Target) -> "Rule":
        """The rule that runs on this target."""
        return self

    def learner_kind(self, name: str) -> LearnerKind:
        """Override it where the rule has its own way to fit such a learner."""
        return LEARNERS[name]

    def options_for(self, target: Target) -> tuple[Option, ...]:
        """Override it where choices or defaults depend on the target."""
        return self.options

    def check(self, method: "Method", problem: Problem) -> None:
        """Raise InputError at once where the settings cannot work on these rows."""

    def loss(self, method: "Method") -> Loss:
        return Loss(method.target)

    def start(self, sample: Sample, method: "Method") -> Floats:
        """The score before the first round."""
        return np.zeros(method.target.score_shape)

    def quantities(self, method: "Method", notation: Notation) -> tuple[Quantity, ...]:
        return ()

    def curves(self, method: "Method") -> tuple[Curve, ...]:
        """Beyond the errors."""
        return ()

    # A row's emphasis.

    def counts(self, sample: Sample, method: "Method", t: int) -> Floats:
        """How often each row counts in round t."""
        return sample.counts.astype(np.float64)

    def emphasis_kind(self, notation: Notation) -> Emphasis:
        return Emphasis("count", "c", "how often the row is in the sample", whole=True)

    def emphasis(self, sample: Sample, method: "Method", scores: Floats, t: int) -> Floats:
        """Each row's for round t + 1, from the scores after round t; 0 where it is not drawn."""
        return sample.counts.astype(np.float64)

    def log_emphasis(self, sample: Sample, method: "Method", scores: Floats, t: int) -> Floats:
        """The logarithm of its size. Override it where the size itself would underflow."""
        with np.errstate(divide="ignore"):
            return np.log(np.abs(self.emphasis(sample, method, scores, t)))

    # How a round's trees came about.

    def objectives(self, sample: Sample, method: "Method", scores: Floats, t: int) -> list[Objective]:
        """What each tree of round t is grown to fit, from the scores before that round, if that is known."""
        return []

    def before_pruning(self, sample: Sample, method: "Method", objective: Objective) -> Tree | None:
        """None where nothing is pruned."""
        return None

    def shrinkage(self, method: "Method") -> float:
        """A factor in the trees' values that is shown as a step of its own."""
        return 1.0

    # In words and formulas.

    def step_names(self, method: "Method") -> tuple[tuple[str, str], ...]:
        return self.steps

    def notation(self, wanted: Notation) -> Notation:
        """Most rules are written in one way only."""
        return SCHAPIRE

    def definition(self, method: "Method", notation: Notation) -> str:
        """The formula that the notations write differently, if there is one."""
        return ""

    def conventions(self, method: "Method", notation: Notation) -> str:
        """A sentence for a report."""
        return ""

    def question(self) -> str:
        """What a round asks, before it has chosen."""
        return "what does the weak learner make of these rows?"

    def pseudocode(self, scene: Scene, method: "Method") -> list[Statement]:
        """The same in every round, and shown step by step. By default, the steps' titles and quantities."""
        found = {CHOICE: lambda now: now.choice, VOTE: value_of("train", error_name(method))}
        titles = [
            Statement(step, (title,), found.get(step))
            for step, (_, title) in enumerate(self.step_names(method))
        ]
        quantities = method.quantities(scene.notation).values()
        numbers = [Statement(each.step, (each.symbol,), value_of(each.key)) for each in quantities]
        return titles + numbers

    def explain_start(self, scene: Scene, method: "Method") -> Line:
        """Round 0. The next four explain the steps of round `scene.t`."""
        return ()

    def explain_emphasis(self, scene: Scene, method: "Method") -> Line:
        return ()

    def explain_choice(self, scene: Scene, method: "Method") -> Line:
        return ()

    def explain_update(self, scene: Scene, method: "Method") -> Line:
        return ()

    def explain_model(self, scene: Scene, method: "Method") -> Line:
        return f"{scene.training_error_title}  ", Math(scene.number("train").latex)

    def explain_split(self, scene: Scene, method: "Method", node: int) -> Line:
        """This and the next explain a node of the scene's tree."""
        return ()

    def explain_leaf(self, scene: Scene, method: "Method", node: int) -> Line:
        return ()

    def explain_loss(self, scene: Scene, method: "Method") -> Line:
        """The loss and its gradient."""
        return ()

    def ending(self, round: Round, t: int) -> str:
        """Why the run ends in this round, or nothing."""
        return f"Ended in round {t:,}: {round.stop}." if round.stop else ""

    def why_not_exact(self, method: "Method") -> str:
        """Empty where `exact` can be called."""
        return f"{self.title} has no exact values."

    def exact(self, sample: Sample, method: "Method", rounds: Sequence[Round]) -> ExactRun:
        raise NotImplementedError

    # Speed.

    def is_classic(self, method: "Method") -> bool:
        """Whether this is discrete AdaBoost with stumps on two classes, under whatever name."""
        return False

    def twin(self, method: "Method") -> "Twin | None":
        """Compiled code that gives the very results of `boost` and `measure`."""
        return None

    def seconds(self, method: "Method", problem: Problem, fits: int) -> float:
        """A rough guess at the time for so many models."""
        return fits * method.rounds * method.kind.seconds(problem, method.options)


def error_name(method: "Method") -> str:
    """Short enough to stand before a number in the pseudocode."""
    return "error" if method.target.n_classes else "MSE"


class Twin(Protocol):
    def suits(self, sample: Sample) -> bool: ...

    def batches(
        self, kernels: "Kernels", sample: Sample, test: Problem | None, stride: int | None
    ) -> Iterator[list[Measured]]:
        """One sample's rounds, of which every `stride`-th has its sums."""

    def rounds(self, kernels: "Kernels", sample: Sample) -> list[Round]:
        """For a caller that wants no curves."""
        return [step.round for batch in self.batches(kernels, sample, None, None) for step in batch]

    def blocks(
        self, kernels: "Kernels", problem: Problem, replicates: range, counts: Callable[[int], Ints]
    ) -> Iterator[Block]:
        """The curves of these replicates, on all cores."""


@dataclass(frozen=True)
class Method:
    """A rule with everything that it needs to fit one sample."""

    rule: Rule
    target: Target
    rounds: int
    options: Options
    learner_name: str
    kind: LearnerKind
    learner: Learner
    seed: int = 0
    placed: Mapping[int, Stump] = field(default_factory=dict)  # by round, from 1
    isolated: bool = False  # the learner is a user's code, to be run in a child process
    metrics: tuple[str, ...] = ()  # by name: those to measure in each round, beyond the error
    threshold: float | None = None  # +1 is predicted above this probability; None: ½
    balance: bool = False

    def boost(self, sample: Sample) -> Iterator[Round]:
        return islice(self.rule.boost(sample, self), self.rounds)

    def weighted(self, sample: Sample) -> Sample:
        return sample.weighted(balance=self.balance)

    def predict(self, scores: Floats) -> Labels:
        return self.loss.predict(scores, self.threshold)

    def errors(self, y: Labels, scores: Floats) -> Floats:
        if self.threshold is None:
            return self.target.errors(y, scores)
        return np.asarray(self.predict(scores) != y, np.float64)

    def random(self, sample: Sample, t: int) -> np.random.RandomState:
        """Round t's own draws, so that a short run is the start of a longer one."""
        return random_stream(self.seed, 0 if sample.replicate is None else sample.replicate + 1, t, 1)

    def combination(self, sample: Sample) -> Combination:
        return Combination(np.asarray(self.rule.start(sample, self), np.float64), self.rule.averages)

    @cached_property
    def loss(self) -> Loss:
        return self.rule.loss(self)

    @cached_property
    def curves(self) -> dict[str, Curve]:
        return {curve.key: curve for curve in self.rule.curves(self)}

    def style(self, curve: str) -> CurveStyle:
        if curve in self.curves:
            return self.curves[curve].style
        return replace(CURVES[curve], title=CURVES[curve].title.replace("error", self.target.error_name))

    def quantities(self, notation: Notation = SCHAPIRE) -> dict[str, Quantity]:
        return {each.key: each for each in self.rule.quantities(self, self.rule.notation(notation))}

    def definition(self, notation: Notation) -> str:
        return self.rule.definition(self, notation)

    @property
    def uses_stumps(self) -> bool:
        return self.kind.title == STUMP.title  # a child process has a copy of it

    @property
    def classic(self) -> bool:
        return self.rule.is_classic(self)
