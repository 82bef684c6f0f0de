"""A tree's splits in words."""

import numpy as np

from core.analysis.words import phrases
from core.base import wording
from core.data.task import Task
from core.model.stump import Stump
from core.rivals.trees import Split

_MOST_TERMS = 3
_LONGEST_NAME = 16


def question(task: Task, split: Split) -> str:
    """When a row goes to the second child, in the features' own units."""
    if isinstance(split, Stump):
        whole = task.dataset.features[split.feature]
        if split.threshold == np.inf:
            column = phrases.source_column(task, split.feature)
            return f"{wording.shorten(column, _LONGEST_NAME)} is missing"
        return phrases.condition(task, split).replace(
            whole, wording.short_feature(whole, 2 * _LONGEST_NAME), 1
        )
    standard = split.coefficients[:, 1]
    used = np.flatnonzero(np.abs(standard) > 1e-9 * np.abs(standard).max())
    lead = int(np.abs(standard).argmax())
    if len(used) > _MOST_TERMS:
        return "w·x > b"
    with np.errstate(all="ignore"):
        weights = standard / split.scaling.unit
        bound = weights[used] @ split.scaling.mean[used] - split.intercepts[1]
        weights, bound = weights / abs(weights[lead]), bound / abs(weights[lead])
    terms = ""
    for feature in sorted(used, key=lambda each: weights[each] < 0):
        name = wording.shorten(task.dataset.features[feature], _LONGEST_NAME)
        size = f"{abs(weights[feature]):.3g}"
        terms += f" {'−' if weights[feature] < 0 else '+'} {'' if size == '1' else size + ' '}{name}"
    terms = terms[3:] if terms.startswith(" +") else f"−{terms[3:]}"
    return f"{terms} > {wording.threshold(float(bound), 3)}"
