import numpy as np


class Threshold:
    def __init__(self, D, X, y):
        gains = {(j, t): D @ (y * np.where(X[:, j] > t, 1, -1)) for j in range(X.shape[1]) for t in X[:, j]}
        self.j, self.t = max(gains, key=lambda key: abs(gains[key]))

    def __call__(self, X):
        return np.where(X[:, self.j] > self.t, 1, -1)


class Ensemble:
    """A stump that is worse than chance gets a negative weight."""

    def __init__(self, WL, T):
        self.WL, self.T, self.h, self.w = WL, T, [None] * T, np.zeros(T)

    def train(self, X, y):
        D = np.ones(len(y)) / len(y)
        for t in range(self.T):
            self.h[t] = self.WL(D, X, y)
            self.w[t] = 0.5 * np.log(1 / D[self.h[t](X) != y].sum() - 1)
            D = D * np.exp(-self.w[t] * y * self.h[t](X))
            D /= D.sum()
        return D

    def predict(self, X, max_t):
        return np.sign(sum(self.w[t] * self.h[t](X) for t in range(max_t)))
