"""A round's trees in words and numbers. A leaf's value is that before the rule shrinks it."""

import numpy as np

from core.analysis.credit import gaps
from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.words import phrases
from core.analysis.words.splits import question
from core.base.exact import Exact, decimal, plain
from core.data.task import Task
from core.model.stump import Stump
from core.model.tree import ABOVE, MISSING, Tree
from core.rules.tree_words import MOST_LISTED

DIGITS = 3


def node_number(moment: Moment, key: str, t: int, number: int, node: int) -> Exact:
    """`Scene.node`, for the tree with this number in round t. Of a value for each class, the largest."""
    if exact := moment.exact and moment.exact.node(key, t, node):
        return exact
    fit = moment.fit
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


def leaf_text(moment: Moment, t: int, number: int, node: int) -> str:
    vote, value = (
        moment.fit.rounds[t - 1].trees[number].value[node],
        node_number(moment, "value", t, number, node),
    )
    if vote.ndim:
        return phrases.class_label(moment.task, int(vote.argmax())) + f" ({vote.max():.0%})" * bool(
            vote.max() < 1
        )
    return "+" * bool(vote > 0 and moment.task.groups) + value.text


def leaves_text(moment: Moment, t: int) -> str:
    """From left to right, or if they are many, the least and the largest."""
    (tree,) = moment.fit.rounds[t - 1].trees
    if len(leaves := tree.leaves) <= MOST_LISTED:
        return ", ".join(leaf_text(moment, t, 0, leaf) for leaf in tree.leaves_in_order())
    ends = leaves[[tree.value[leaves].argmin(), tree.value[leaves].argmax()]]
    return " to ".join(leaf_text(moment, t, 0, leaf) for leaf in ends.tolist())


def round_text(moment: Moment, t: int) -> str:
    """What round t chose, for a headline."""
    round = moment.fit.rounds[t - 1]
    if round.stump or len(round.trees) != 1 or not (tree := round.trees[0]).depth:
        return phrases.hypothesis(moment.task, round)
    first = split_text(moment.task, tree, 0)
    if tree.depth > 1:
        return f"{tree}, first {first}"
    below, above = (leaf_text(moment, t, 0, leaf) for leaf in tree.below(0))
    return f"{first} → {above}, else {below}"
