"""Some rows to stand for all."""

import numpy as np

from core.base.numeric import Ints, random_stream


def some_of(rows: Ints, most: int, random: np.random.RandomState | None = None) -> Ints:
    """In their order, and the same each time. Every second row would be one class, where labels alternate."""
    if len(rows) <= most:
        return rows
    return np.sort((random or random_stream(0)).choice(rows, most, replace=False))
