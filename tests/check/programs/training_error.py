import numpy as np


def adaboost(X, y, T=100):
    D, F, history = np.ones(len(y)) / len(y), 0, []
    H = np.array([s * np.where(x > t, 1, -1) for x in X.T for t in x for s in (1, -1)])
    for _ in range(T):
        errors = (H != y) @ D
        alpha = np.log(1 / errors.min() - 1) / 2
        F = F + alpha * H[errors.argmin()]
        D = np.exp(-y * F) / np.exp(-y * F).sum()
        history.append(100 * np.mean(np.sign(F) == y))
    return np.sign(F), history
