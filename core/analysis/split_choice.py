"""Why a node split as it did: the gain of every other split of its rows."""

from dataclasses import dataclass

import numpy as np

from core.analysis.geometry.plane import FARTHEST, padded_range
from core.analysis.round_tree import RoundTree
from core.analysis.traces import thinned
from core.base.numeric import Floats
from core.learners.grower import Limits, split_worths
from core.model.sample import feature_chunks
from core.model.tree import LEAF
from core.process.progress import report


@dataclass(frozen=True, eq=False)
class GainCurve:
    """A feature's gain against the threshold. It changes only at the rows' own values."""

    feature: int
    edges: Floats  # the last stair, past all known values, parts these from the missing
    gains: Floats  # one fewer; NaN where no split is allowed
    best: float


def gain_curves(
    grown: RoundTree, limits: Limits, node: int, most: int, wanted: int | None
) -> list[GainCurve]:
    """For the node's own feature, the `wanted` one, and the best of the others that can split at all."""
    assert grown.objective
    rows = grown.rows(node)
    objective = grown.objective.for_node(rows)
    columns, features = objective.columns(rows), np.arange(grown.X.shape[1])
    unsplit = float(objective.worth(columns.sum(axis=1)))

    def gains(chosen: slice) -> tuple[Floats, Floats]:
        report()
        values, worths = split_worths(grown.X[rows, features[chosen, None]], columns, objective, limits)
        return values, (worths.max(axis=2) - unsplit) / objective.scale / objective.scale

    if not np.isfinite(unsplit):
        return []
    best = np.concatenate(
        [gains(chunk)[1].max(axis=1) for chunk in feature_chunks(len(features), columns.size)]
    )
    ranked = [int(grown.tree.feature[node]), wanted, *np.argsort(-best, kind="stable")[: most + 1].tolist()]
    shown = [
        each
        for each in dict.fromkeys(ranked)
        if each is not None and each != LEAF and np.isfinite(best[each])
    ]
    return [_curve(each, *(part[0] for part in gains(slice(each, each + 1)))) for each in shown[:most]]


def _curve(feature: int, values: Floats, gains: Floats) -> GainCurve:
    ends = np.flatnonzero(np.append(values[:-1] != values[1:], True) & ~np.isnan(values))
    gains = np.where(np.isfinite(gains[ends]), gains[ends], np.nan)
    kept = thinned(gains)
    edges = np.append(values[ends][kept].clip(-FARTHEST, FARTHEST), padded_range(values)[1])
    return GainCurve(feature, edges, gains[kept], float(np.nanmax(gains)))
