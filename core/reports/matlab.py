"""An experiment's data and replicates as a MATLAB file, for code in another language."""

from pathlib import Path
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.files import replacing
from core.experiment.result import Result
from core.model.target import ManyClasses
from core.reports.curves import counts_matrix

_MAX_BYTES = 2**31 - 1  # of one variable, in the format that MATLAB, Octave, R and Julia all read


def write_mat(result: Result, path: Path) -> None:
    """Every number is a double, because MATLAB's integer arithmetic rounds silently."""
    from scipy.io import savemat

    if path.suffix.lower() != ".mat":
        raise InputError(f"The name of a MATLAB file must end in .mat, and {path.name} does not.")
    task = result.task
    rows, features = task.problem.X.shape
    if 8 * max(rows * max(features, result.plan.size), task.test.X.size if task.test else 0) > _MAX_BYTES:
        raise InputError("A .mat file holds at most 2 GB in a variable. Use fewer rows or replicates.")
    variables: dict[str, Any] = {"counts": counts_matrix(result).astype(np.float64)}
    for suffix, part in (("", task.problem), ("test", task.test)):
        if part is not None:
            # More than two classes count from 1, as MATLAB's indices do.
            variables |= {
                f"X{suffix}": part.X,
                f"y{suffix}": part.y + float(isinstance(part.target, ManyClasses)),
            }
    variables |= {
        "features": np.array(task.dataset.features, object).reshape(1, -1),
        "classes": np.array(task.class_names, object).reshape(1, -1),
        "protocol": f"{result.plan.description}; seed {result.experiment.seed}",
    }
    with replacing(path) as scratch, scratch.open("wb") as file:
        savemat(file, variables, oned_as="column", do_compression=True)
