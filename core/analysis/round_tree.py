"""One of a round's trees beside what it was grown to fit, so that each node can be accounted for."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from core.base.numeric import TAU, Floats, Ints
from core.evaluation.fit import Fit
from core.learners.objectives import Objective, Squares
from core.model.tree import Tree


@dataclass(frozen=True, eq=False)
class RoundTree:
    tree: Tree
    X: Floats
    counts: Floats  # how often each row counts in this round
    objective: Objective | None  # None where the rule does not say
    _rows: dict[int, Ints] = field(default_factory=dict)

    def rows(self, node: int) -> Ints:
        if node not in self._rows:
            rows = self.tree.rows_at(node, self.X)
            self._rows[node] = rows[self.counts[rows] > 0]
        return self._rows[node]

    def size(self, node: int) -> float:
        return float(self.counts[self.rows(node)].sum() if self.tree.rows is None else self.tree.rows[node])

    def gain(self, node: int) -> float | None:
        if self.tree.gain is not None:
            return float(self.tree.gain[node])
        if self.objective is None:
            return None
        return max(0.0, self.cost(node) - sum(map(self.cost, self.tree.below(node))))

    def cost(self, node: int) -> float:
        """What a split lowers: how much more the rows would be worth apart than they are together."""
        assert self.objective
        objective = self.objective.for_node(rows := self.rows(node))
        columns = objective.columns(rows)
        apart = objective.worth(columns)
        whole = apart[np.isfinite(apart)].sum()
        return (
            _unless_rounding(whole - objective.worth(columns.sum(axis=1)), whole)
            / objective.scale
            / objective.scale
        )

    def sums(self, node: int) -> tuple[float, float]:
        """G and H."""
        assert isinstance(self.objective, Squares)
        rows, h = self.rows(node), self.objective.h
        terms = self.counts[rows] * self.objective.r[rows]
        H = (self.counts[rows] * (1 if h is None else h[rows])).sum()
        return _unless_rounding(terms.sum(), np.abs(terms).sum()), float(H)


def _unless_rounding(value: float | Floats, size: float) -> float:
    return float(value) if abs(float(value)) > TAU * abs(size) else 0.0


_LATEST: WeakKeyDictionary[Fit, tuple[tuple[int, int], RoundTree]] = WeakKeyDictionary()


def round_tree(fit: Fit, t: int, number: int = 0) -> RoundTree:
    """The tree with this number in round t."""
    latest = _LATEST.get(fit)
    if latest is None or latest[0] != (t, number):
        sample, method = fit.sample, fit.method
        objectives = method.rule.objectives(sample, method, fit.scores(t - 1)[: len(sample.counts)], t)
        objective = objectives[number] if objectives else None
        counts = objective.counts if objective else method.rule.counts(sample, method, t)
        found = RoundTree(fit.rounds[t - 1].trees[number], sample.problem.X, counts, objective)
        latest = _LATEST[fit] = (t, number), found
    return latest[1]
