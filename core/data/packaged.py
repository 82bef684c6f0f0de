"""The real data sets in assets/data: gzipped CSV with a header, the label last, gaps empty."""

import csv
import gzip
from dataclasses import dataclass

import numpy as np

from core.base.assets import ASSETS
from core.base.numeric import Ints
from core.data.dataset import Dataset, Rows, numbers_to_predict, sort_values
from core.data.source import ToySettings
from core.model.encoder import Encoder


@dataclass(frozen=True)
class Packaged:
    categorical: bool = False
    predicts_number: bool = False
    image_shape: tuple[int, int] | None = None

    def __call__(self, name: str, _: ToySettings) -> Dataset:
        # Not the general reader: pandas takes longer to import than the window takes to open.
        with gzip.open(ASSETS / "data" / f"{name}.csv.gz", "rt", encoding="utf-8", newline="") as file:
            (*features, label), *lines = csv.reader(file)
        *columns, labels = zip(*lines, strict=True)
        if self.categorical:
            values, cells = zip(*map(_encode, columns), strict=True)
            encoder = Encoder(tuple(features), values)
            X = np.ascontiguousarray(encoder.encode(cells))
        else:
            encoder, X = Encoder.of_numbers(features), np.array([line[:-1] for line in lines], np.float64)
        if self.predicts_number:
            return Dataset(
                name, numbers_to_predict(X, np.array(labels, float)), (), encoder, label, target=label
            )
        classes, codes = _encode(labels)
        return Dataset(name, Rows(X, codes), classes, encoder, label, image_shape=self.image_shape)


def _encode(cells: tuple[str, ...]) -> tuple[tuple[str, ...], Ints]:
    values = sort_values(cell for cell in cells if cell)
    code = {value: place for place, value in enumerate(values)}
    return values, np.array([code.get(cell, -1) for cell in cells])
