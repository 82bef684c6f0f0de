"""The distribution of the training rows' margins."""

from dataclasses import dataclass, replace

import numpy as np

from core.analysis.round_arrays import arrays_of
from core.analysis.traces import MILESTONES
from core.base.numeric import Floats
from core.evaluation.fit import Fit

_MOST_STEPS = 600


@dataclass(frozen=True, eq=False)
class Distribution:
    margins: Floats  # of every point, test points too
    x: Floats  # with y, the corners of the cumulative distribution
    y: Floats
    least: float


def margins(fit: Fit, t: int) -> Floats:
    """y f, or the lead of each point's own class over the best other, as a share of the most possible."""
    strength = arrays_of(fit).strength[:t].sum() * fit.method.rule.lead_range
    if t and len(fit.rounds[0].trees) > 1:
        strength *= 2  # one class's tree can add what another's takes away
    most = replace(fit.combination, start=np.abs(fit.combination.start)).scores(strength, t).max()
    lead = fit.task.target.lead(fit.y, fit.scores(t))
    return np.clip(lead / most, -1, 1) if most else np.zeros(len(lead))


def distribution(fit: Fit, t: int) -> Distribution:
    """Each row counts as often as it was drawn."""
    values = margins(fit, t)
    rows = fit.train_points[np.argsort(values[fit.train_points])]
    shares = np.cumsum(fit.sample.counts[rows]) / fit.sample.counts.sum()
    kept = np.linspace(0, len(rows) - 1, min(len(rows), _MOST_STEPS)).astype(np.int64)
    x = np.concatenate([[-1], values[rows[kept]].repeat(2), [1]])
    return Distribution(values, x, np.append(0, shares[kept]).repeat(2), float(values[rows[0]]))


def earlier_rounds(t: int) -> list[int]:
    """A few that stay the same while the cursor moves."""
    return [each for each in MILESTONES if each < t][-3:]
