"""A weak learner is one operation: from a sample and its weights to a hypothesis."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.base.options import Option
from core.model.round import Hypothesis
from core.model.sample import Problem, Sample
from core.model.target import Target

Learner = Callable[[Sample, Floats], Hypothesis]
Options = Mapping[str, Any]  # a value for each option that applies, by its name


@dataclass(frozen=True)
class LearnerKind:
    title: str
    make: Callable[[Options, Target], Learner]
    options: tuple[Option, ...] = ()
    seconds: Callable[[Problem, Options], float] = lambda problem, _: 1e-2 + 1e-6 * problem.X.size  # of a fit
    blocks: bool = True  # a fit cannot be cancelled, so a long one runs in a child process
    has_gains: bool = False  # its trees record what each split gained
    compiled: bool = False  # so threads can fit several at once


class NotRecorded(LookupError):
    """A user's classifier ran in another process, and was not asked there about these rows."""


def label_complaint(labels: Floats, n_classes: int) -> str | None:
    """What is wrong with the labels that a user's `classify` returned."""
    two = n_classes == 2
    others = labels[~np.isin(labels, (-1, 1) if two else np.arange(n_classes))]
    if not len(others):
        return None
    wanted = "-1 or +1" if two else f"class numbers from 0 to {n_classes - 1}"
    hint = (
        " Use np.where(condition, 1, -1): np.sign and True/False can give 0." if two and 0 in others else ""
    )
    return f"classify's result must be {wanted}, but it holds {others[0]:g}.{hint}"
