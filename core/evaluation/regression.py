"""Least squares on a numeric column, under an experiment's protocol."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.data.dataset import Dataset
from core.evaluation.protocols import Plan, make_plan
from core.evaluation.standing import TEST_SET_UNUSED, Errors, RivalEvent, Standing, fit_events
from core.experiment import Experiment
from core.rivals.base import stoppable
from core.rivals.least_squares import LeastSquares, check_least_squares, least_squares_facts, regress

LEAST_SQUARES = "least-squares"


@dataclass(frozen=True, eq=False)
class Numbers:
    """Rows, and the number to predict for each."""

    X: Floats
    y: Floats


class Regression:
    """Starts empty, like a Result. Its errors are mean squared errors."""

    doing = "Least squares"

    def __init__(self, experiment: Experiment, rows: Numbers, test: Numbers | None = None) -> None:
        if others := [name for name in experiment.rivals.chosen if name != LEAST_SQUARES]:
            raise InputError(f"Only least-squares can predict a numeric column, so leave out {others[0]}.")
        self.experiment, self.rows = experiment, rows
        self.test = test if experiment.evaluation.protocol == "all" else None
        self._test_unused = test is not self.test
        for numbers in filter(None, (rows, self.test)):
            check_least_squares(numbers.X, numbers.y)
        self.plan, self.standing = numeric_plan(experiment, rows), Standing()

    @classmethod
    def of(cls, experiment: Experiment, dataset: Dataset) -> "Regression":
        parts = (dataset.rows, dataset.test)
        return cls(
            experiment, *(Numbers(rows.X, rows.target) for rows in parts if rows and rows.target is not None)
        )

    def fill(self) -> Iterator[None]:
        for event in stoppable(self.rows.X, regression_events, self.experiment, self.rows, self.test):
            if event:
                self.standing.add(event)
            yield

    @property
    def progress(self) -> float:
        return self.standing.progress(self.plan.size)

    @property
    def notes(self) -> list[str]:
        own = [f"{self.doing}: {note}" for note in self.standing.notes]
        return [TEST_SET_UNUSED] * self._test_unused + own


def numeric_plan(experiment: Experiment, rows: Numbers) -> Plan:
    # There are no classes to stratify by.
    evaluation = replace(experiment.evaluation, stratified=False)
    return make_plan(evaluation, np.zeros(len(rows.y), np.int64), experiment.seed)


def regression_events(experiment: Experiment, rows: Numbers, test: Numbers | None) -> Iterator[RivalEvent]:
    def fit(counts: Ints) -> tuple[LeastSquares, Errors]:
        model = regress(rows.X, rows.y, counts, experiment.rivals.intercept)
        return model, Errors.of(_squares(model, rows), counts, _squares(model, test) if test else None)

    return fit_events(
        LEAST_SQUARES,
        fit,
        least_squares_facts,
        numeric_plan(experiment, rows),
        experiment.evaluation.protocol,
    )


def _squares(model: LeastSquares, rows: Numbers) -> Floats:
    return np.clip(model.scores(rows.X) - rows.y, -1e140, 1e140) ** 2
