"""A model at the round cursor: which round's weights, classifier and vote are meant just now."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.analysis.credit import simplified
from core.analysis.exact_runs import exact_run
from core.analysis.round_arrays import RoundArrays, arrays_of
from core.base.notation import NOTATIONS, SCHAPIRE, Notation
from core.base.numeric import Bools, Floats
from core.data.task import Task
from core.evaluation.fit import Fit
from core.experiment.result import Result
from core.experiment.view_state import ALL_ROWS, ViewState
from core.model.round import Round
from core.model.stump import AnyStump
from core.model.tree import LEAF, Tree
from core.rules.parts import CHOICE, STEPS, VOTE, ExactRun

_TELLING_ROUNDS = 30


def shown_replicate(result: Result, view: ViewState) -> int | None:
    """None stands for the model fitted on all rows."""
    if not result.plan.resamples or view.replicate == ALL_ROWS:
        return None
    if view.replicate is not None and 0 <= view.replicate < result.plan.size:
        return view.replicate
    return 0 if result.plan.shows_first else None


@dataclass(frozen=True, eq=False)
class Moment:
    result: Result
    fit: Fit
    view: ViewState

    @classmethod
    def of(cls, result: Result, view: ViewState) -> "Moment":
        """Refits the view's replicate on the spot."""
        replicate = shown_replicate(result, view)
        return cls(
            result, result.fit if replicate is None else result.replicate_fit(replicate).complete(), view
        )

    @property
    def task(self) -> Task:
        return self.fit.task

    @cached_property
    def last(self) -> int:
        """The cursor's limit. Replicates may go on where the model shown has stopped."""
        own = len(self.fit.rounds)
        return own if not self.result.plan.resamples else max(own, int(self.result.history.done.max()))

    @cached_property
    def cursor(self) -> int:
        return self.last if self.view.round is None else max(0, min(self.view.round, self.last))

    @cached_property
    def t(self) -> int:
        """The model's round at the cursor; 0 is the points alone."""
        return min(self.cursor, len(self.fit.rounds))

    @property
    def step(self) -> int:
        return self.view.step if 0 < self.t == self.cursor else VOTE

    def _done(self, step: int) -> int:
        return max(0, self.t - (self.step < step))

    @property
    def chosen(self) -> int:
        """How many rounds have chosen their classifier."""
        return self._done(CHOICE)

    @property
    def reweighted(self) -> int:
        """How many rounds have changed the rows' emphasis: that shown is for the round after."""
        return self._done(self.fit.method.rule.emphasis_step)

    @property
    def voted(self) -> int:
        """How many rounds are in the vote."""
        return self._done(VOTE)

    @property
    def curve_cursor(self) -> int:
        return self.cursor - (self.step < VOTE)

    def horizon(self, step: int = VOTE) -> int:
        """How many rounds may show what they do in this step."""
        return self._done(step) if self.view.hide_future else len(self.fit.rounds)

    @property
    def round(self) -> Round | None:
        """This round, once it has chosen its classifier."""
        return self.fit.rounds[self.t - 1] if 0 < self.t == self.chosen else None

    @property
    def notation(self) -> Notation:
        return self.fit.method.rule.notation(NOTATIONS.get(self.view.notation, SCHAPIRE))

    @property
    def symbol(self) -> str:
        """Of a round's hypothesis."""
        return self.fit.method.rule.symbol or self.notation.hypothesis

    @property
    def score_factor(self) -> float:
        return self.notation.alpha_factor

    @property
    def stump(self) -> AnyStump | None:
        """This round's, as it acts on these rows."""
        return simplified(self.task, self.round.stump) if self.round and self.round.stump else None

    @property
    def tree_number(self) -> int:
        """Which of the round's trees is shown."""
        return self.view.tree if self.round and 0 <= self.view.tree < len(self.round.trees) else 0

    @property
    def tree(self) -> Tree | None:
        return self.round.trees[self.tree_number] if self.round and self.round.trees else None

    @property
    def node(self) -> int | None:
        """Of `tree`: the one pointed at."""
        node, tree = self.view.node, self.tree
        return node if tree and node is not None and 0 <= node < len(tree.feature) else None

    @property
    def arrays(self) -> RoundArrays:
        return arrays_of(self.fit)

    @property
    def exact(self) -> ExactRun | None:
        return exact_run(self.fit) if self.view.exact else None

    @cached_property
    def weights(self) -> Floats:
        return self.fit.weights(self.reweighted)

    @cached_property
    def mistakes(self) -> Bools:
        """The training rows that this round's classifier gets wrong."""
        return self.mistakes_of(self.t) if self.round else np.zeros_like(self.fit.sample.drawn)

    def mistakes_of(self, t: int) -> Bools:
        problem = self.task.problem
        votes = self.fit.rounds[t - 1].hypothesis.predict(problem.X)
        right = (
            problem.target.predict(votes) == problem.y
            if votes.ndim == 1
            else votes[np.arange(len(votes)), problem.y] > 0
        )
        wrong: Bools = ~right & self.fit.sample.drawn
        return wrong

    @property
    def selection(self) -> int | None:
        point = self.view.selection
        return point if point is not None and 0 <= point < len(self.fit.y) else None

    @property
    def feature(self) -> int | None:
        feature = self.view.feature
        return feature if feature is not None and 0 <= feature < len(self.task.dataset.features) else None

    def plane_axes(self) -> tuple[int, int]:
        """The user's choice, or else the two features that the rounds use most."""
        features, axes = len(self.task.dataset.features), self.view.axes
        if axes and all(0 <= each < features for each in axes):
            return axes
        if self.fit.method.uses_stumps:
            return self.arrays.most_used(features)
        gains = np.zeros(features)
        for tree in (tree for round in self.fit.rounds[:_TELLING_ROUNDS] for tree in round.trees):
            inner = tree.feature != LEAF
            gains += np.bincount(
                tree.feature[inner], None if tree.gain is None else tree.gain[inner], features
            )
        best = sorted(np.argsort(-gains, kind="stable")[:2].tolist())
        return best[0], best[-1]

    def axes_of_stump(self, t: int) -> tuple[int, int]:
        """The usual plane, or one that holds the feature of round t's stump."""
        axes, feature = self.plane_axes(), int(self.arrays.feature[t - 1])
        return axes if feature < 0 or feature in axes else (feature, axes[1])

    def stepped(self, by: int) -> tuple[int, int]:
        """The round and step that lie this many steps on."""
        own = len(self.fit.rounds)
        if self.cursor > own or (self.cursor == own and self.step == VOTE and by > 0):
            return max(0, min(self.cursor + by, self.last)), VOTE
        place = max(0, (self.cursor - 1) * len(STEPS) + self.step + 1 + by)
        return (place + len(STEPS) - 1) // len(STEPS), (place - 1) % len(STEPS)
