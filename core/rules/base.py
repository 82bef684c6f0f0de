"""What every boosting rule is made of."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

import numpy as np

from core.base.numeric import Floats, Ints
from core.learners.base import Hypothesis, Learner
from core.learners.search import best_stump
from core.learners.voting import best_class_stump
from core.model.sample import Sample
from core.model.stump import AnyStump, Stump

Stop = Literal["completed", "perfect", "stalled"]


@dataclass(frozen=True, slots=True)
class Round:
    """One round, in Schapire's notation. A number that the rule does not have is None."""

    hypothesis: Hypothesis
    epsilon: float | None = None
    alpha: float | None = None
    z: float | None = None
    log_bound: float | None = None  # log ∏Z
    stop: Stop | None = None  # set where the run cannot go on
    placed: Literal["as given", "flipped"] | None = None

    @property
    def stump(self) -> AnyStump | None:
        return self.hypothesis if isinstance(self.hypothesis, AnyStump) else None

    @property
    def scale(self) -> float:
        """The factor between the hypothesis's votes and their addition to the score."""
        return 1.0 if self.alpha is None else self.alpha

    @property
    def strength(self) -> float:
        """The most that this round adds to any score; margins are divided by the sum of these."""
        if self.alpha is None and self.stump is not None:
            return float(np.abs(self.stump.votes).max())
        return self.scale

    def addition(self, X: Floats) -> Floats:
        return self.scale * self.hypothesis.predict(X)


@dataclass(frozen=True)
class Rule:
    name: str
    title: str
    boost: Callable[[Sample, "Method"], Iterator[Round]]  # endless, unless a round has `stop`
    # From labels and scores to the log of each row's next weight, up to a constant.
    log_weights: Callable[[Ints, Floats], Floats]
    many_classes: bool = False  # with two classes, such a rule runs as discrete AdaBoost
    has_alpha: bool = True
    has_bound: bool = True
    stumps_only: bool = False
    is_discrete: bool = False  # `boost` is discrete AdaBoost's own, so compiled code may take its place
    # Further training curves, each from labels and scores to a loss per row.
    losses: Mapping[str, Callable[[Ints, Floats], Floats]] = field(default_factory=dict)


@dataclass(frozen=True)
class Method:
    """Everything needed to boost one sample."""

    rule: Rule
    learner: Learner
    rounds: int
    learning_rate: float = 1.0
    placed: Mapping[int, Stump] = field(default_factory=dict)  # by round, from 1
    isolated: bool = False  # the learner is a user's code, to be run in a child process

    def boost(self, sample: Sample) -> Iterator[Round]:
        return islice(self.rule.boost(sample, self), self.rounds)

    @property
    def uses_stumps(self) -> bool:
        return self.learner in (best_stump, best_class_stump)

    @property
    def classic(self) -> bool:
        """Whether this is discrete AdaBoost with stumps on two classes, under whatever name."""
        return self.learner is best_stump and self.rule.is_discrete

    @property
    def has_edge_bound(self) -> bool:
        """∏Z ≤ exp(−2Σγ²) needs the α that minimises Z."""
        return self.rule.has_alpha and self.rule.has_bound and self.learning_rate == 1
