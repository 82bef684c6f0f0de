"""For data whose rows are images: class means, the say of each pixel, and the hardest examples."""

import numpy as np

from core.analysis.moment import Moment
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


def pixel_alphas(moment: Moment) -> tuple[Floats, Floats]:
    """Per pixel: Σα of the stumps that split on it, and whether ink there counts for +1 or for −1."""
    arrays, pixels = moment.arrays, len(moment.task.dataset.features)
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
