"""Whole experiments, for scripts."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from core.base.errors import InputError
from core.experiment import Experiment, result
from core.learners import own_file
from core.reports.json_result import result_object
from core.saving.codec import from_data, to_data
from core.saving.saved import EXPERIMENT_FILE, with_learner


def run(
    experiment: str | os.PathLike[str] | Mapping[str, Any], learner: str | os.PathLike[str] | None = None
) -> dict[str, Any]:
    """Run a saved experiment, or a dict like its "experiment" entry. Return what `run --json` prints.

    A Python file that a saved experiment names as its weak learner runs only if it is given as `learner`.
    """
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
            warnings.warn(str(problem), stacklevel=2)
        record = opened.record.experiment
    return result_object(result.run(record))
