"""A user's weak learner, as a file and as a pair of functions. Pickles name this module."""

import numpy as np


def train(X, w, y):
    X = np.nan_to_num(X)
    middle = np.median(X, axis=0)
    edges = (w * y) @ np.where(middle < X, 1, -1)
    best = int(np.abs(edges).argmax())
    return best, float(middle[best]), 1 if edges[best] > 0 else -1


def classify(X, pars):
    feature, threshold, sign = pars
    return np.where(np.nan_to_num(X[:, feature]) > threshold, sign, -sign)
