"""A file to start from. It is ASCII, so that no console's encoding can spoil it."""

from pathlib import Path

from core.base.errors import InputError
from core.base.files import write_bytes

TEMPLATE = '''\
"""AdaBoost with decision stumps. Test it with:  boostgui check THIS_FILE.py

X is a NumPy array with an example in each row, y holds the labels, -1 and +1,
and w holds a weight for each example. Write train and classify first.
"""

import numpy as np


def train(X, w, y):
    """Return the stump with the least weighted error, in any form that classify understands.

    A stump is a feature, a threshold and a sign.
    """
    raise NotImplementedError("train is not written yet")


def classify(X, pars):
    """Return the stump's label, -1 or +1, for each example."""
    raise NotImplementedError("classify is not written yet")


def adaboost(X, y, rounds):
    """Return alpha, all_pars: each round's weight in the vote, and each round's stump."""
    raise NotImplementedError("adaboost is not written yet")


def agg_class(X, alpha, all_pars):
    """Return the label, -1 or +1, that the weighted vote of the stumps gives each example."""
    raise NotImplementedError("agg_class is not written yet")


if __name__ == "__main__":
    # Your own experiments go here. The check does not run them.
    X = np.array([[0, -1], [1, 0], [-1, 0], [0, 1]], dtype=float)
    y = np.array([-1, 1, 1, -1])
    print(classify(X, train(X, np.full(4, 0.25), y)))
'''


def write_template(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path.name} exists already. Choose a new name for the template.")
    write_bytes(path, TEMPLATE.encode("ascii"))
