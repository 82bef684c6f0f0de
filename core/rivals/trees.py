"""The decision tree and the linear tree: one structure, whose nodes split in two different ways."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from core.base.numeric import Floats, Ints
from core.learners.entropy_tree import TreeLearner
from core.learners.logistic import Linear, best_linear
from core.model.sample import Problem, Sample
from core.model.stump import Stump
from core.model.target import TWO_CLASSES, classes
from core.model.tree import ABOVE, MISSING, Tree
from core.rivals.base import Facts
from core.rivals.settings import Rivals

Split = Stump | Linear  # +1 sends a row to the second child


@dataclass
class Node:
    depth: int
    counts: Ints  # training rows, per class
    split: Split | None = None
    children: tuple[int, ...] = ()  # places in SplitTree.nodes, which keeps a deep tree free of recursion

    @property
    def majority(self) -> int:
        return int(self.counts.argmax())


@dataclass(frozen=True, eq=False)
class SplitTree:
    nodes: list[Node] = field(default_factory=list)  # the root first, and parents before their children

    @property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    @property
    def leaves(self) -> int:
        return (len(self.nodes) + 1) // 2

    def predict(self, X: Floats) -> Floats:
        codes, waiting = np.empty(len(X), np.int64), [(self.nodes[0], np.arange(len(X)))]
        while waiting:
            node, rows = waiting.pop()
            if node.split is None:
                codes[rows] = node.majority
            elif len(rows):
                second = node.split.predict(X[rows]) > 0
                waiting += zip(
                    (self.nodes[at] for at in node.children), (rows[~second], rows[second]), strict=True
                )
        target = classes(len(self.nodes[0].counts))
        return target.votes(target.labels(codes))

    def __str__(self) -> str:
        return f"depth {self.depth:,}, {self.leaves:,} {'leaf' if self.leaves == 1 else 'leaves'}"


def tree_facts(tree: SplitTree) -> Facts:
    return {"depth": tree.depth, "leaves": tree.leaves}


def fit_tree(sample: Sample, settings: Rivals) -> SplitTree:
    solved = TreeLearner(settings.max_depth, 1)(sample, sample.equal_weights())
    origin = {0: 0}  # from our nodes to the solver's

    def split(at: int, children: tuple[int, int], rows: Sample) -> Split | None:
        origin.update(zip(children, solved.children[origin[at], :MISSING].tolist(), strict=True))
        return _axis_split(solved, origin[at])

    return _grow(sample, settings.max_depth, split)


def fit_linear_tree(sample: Sample, settings: Rivals) -> SplitTree:
    return _grow(sample, settings.max_depth, lambda at, children, rows: _linear_split(rows))


def _grow(
    sample: Sample, depth: int | None, choose: Callable[[int, tuple[int, int], Sample], Split | None]
) -> SplitTree:
    """`choose` gets a node's place, the places that its children would take, and its rows."""
    X, y, target = sample.problem.X, sample.problem.y, sample.problem.target
    codes = target.codes(y)
    nodes: list[Node] = []
    waiting: list[tuple[int, Ints]] = []

    def add(rows: Ints, level: int) -> None:
        waiting.append((len(nodes), rows))
        nodes.append(
            Node(level, np.bincount(codes[rows], sample.counts[rows], target.n_classes).astype(np.int64))
        )

    add(np.flatnonzero(sample.drawn), 0)
    while waiting:
        at, rows = waiting.pop()
        node, children = nodes[at], (len(nodes), len(nodes) + 1)
        if node.depth == depth or np.count_nonzero(node.counts) == 1:
            continue
        node.split = choose(at, children, Sample(Problem(X[rows], y[rows], target), sample.counts[rows]))
        if node.split is not None:
            node.children, second = children, node.split.predict(X[rows]) > 0
            add(rows[~second], node.depth + 1)
            add(rows[second], node.depth + 1)
    return SplitTree(nodes)


def _axis_split(solved: Tree, node: int) -> Stump | None:
    if solved.feature[node] < 0:
        return None
    missing = 1 if solved.children[node, MISSING] == solved.children[node, ABOVE] else -1
    return Stump(int(solved.feature[node]), float(solved.threshold[node]), 1, missing)


def _linear_split(rows: Sample) -> Split | None:
    X, y, weights = rows.problem.X, rows.problem.y, rows.equal_weights()
    if rows.problem.target != TWO_CLASSES:
        y = np.where(y == np.bincount(y, weights).argmax(), 1, -1)  # the heaviest class against the rest
    line = best_linear(Sample(Problem(X, y), rows.counts), weights)
    if np.ptp(line.predict(X)) > 0:
        return line
    return _axis_split(TreeLearner(1, 1)(rows, weights), 0)
