import numpy as np


def weak(X, y, w):
    rules = [
        lambda Z, j=j, t=t, s=s: s * (2 * (Z[:, j] > t) - 1)
        for j in range(X.shape[1])
        for t in X[:, j]
        for s in (1, -1)
    ]
    return max(rules, key=lambda rule: w @ (y * rule(X)))


def make_classifier(X, y, k=10):
    f, found = np.zeros(len(y)), []
    for _ in range(k):
        w = np.exp(-y * f) / np.exp(-y * f).sum()
        rule = weak(X, y, w)
        found.append((np.arctanh(w @ (y * rule(X))), rule))
        f += found[-1][0] * rule(X)
    return lambda Z: np.sign(sum(a * rule(Z) for a, rule in found))
