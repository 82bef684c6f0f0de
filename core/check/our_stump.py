"""Stand a right stump in for theirs, so that a bug in it does not hide one in their loop."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import Signature
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.check.cases import Case
from core.check.program import Program
from core.check.trainers import Trainer
from core.model.stump import Stump


@dataclass(frozen=True)
class _Sealed:
    """A loop that looks inside a stump raises on this one, where it would misread a tuple."""

    stump: Stump


@contextmanager
def with_our_stump(program: Program, trainer: Trainer, classify: str) -> Iterator[Program]:
    """`trainer` is a function of theirs, and `classify` the name of one that takes its result whole."""
    style = trainer.style

    def rows_of(X: Any) -> Floats:
        rows = np.asarray(X, np.float64)
        return rows[None] if rows.ndim == 1 else rows.T if style.in_columns else rows

    def our_train(*ordered: Any, **named: Any) -> _Sealed:
        bound = Signature(trainer.routine.first).bind(*ordered, **named).arguments
        given: dict[str | None, Any] = {
            kind: bound.get(each.name)
            for kind, each in zip(trainer.kinds, trainer.routine.first, strict=True)
        }
        y, w = np.where(np.ravel(given["y"]) > 0, 1, -1), np.asarray(given["w"], np.float64).ravel()
        return _Sealed(Case.of(rows_of(given["X"]), y, w).search.best())

    def our_classify(first: Any, second: Any) -> Any:
        sealed, X = (first, second) if isinstance(first, _Sealed) else (second, first)
        labels = style.labels(sealed.stump.predict(rows_of(X)).astype(np.int64))
        return labels[0] if np.ndim(X) == 1 else labels

    with program.having(trainer.name, our_train), program.having(classify, our_classify):
        yield replace(program, names={**program.names, trainer.name: our_train, classify: our_classify})
