from collections import namedtuple

import numpy as np

Split = namedtuple("Split", "column cut left right")


class Model:
    def __init__(self, features, labels):
        self.X, self.y = np.array(features), np.where(np.array(labels) == 1, 1, -1)
        self.w, self.members = np.ones(len(labels)), []

    def _split(self):
        best = -1
        for column, values in enumerate(self.X.T):
            for cut in values:
                left, right = (np.sum((self.w * self.y)[side]) for side in (values < cut, values >= cut))
                if abs(left) + abs(right) > best:
                    best = abs(left) + abs(right)
                    found = Split(column, cut, 1 if left > 0 else -1, 1 if right > 0 else -1)
        return found

    def run(self, iterations):
        while len(self.members) < iterations:
            split = self._split()
            wrong = np.where(self.X[:, split.column] < split.cut, split.left, split.right) != self.y
            odds = self.w[~wrong].sum() / self.w[wrong].sum()
            self.w[wrong] *= odds
            self.members.append([np.log(odds), split])

    def decision_function(self, X):
        return sum(a * np.where(X[:, s.column] < s.cut, s.left, s.right) for a, s in self.members)

    def predict(self, X):
        return (self.decision_function(X) > 0).astype(int)
