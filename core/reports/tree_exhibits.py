"""A table of the first trees of the model fitted on all rows."""

from collections.abc import Iterator

from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.words import phrases, trees
from core.base.table import Cell, ValueTable
from core.model.tree import Tree
from core.reports.exhibit import Exhibit, Printed, PrintedTable, Study
from core.reports.round_exhibits import first_rounds

_TREES, _DEEPEST, _MOST_LINES = 3, 3, 32


def first_trees(study: Study) -> Exhibit | None:
    moment, fit = study.moment, study.result.fit
    if fit.method.learner_name != "tree":
        return None
    printed: list[list[Printed]] = []
    cells: list[list[Cell]] = []
    for t in first_rounds(study, _TREES):
        nodes = list(_top_nodes(fit.rounds[t - 1].trees[0], 0, ()))
        if len(printed) + len(nodes) > _MOST_LINES:
            break
        last = t
        for node, path in nodes:
            texts, values = _line(moment, t, node)
            printed.append([str(t) * (not node), ", ".join(path) or "root", *texts])
            cells.append([t, " ".join(path) or "root", *values])
    title = "The first tree" if last == 1 else f"The first {last} trees"
    caption = f"{title} on {fit.name}"
    if len(fit.rounds[0].trees) > 1:
        caption += f", of those for the class {phrases.class_label(fit.task, 0)}"
    if any(round.trees[0].depth > _DEEPEST for round in fit.rounds[:last]):
        caption += f", down to depth {_DEEPEST}"
    caption += ". A node is named by the answers that lead to it."
    if (rate := fit.method.rule.shrinkage(fit.method)) != 1:
        caption += f" Leaf values are before shrinking by ν = {rate:g}."
    lines: list[list[Printed]] = [["Round", "Node", "Rows", "Split", "Gain", "Leaf value"], *printed]
    width = 6 if any(line[-1] for line in printed) else 5  # a deep tree has no leaf so near its root
    return Exhibit(
        title,
        caption,
        ValueTable(["round", "node", "rows", "feature", "threshold", "gain", "value"], cells),
        PrintedTable([line[:width] for line in lines], "rlrlrr"[:width]),
    )


def _top_nodes(tree: Tree, node: int, path: tuple[str, ...]) -> Iterator[tuple[int, tuple[str, ...]]]:
    yield node, path
    if len(path) < _DEEPEST:
        for answer, child in zip(("no", "yes"), tree.below(node), strict=False):
            yield from _top_nodes(tree, child, (*path, answer))


def _line(moment: Moment, t: int, node: int) -> tuple[list[Printed], list[Cell]]:
    fit, grown = moment.fit, round_tree(moment.fit, t)
    tree, rows = grown.tree, round(grown.size(node))
    if not tree.below(node):
        text, vote = trees.leaf_text(fit, moment.exact, t, 0, node), tree.value[node]
        value = text if vote.ndim else float(vote) / fit.method.rule.shrinkage(fit.method)
        return [f"{rows:,}", "", "", text], [rows, None, None, None, value]
    split = trees.split_text(fit.task, tree, node)
    gain = trees.node_number(fit, moment.exact, "gain", t, 0, node).text
    feature = fit.task.dataset.features[tree.feature[node]]
    return [f"{rows:,}", split, gain, ""], [
        rows,
        feature,
        float(tree.threshold[node]),
        grown.gain(node),
        None,
    ]
