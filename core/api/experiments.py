"""Whole experiments, for scripts."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.analysis.duel import duel
from core.analysis.rows import final_rows
from core.base.errors import InputError
from core.experiment import Experiment, result
from core.learners import own_file
from core.reports.estimate import duel_object
from core.reports.json_result import result_object
from core.saving.codec import from_data, to_data
from core.saving.saved import EXPERIMENT_FILE, with_learner

if TYPE_CHECKING:
    from pandas import DataFrame


Source = str | os.PathLike[str] | Mapping[str, Any]
File = str | os.PathLike[str] | None


def run(experiment: Source, learner: File = None) -> dict[str, Any]:
    """Run a saved experiment, or a dict like its "experiment" entry. Return the command's JSON.

    A Python file that a saved experiment names as its weak learner runs only if it is given as `learner`.
    """
    return result_object(_result(experiment, learner))


def compare(first: Source, second: Source, learner: File = None) -> dict[str, Any]:
    """Two experiments on the same replicates: the JSON's `against`."""
    return duel_object(duel(_result(first, learner), _result(second, learner)))


def held_out_rows(experiment: Source, learner: File = None) -> "DataFrame":
    """Every row with its held-out prediction, the worst first."""
    from pandas import DataFrame

    table = final_rows(_result(experiment, learner))
    return DataFrame(table.rows, columns=list(table.columns))


def _result(experiment: Source, learner: File) -> result.Result:
    if isinstance(experiment, Mapping):
        record = from_data(Experiment, to_data(experiment))
        own_file.pick(record.boosting.learner or "")
    else:
        path = Path(experiment)
        opened = EXPERIMENT_FILE.read(path).found_in(path.parent)
        opened = with_learner(opened, os.fspath(learner)) if learner else opened
        for problem in opened.problems():
            if problem.missing:
                raise InputError(str(problem))
            warnings.warn(str(problem), stacklevel=3)
        record = opened.record.experiment
    return result.run(record)
