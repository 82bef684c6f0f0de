"""For data whose rows are images: class means, the say of each pixel, and the hardest examples."""

import numpy as np

from core.analysis.moment import Moment
from core.analysis.use import feature_shares
from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit


def class_means(fit: Fit) -> Floats:
    """(classes, pixels), over the training rows as they were drawn."""
    problem = fit.task.problem
    members = fit.task.target.codes(problem.y) == np.arange(problem.target.n_classes)[:, None]
    weights = members * fit.sample.counts.astype(np.float64)
    X = np.nan_to_num(problem.X) if problem.has_missing else problem.X
    # Not `@`: BLAS would wait for its own threads while a run keeps every core busy.
    means: Floats = np.einsum("cr,rp->cp", weights, X) / np.maximum(weights.sum(axis=1, keepdims=True), 1)
    return means


def pixel_says(moment: Moment) -> tuple[Floats, Floats]:
    """Per pixel: how much the model uses it, and whether ink there counts for +1, for −1, or for neither."""
    arrays, pixels = moment.arrays, len(moment.task.dataset.features)
    if not moment.fit.method.uses_stumps:
        return feature_shares(moment.fit, moment.voted), np.zeros(pixels)
    splits = np.flatnonzero(np.isfinite(arrays.threshold[: moment.voted]))
    says: Floats = np.zeros(pixels)
    says += moment.score_factor * np.bincount(arrays.feature[splits], arrays.strength[splits], pixels)
    if arrays.sides.ndim > 2:
        return says, np.zeros(pixels)
    rises = arrays.sides[splits, 1] - arrays.sides[splits, 0]
    return says, np.sign(np.bincount(arrays.feature[splits], rises, pixels))


def heaviest(moment: Moment, count: int) -> Ints:
    rows = moment.fit.train_points
    return rows[np.argsort(-moment.weights[rows].round(12), kind="stable")[:count]]
