import numpy as np


class DecisionStump:
    def fit(self, X, y, sample_weight):
        lowest = float("inf")
        for column in range(X.shape[1]):
            for cut in np.unique(X[:, column]):
                guess = np.where(X[:, column] >= cut, 1, -1)
                error = sample_weight[guess != y].sum()
                polarity = 1
                if error > 0.5:
                    error = 1 - error
                    polarity = -1
                if error < lowest:
                    lowest = error
                    self.column, self.cut, self.polarity = column, cut, polarity
        return self

    def predict(self, X):
        return self.polarity * np.where(X[:, self.column] >= self.cut, 1, -1)


class AdaBoost:
    def __init__(self, n_estimators=50, learning_rate=1.0):
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate

    def fit(self, X, y):
        self.stumps, self.alphas = [], []
        weights = np.full(len(y), 1 / len(y))
        for _ in range(self.n_estimators):
            stump = DecisionStump().fit(X, y, weights)
            guess = stump.predict(X)
            error = weights[guess != y].sum()
            alpha = self.learning_rate * 0.5 * np.log((1 - error) / (error + 1e-10))
            weights *= np.exp(-alpha * y * guess)
            weights /= weights.sum()
            self.stumps.append(stump)
            self.alphas.append(alpha)

    def predict(self, X):
        total = np.zeros(X.shape[0])
        for alpha, stump in zip(self.alphas, self.stumps):
            total += alpha * stump.predict(X)
        return np.sign(total)

    def score(self, X, y):
        return np.mean(self.predict(X) == y)
