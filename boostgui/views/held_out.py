"""Which rows a view judges a model by, beyond those that it was trained on."""

from functools import partial

import numpy as np

from boostgui.views.base import NoPicture, View
from core.analysis.held_out import HeldOut, own_held_out, pool_of
from core.analysis.moment import Moment


def held_out(view: View, moment: Moment) -> HeldOut | None:
    """The replicates' pooled, or the model's own test rows, or else those out of its trees' bags."""
    fit, result, t = moment.fit, moment.result, moment.voted
    if fit is result.fit and result.plan.resamples and (pooled := _pooled(view, moment)):
        return pooled
    slow = fit.method.rule.averages and not len(fit.test_points)
    return view.computed("own rows", (fit, t), partial(own_held_out, fit, t), slow=slow)


def _pooled(view: View, moment: Moment) -> HeldOut | None:
    result, t = moment.result, moment.curve_cursor
    finished = np.flatnonzero(result.history.done == result.method.rounds).tolist()
    if len(finished) < result.plan.size and view.workspace.jobs.busy("run"):
        raise NoPicture(f"Waiting for the held-out rows of each {result.plan.unit}.")
    pool = view.computed("pool", (result, finished), partial(pool_of, result, finished), slow=True)
    if pool is None:
        return None
    rounds = pool.stretch(t)
    scores = view.computed("scores", (pool, rounds), partial(pool.scores, rounds), slow=True)
    return view.computed("pooled", (pool, t), partial(pool.judged, scores[t - rounds.start], t))
