"""A model from a file, for scripts."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from core.api.frames import category_text
from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Floats
from core.base.remedies import without_remedies
from core.data.cells import MISSING, clean
from core.data.table import Column, ColumnBuilder, Table, default_name
from core.prediction.matching import column_places, matched
from core.prediction.predictor import Predictor, settled
from core.saving.model_file import read_model, write_model


class SavedModel:
    """It matches a DataFrame's columns by name, and an array's by position.

    Attributes
    ----------
    classes_ : the labels, or None where it predicts a number. Of two, the last is +1.
    columns_ : the names of the columns that it needs.
    settings_ : how it was fitted.
    notes_ : on the unseen categories and missing values in the last X.
    """

    def __init__(self, predictor: Predictor) -> None:
        self._predictor, classes = predictor, predictor.classes
        are_numbers = not any(isinstance(each, str) for each in classes)
        self.classes_ = np.array(classes, None if are_numbers else object) if classes else None
        self.columns_, self.settings_ = list(predictor.model.encoder.columns), dict(predictor.settings)
        self.notes_: list[str] = []

    def __repr__(self) -> str:
        return f"<{self._predictor}>"

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score of each row; with more than two classes, a score for each."""
        try:
            table = self._table(X)
            rows = matched(self._predictor, table)
        except InputError as error:
            raise InputError(without_remedies(str(error))) from None
        self.notes_, model, done = rows.notes, self._predictor.model, 0
        for note in rows.unseen:
            warnings.warn(note, stacklevel=2)
        self._predictor.prepare(table.rows)
        scores = model.target.zero_scores(table.rows)
        for block in rows.blocks():
            own = model.scores(block)
            scores[done : done + len(block)] = own if self.classes_ is None else settled(own)
            done += len(block)
        return scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        scores = self.decision_function(X)
        return scores if self.classes_ is None else self.classes_[self._predictor.codes(scores)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A column for each of `classes_`."""
        if self.classes_ is None:
            raise InputError(f"This model predicts a number, {self._predictor.label}, so use predict.")
        return self._predictor.model.loss.probabilities(self.decision_function(X))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_model(Path(path), self._predictor)

    def _table(self, X: Any) -> Table:
        """The model's own columns alone, so that the others may hold anything."""
        predictor = self._predictor
        named = isinstance(X, pd.DataFrame) and any(isinstance(name, str) for name in X.columns)
        if not isinstance(X, pd.DataFrame):
            cells = np.asarray(X, object if predictor.model.encoder.indicators else None)
            if cells.ndim != 2:
                validate.matrix(X)
            X = pd.DataFrame(cells, copy=False)
        names = [str(name) if named else default_name(at) for at, name in enumerate(X.columns)]
        places = column_places(predictor, names, "X", named=named)
        columns = []
        for name, known, place in zip(self.columns_, predictor.model.encoder.categories, places, strict=True):
            if names.count(name) > 1:
                raise InputError(f"X has several columns named {name}.")
            column = _column(name, X.iloc[:, place], known)
            columns.append(column if column.words else replace(column, unit=self._unit(name)))
        return Table("X", "frame", tuple(columns), named=predictor.conventions.named, sparse=True)

    def _unit(self, name: str) -> str:
        """A plain number is in the unit that training had."""
        return self._predictor.conventions.units.get(name, "")


def _column(name: str, series: Any, known: tuple[str, ...] | None) -> Column:
    if known is None and series.dtype.kind in "fiub":
        return Column(name, series.to_numpy(np.float64, na_value=np.nan))
    codes, distinct = series.factorize()
    if known is None:
        builder = ColumnBuilder(np.empty(len(codes)))
        builder.add_coded(0, [float(v) if isinstance(v, bool) else v for v in distinct.tolist()], codes)
        return builder.column(name, len(codes))
    texts, seen = tuple(map(category_text, distinct.tolist())), set(known)
    column = Column(name, np.full(len(codes), np.nan), texts, codes)
    return column.respelled([None if text not in seen and clean(text) in MISSING else text for text in texts])


def load_model(path: str | os.PathLike[str]) -> SavedModel:
    """Read what `save`, the window or the command line wrote. It runs no code from the file."""
    return SavedModel(read_model(Path(path)))
