"""A round's trees in words and numbers. A leaf's value is that before the rule shrinks it."""

import numpy as np

from core.analysis.credit import gaps
from core.analysis.round_tree import round_tree
from core.analysis.words import phrases
from core.analysis.words.splits import question
from core.base.exact import Exact, decimal, plain
from core.data.task import Task
from core.evaluation.fit import Fit
from core.model.stump import Stump
from core.model.tree import ABOVE, MISSING, Tree
from core.rules.parts import ExactRun
from core.rules.tree_words import telling_leaves

DIGITS = 3


def node_number(fit: Fit, run: ExactRun | None, key: str, t: int, number: int, node: int) -> Exact:
    """`Scene.node`, for the tree with this number in round t. Of a value for each class, the largest."""
    if exact := run and run.node(key, t, node):
        return exact
    tree = fit.rounds[t - 1].trees[number]
    if key in ("value", "addition"):
        factor = fit.method.rule.shrinkage(fit.method) if key == "value" else 1
        return plain(float(tree.value[node].max()) / factor, DIGITS)
    if key == "gain" and tree.gain is not None:
        return plain(float(tree.gain[node]), DIGITS)
    grown = round_tree(fit, t, number)
    if key in ("G", "H"):
        return plain(grown.sums(node)[key == "H"], DIGITS)
    value = {"rows": grown.size, "cost": grown.cost, "gain": grown.gain}[key](node)
    return decimal(None) if value is None else plain(value, DIGITS)


def split_text(task: Task, tree: Tree, node: int) -> str:
    """When a row goes to the second child."""
    feature, threshold = int(tree.feature[node]), float(tree.threshold[node])
    joins = tree.children[node, MISSING] == tree.children[node, ABOVE] and np.isfinite(threshold)
    also = joins and task.problem.has_missing and gaps(task.problem)[feature]
    return question(task, Stump(feature, threshold, 1, 1)) + " or missing" * bool(also)


def leaf_text(fit: Fit, run: ExactRun | None, t: int, number: int, node: int) -> str:
    vote, value = (
        fit.rounds[t - 1].trees[number].value[node],
        node_number(fit, run, "value", t, number, node),
    )
    if vote.ndim:
        return (
            "class "
            + phrases.class_label(fit.task, int(vote.argmax()))
            + f" ({vote.max():.0%})" * bool(vote.max() < 1)
        )
    return "+" * bool(vote > 0 and fit.task.groups) + value.text


def leaves_text(fit: Fit, run: ExactRun | None, t: int) -> str:
    """From left to right, or if they are many, the least and the largest."""
    leaves, every = telling_leaves(fit.rounds[t - 1].trees[0])
    return (", " if every else " to ").join(leaf_text(fit, run, t, 0, leaf) for leaf in leaves)


def round_text(fit: Fit, run: ExactRun | None, t: int) -> str:
    """What round t chose, for a headline."""
    round = fit.rounds[t - 1]
    if round.stump or len(round.trees) != 1 or not (tree := round.trees[0]).depth:
        return phrases.hypothesis(fit.task, round)
    first = split_text(fit.task, tree, 0)
    if tree.depth > 1:
        return f"{tree}, first split {first}"
    below, above = (leaf_text(fit, run, t, 0, leaf) for leaf in tree.below(0))
    return f"{first} → {above}, else {below}"
