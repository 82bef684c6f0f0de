"""The window's loader, for scripts."""

import os
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from core.api.frames import CONVENTIONS
from core.base.errors import InputError
from core.base.numeric import Floats
from core.data.dataset import Dataset
from core.data.load import load
from core.data.read_settings import Layout, ReadSettings
from core.data.source import DataSource, ToySettings
from core.data.task import Task, choose_task
from core.model.sample import Problem
from core.prediction.predictor import typed_classes
from core.saving.codec import from_data, to_data

_LISTS = ("ignore", "numbers", "categories", "missing", "not_missing", "positive", "negative")
_NESTED = ("name", "toy", "read", "layout", "test_layout", "points", "pasted")


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    X: pd.DataFrame  # the columns in use, as numbers or categories
    y: "pd.Series[Any]"
    notes: list[str]  # what was assumed in reading
    weights: Floats | None = None  # from the column that `weights` names, for `fit`
    X_test: pd.DataFrame | None = None
    y_test: "pd.Series[Any] | None" = None

    def __repr__(self) -> str:
        return f"<Data: {len(self.X):,} rows, {self.y.name} from {self.X.shape[1]:,} columns>"


def load_data(source: str | os.PathLike[str], **settings: Any) -> Data:
    """Read a file or a built-in set, as the window and the command line do.

    Settings have the names that a saved experiment gives them, such as label, target, cut, ignore,
    categories, missing, decimal, test_file, size, positive and all_classes.
    """
    given = {name: _plain(name, value) for name, value in settings.items() if value is not None}
    parts = [
        [field.name for field in fields(kind) if field.name not in _NESTED]
        for kind in (DataSource, ToySettings, ReadSettings, Layout)
    ]
    known = {name for part in parts for name in part} | {"positive", "negative", "all_classes"}
    if unknown := given.keys() - known:
        raise InputError(f"load_data has no setting {min(unknown)}. Known are: {', '.join(sorted(known))}.")
    own, toy, read, layout = ({name: given[name] for name in part if name in given} for part in parts)
    read |= {"layout": layout, "test_layout": layout | {"part": None} if "test_file" in own else {}}
    dataset = load(from_data(DataSource, {"name": os.fspath(source), **own, "toy": toy, "read": read}))
    sides = given.get("positive", ()), given.get("negative", ())
    task = choose_task(dataset, *sides, all_classes=bool(given.get("all_classes")))
    tested = (_frame(dataset, task.test), _labels(task, task.test)) if task.test else ()
    return Data(
        _frame(dataset, task.problem),
        _labels(task, task.problem),
        list(dataset.notes),
        task.problem.weights,
        *tested,
    )


def _plain(name: str, value: Any) -> Any:
    """One value may stand for a list of one, and a number for a column or a class."""
    if name in _LISTS:
        return [str(each) for each in ([value] if np.isscalar(value) else value)]
    return (
        str(value)
        if name in ("label", "target", "weights") or isinstance(value, os.PathLike)
        else to_data(value)
    )


def _frame(dataset: Dataset, problem: Problem) -> pd.DataFrame:
    encoder, start = dataset.encoder, 0
    columns: dict[str, Any] = {}
    for name, values in zip(encoder.columns, encoder.categories, strict=True):
        own = problem.X[:, start : (start := start + len(values or (None,)))]
        if values is None:
            columns[name] = own[:, 0]
        else:
            # A test set's value that training lacks is none of the categories, and not missing.
            other = "other"
            while other in values:
                other += "'"
            codes = np.select([np.isnan(own[:, 0]), own.any(axis=1)], [-1, own.argmax(axis=1)], len(values))
            names = [*values, *[other] * (len(values) in codes)]
            columns[name] = pd.Categorical.from_codes(codes, pd.Index(names))
    frame = pd.DataFrame(columns)
    frame.attrs[CONVENTIONS] = to_data(dataset.conventions)
    return frame


def _labels(task: Task, problem: Problem) -> "pd.Series[Any]":
    if not task.groups:
        return pd.Series(problem.y, name=task.dataset.label, copy=True)
    names = np.array(typed_classes(task.class_names))
    return pd.Series(names[task.target.codes(problem.y)], name=task.dataset.label)
