"""A lesson's numbers from inside a model: its scores, the nodes of its trees, and what its columns do."""

import numpy as np

from core.analysis.effects import RowEffects, row_effects, why_no_effects
from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.words import numbers, trees
from core.base.exact import Exact, plain
from core.learners.objectives import Squares
from core.model.tree import Tree


def score(moment: Moment, t: int, row: int) -> Exact | float | None:
    scores = moment.fit.scores(t)
    if not moment.task.groups:
        return plain(float(scores[row - 1]), 3)
    return moment.score_factor * float(scores[row - 1]) if scores.ndim == 1 else None


def start(moment: Moment) -> Exact | None:
    has_one = numbers.emphasis_kind(moment).signed and not moment.task.target.score_shape
    return numbers.number(moment, "start", 0) if has_one else None


def squares(moment: Moment, t: int) -> Exact | None:
    return None if moment.task.groups else numbers.number(moment, "squares", t)


def _tree(moment: Moment, t: int) -> Tree | None:
    grown = moment.fit.rounds[t - 1].trees
    return grown[moment.tree_number] if grown else None


def _place(tree: Tree, node: int) -> int | None:
    """A reader counts nodes from 1, level by level from the left. A tree keeps them as they were grown."""
    order = [0]
    for each in order:
        order += tree.below(each)
    return order[node - 1] if node <= len(order) else None


def leaves(moment: Moment, t: int) -> int | None:
    return len(tree.leaves) if (tree := _tree(moment, t)) else None


def of_node(key: str, moment: Moment, t: int, node: int = 1) -> Exact | str | None:
    """An inner node's "split" or "gain", a leaf's "value", or any node's "G" or "H"."""
    fit, number, tree = moment.fit, moment.tree_number, _tree(moment, t)
    place = _place(tree, node) if tree and fit.method.kind.has_gains else None
    if tree is None or place is None:
        return None
    if key in ("G", "H"):
        has_it = isinstance(round_tree(fit, t, number).objective, Squares)
    else:
        has_it = bool(tree.below(place)) != (key == "value")
    if has_it and key == "split":
        return trees.split_text(moment.task, tree, place)
    return trees.node_number(fit, moment.exact, key, t, number, place) if has_it else None


def importance(moment: Moment, rank: int = 1) -> tuple[str, float] | None:
    """A column, and what shuffling it costs, where the experiment measures that."""
    ranked = moment.result.importance.ranked() if moment.result.importance else []
    return ranked[rank - 1][:2] if rank <= len(ranked) else None


def _effects(moment: Moment) -> RowEffects | None:
    fit, t = moment.fit, moment.voted
    if not t or why_no_effects(fit.model(t)):
        return None
    return row_effects(fit.counted_model(t), fit.row(moment.selection or 0))


def base(moment: Moment) -> float | None:
    return moment.score_factor * row.base if (row := _effects(moment)) else None


def effect(moment: Moment, rank: int = 1) -> tuple[str, float] | None:
    """On the selected row's score: a column with its value there, and what it adds."""
    row = _effects(moment)
    if row is None or rank > len(row.effects):
        return None
    column = int(np.argsort(-np.abs(row.effects), kind="stable")[rank - 1])
    return row.names[column], moment.score_factor * float(row.effects[column])
