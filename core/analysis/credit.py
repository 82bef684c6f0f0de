"""What a stump really asks of a task's rows, and so which feature, if any, it is credited to."""

import math
from weakref import WeakKeyDictionary

import numpy as np

from core.base.numeric import TAU, Bools
from core.data.task import Task
from core.model.sample import Problem
from core.model.stump import AnyStump, Vote, Votes, VotingStump

_GAPS: WeakKeyDictionary[Problem, Bools] = WeakKeyDictionary()


def simplified(task: Task, stump: AnyStump) -> AnyStump:
    """The same votes on these rows, with threshold −∞ unless two known values can get different ones."""
    below, above, missing = stump.votes
    if stump.threshold > -math.inf and not _agree(below, above):
        return stump
    # A side with real votes says 0 where it has no row, which sets nobody apart.
    apart = not _agree(missing, above) and any(
        gaps(rows)[stump.feature] for rows in (task.problem, task.test) if rows and rows.has_missing
    )
    return VotingStump(stump.feature, -math.inf, Votes(above, above, missing if apart else above))


def credited_feature(task: Task, stump: AnyStump) -> int | None:
    """None for a constant stump, which gives every row the same vote, missing rows included."""
    below, above, missing = simplified(task, stump).votes
    return None if below == above == missing else stump.feature


def asks_if_missing(task: Task, stump: AnyStump) -> bool:
    below, above, missing = simplified(task, stump).votes
    return below == above != missing


def _agree(one: Vote, other: Vote) -> bool:
    return one == other if isinstance(one, tuple) or isinstance(other, tuple) else abs(one - other) <= TAU


def gaps(problem: Problem) -> Bools:
    """Per feature, whether some row lacks it."""
    if problem not in _GAPS:
        _GAPS[problem] = np.asarray(np.isnan(problem.X).any(axis=0))
    return _GAPS[problem]
