"""Trees as boxes of words. A box is made when it is asked for, since a tree may have a million."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.words import phrases, trees
from core.analysis.words.splits import question
from core.base import wording
from core.base.exact import plain
from core.base.palette import FALL, RISE, class_colour
from core.data.task import Task
from core.model.tree import Tree
from core.rivals.trees import SplitTree


@dataclass(frozen=True)
class Box:
    lines: tuple[str, ...]
    rows: float
    children: tuple[int, ...] = ()  # "no" first
    colour: str = ""  # of a leaf
    strength: float = 0.35
    pruned_at: int | None = None  # for a split that was pruned: the leaf that has its rows now

    def folded(self) -> "Box":
        """In the place of all that hangs below. A leaf keeps its words."""
        if self.colour or not self.children:
            return self
        size = wording.plural(round(self.rows), "row")
        return replace(self, lines=("…", size) if self.lines[1:] else (f"… ({self.rows:,.0f})",))


@dataclass(frozen=True, eq=False)
class Diagram:
    """Box 0 is the root."""

    title: str
    box: Callable[[int], Box]
    any_pruned: bool = False


def rival_diagram(task: Task, title: str, tree: SplitTree) -> Diagram:
    def box(place: int) -> Box:
        node = tree.nodes[place]
        rows, right = int(node.counts.sum()), int(node.counts.max())
        if node.split:
            return Box((question(task, node.split),), rows, node.children)
        name = (
            phrases.class_label(task, node.majority) if len(node.counts) > 2 else ("−1", "+1")[node.majority]
        )
        text = f"{name} ({right:,})" if right == rows else f"{name} ({right:,} of {rows:,})"
        return Box((text,), rows, colour=class_colour(node.majority))

    return Diagram(f"{title}: {tree}", cache(box))


def round_diagram(moment: Moment) -> Diagram:
    """Boxes have their nodes' numbers. Those past the tree's own are splits that were pruned."""
    fit, task, t, number = moment.fit, moment.task, moment.t, moment.tree_number
    grown = round_tree(fit, t, number)
    tree, size = grown.tree, len(grown.tree.feature)
    whole = grown.objective and fit.method.rule.before_pruning(fit.sample, fit.method, grown.objective)
    leaf_of = _pruned_splits(tree, whole) if whole else {}
    first_pruned = {leaf: size + node for node, leaf in reversed(leaf_of.items())}
    largest = float(np.abs(tree.value[tree.leaves]).max()) or 1.0

    def box(node: int) -> Box:
        if node >= size:
            assert whole and whole.gain is not None and whole.rows is not None
            node -= size
            lines = (
                trees.split_text(task, whole, node),
                f"gain {plain(whole.gain[node], trees.DIGITS).text} < γ",
            )
            below = tuple(size + each for each in whole.below(node) if each in leaf_of)
            return Box(lines, whole.rows[node], below, pruned_at=leaf_of[node])
        rows = wording.plural(round(grown.size(node)), "row")
        if children := tree.below(node):
            gain = trees.node_number(moment.fit, moment.exact, "gain", t, number, node).text
            facts = rows if grown.gain(node) is None else f"{rows}, gain {gain}"
            return Box((trees.split_text(task, tree, node), facts), grown.size(node), children)
        return Box(
            (trees.leaf_text(moment.fit, moment.exact, t, number, node), rows),
            grown.size(node),
            (first_pruned[node],) if node in first_pruned else (),
            _leaf_colour(moment, tree, node),
            0.12 + 0.33 * float(np.abs(tree.value[node]).max()) / largest,
        )

    return Diagram("", cache(box), bool(leaf_of))


def _pruned_splits(tree: Tree, whole: Tree) -> dict[int, int]:
    """By the node of the `whole` tree, parents first: the leaf of `tree` that has its rows."""
    leaf_of, waiting = {}, [(0, 0)]
    while waiting:
        node, twin = waiting.pop()
        if tree.below(node):
            waiting += zip(tree.below(node), whole.below(twin), strict=True)
        elif whole.below(twin):
            leaf_of[twin] = node
            waiting += [(node, each) for each in whole.below(twin)]
    return leaf_of


def _leaf_colour(moment: Moment, tree: Tree, node: int) -> str:
    value, classes = tree.value[node], moment.task.target.n_classes
    if value.ndim or classes == 2:
        return class_colour(int(value.argmax() if value.ndim else value > 0))
    return "accent" if moment.fit.method.rule.averages else RISE if value > 0 else FALL
