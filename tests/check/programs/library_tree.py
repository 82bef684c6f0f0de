import numpy as np
from sklearn.tree import DecisionTreeClassifier


class Boosted:
    def __init__(self):
        self.M = 200
        self.trees, self.says = [], []

    def fit(self, X, y):
        w = np.ones(len(y)) / len(y)
        for _ in range(self.M):
            tree = DecisionTreeClassifier(max_depth=1).fit(X, y, sample_weight=w)
            miss = tree.predict(X) != y
            error = np.average(miss, weights=w)
            self.says.append(np.log((1 - error) / error))
            self.trees.append(tree)
            w = w * np.exp(self.says[-1] * miss)

    def predict(self, X):
        return np.sign(np.dot(self.says, [tree.predict(X) for tree in self.trees]))
