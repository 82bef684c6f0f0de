"""Seeded awkward tables, and comparing trees."""

import numpy as np

FIELDS = ("feature", "threshold", "children", "value", "rows", "gain")


def table(random, rows, features):
    """Perhaps with repeated values, a value that most rows share, and missing ones."""
    X = random.randn(rows, features)
    if random.rand() < 0.6:
        X = np.round(X * random.choice([1, 3, 30]))
    if random.rand() < 0.3:
        X[random.rand(rows, features) < 0.6] = 0
    if random.rand() < 0.5:
        X[random.rand(rows, features) < random.choice([0.1, 0.6])] = np.nan
    return X


def assert_same_tree(one, other):
    for field in FIELDS:
        np.testing.assert_array_equal(getattr(one, field), getattr(other, field), err_msg=field)
