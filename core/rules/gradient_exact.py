"""Boosting under the squared loss again in rational arithmetic, along the splits that the run made."""

from collections.abc import Sequence
from fractions import Fraction

from core.base.exact import Exact, fraction, is_short
from core.base.notation import Notation
from core.model.round import Round
from core.model.sample import Sample
from core.rules.base import Method


def as_written(value: float) -> Fraction:
    """1/10 for 0.1."""
    return Fraction(repr(float(value)))


class ExactSquares:
    def __init__(self, sample: Sample, method: Method, rounds: Sequence[Round]) -> None:
        self._X, self._counts = sample.problem.X, [as_written(count) for count in sample.counts]
        self._rate, self._l2 = (as_written(method.options.get(name, 0)) for name in ("learning_rate", "l2"))
        y = [as_written(each) for each in sample.problem.y]
        self._start = _total(self._counts, y) / sum(self._counts)
        self._residuals = [[each - self._start for each in y]]  # after 0, 1, … rounds
        self._trees = [round.trees[0] for round in rounds]
        self._drawn = [method.rule.counts(sample, method, t + 1) for t in range(len(rounds))]
        for t, tree in enumerate(self._trees, 1):
            if not all(map(is_short, self._residuals[-1])):
                break
            adds = {leaf: self._of_node("addition", t, leaf) for leaf in tree.leaves.tolist()}
            leaves = tree.leaf_of(self._X).tolist()
            self._residuals.append(
                [r - adds[leaf] for r, leaf in zip(self._residuals[-1], leaves, strict=True)]
            )

    def number(self, key: str, t: int, notation: Notation) -> Exact | None:
        if t >= len(self._residuals):
            return None
        if key == "gain":
            tree = self._trees[t - 1]
            splits = [node for node in range(len(tree.feature)) if tree.below(node)]
            return _shown(sum((self._of_node(key, t, node) for node in splits), Fraction(0)))
        squares, rows = _total(self._counts, [r * r for r in self._residuals[t]]), sum(self._counts)
        known = {
            "start": self._start,
            "squares": squares,
            "train": squares / rows,
            "train_loss": squares / rows / 2,
        }
        return _shown(known[key]) if key in known else None

    def emphasis(self, rounds: int, row: int, notation: Notation) -> Exact | None:
        if rounds >= len(self._residuals):
            return None
        return _shown(self._residuals[rounds][row] * bool(self._counts[row]))

    def node(self, key: str, t: int, node: int) -> Exact | None:
        return _shown(self._of_node(key, t, node)) if t < len(self._residuals) else None

    def _of_node(self, key: str, t: int, node: int) -> Fraction:
        tree = self._trees[t - 1]
        rows = tree.rows_at(node, self._X).tolist()
        counts = [as_written(self._drawn[t - 1][row]) for row in rows]
        r = [self._residuals[t - 1][row] for row in rows]
        G, H = _total(counts, r), Fraction(sum(counts))
        value = G / (H + self._l2)
        cost = _total(counts, [each * each for each in r]) - G * value
        if key == "gain":
            return cost - sum(self._of_node("cost", t, child) for child in tree.below(node))
        return {"rows": H, "G": G, "H": H, "cost": cost, "value": value, "addition": self._rate * value}[key]


def _total(counts: Sequence[Fraction], values: Sequence[Fraction]) -> Fraction:
    return sum((count * value for count, value in zip(counts, values, strict=True)), Fraction(0))


def _shown(value: Fraction) -> Exact | None:
    """On one line, since it may stand within a fraction."""
    return Exact(fraction(value).text, str(value)) if is_short(value) else None
