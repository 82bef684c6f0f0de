"""Which rows a view judges a model by, beyond those that it was trained on."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from boostgui.views.base import NoPicture, View
from core.analysis.held_out import out_of_bag, pool_of
from core.analysis.moment import Moment
from core.base.numeric import Floats, Ints
from core.model.target import Labels


@dataclass(frozen=True, eq=False)
class HeldOut:
    title: str
    whose: str  # these rows and the training rows are
    scores: Floats
    y: Labels
    points: Ints | None  # where they are those of the model shown


def held_out(view: View, moment: Moment) -> HeldOut | None:
    """The replicates' pooled, or the model's own test rows, or else those out of its trees' bags."""
    fit, result, t = moment.fit, moment.result, moment.voted
    if fit is result.fit and result.plan.resamples and (pooled := _pooled(view, moment)):
        return pooled
    whose = f"{fit.name}, after round {t:,}"
    if len(rows := fit.test_points):
        return view.computed(
            "test", (fit, t), lambda: HeldOut("test", whose, fit.scores(t)[rows], fit.y[rows], rows)
        )
    if not (t and fit.method.rule.averages):
        return None

    def unseen() -> HeldOut | None:
        rows, scores = out_of_bag(fit, t)
        whom = f"{whose}; out of bag: each row by the trees that never saw it"
        return HeldOut("out of bag", whom, scores, fit.y[rows], rows) if len(rows) else None

    return view.computed("out of bag", (fit, t), unseen, slow=True)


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
    title = "out of bag" if result.experiment.evaluation.protocol == "bootstrap" else "held out"
    whose = f"{title}: pooled from {pool.name}; training: the model on {moment.fit.name}; after round {t:,}"
    return view.computed(
        "pooled", (pool, t), lambda: HeldOut(title, whose, scores[t - rounds.start], pool.y, None)
    )
