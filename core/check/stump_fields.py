"""The usual meanings of a stump's fields, for code that has no function to apply one."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from core.base.numeric import Bools, Floats


def _above(X: Floats, feature: Any, threshold: Any, first: int, strict: bool) -> Bools:
    if feature is None or threshold is None:  # a constant stump
        return np.ones(len(X), bool)
    column = X[:, max(int(np.asarray(feature).item()) - first, 0)]
    found: Bools = column > np.asarray(threshold).item() if strict else column >= np.asarray(threshold).item()
    return found


def _as_sign(value: Any) -> int:
    """Of a number, a truth value, or a word such as `lt`."""
    if isinstance(value, str):
        return -1 if value.lower().startswith(("l", "<", "n", "-", "b", "s", "d")) else 1
    return 1 if np.asarray(value).item() > 0 else -1


def _two_labels(first: int, strict: bool) -> Callable[..., Floats]:
    def read(X: Floats, feature: Any, threshold: Any, below: Any, above: Any) -> Floats:
        return np.where(_above(X, feature, threshold, first, strict), _as_sign(above), _as_sign(below))

    return read


def _one_sign(first: int, side: int, strict: tuple[bool, bool]) -> Callable[..., Floats]:
    def read(X: Floats, feature: Any, threshold: Any, sign: Any) -> Floats:
        vote = side * _as_sign(sign)
        return np.where(_above(X, feature, threshold, first, strict[vote > 0]), vote, -vote)

    return read


_BOTH = (True, False)
# Features are numbered from 0 or from 1. Which side the threshold itself is on may depend on the sign.
FIELD_READINGS = (
    *(_two_labels(*each) for each in product((0, 1), _BOTH)),
    *(_one_sign(*each) for each in product((0, 1), (1, -1), product(_BOTH, _BOTH))),
)
