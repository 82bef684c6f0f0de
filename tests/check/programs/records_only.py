import numpy as np

ROUNDS = 30


class Rule:
    pass


class Booster:
    def train(self, X, y):
        n_samples, n_features = X.shape
        w = np.full(n_samples, 1 / n_samples)
        self.rules = []
        for _ in range(ROUNDS):
            rule = Rule()
            least = 1
            for j in range(n_features):
                for value in set(X[:, j]):
                    for p in (1, -1):
                        h = np.ones(n_samples)
                        h[p * X[:, j] < p * value] = -1
                        error = sum(w[h != y])
                        if error < least:
                            least, labels = error, h
                            rule.index, rule.value, rule.p = j, value, p
            rule.alpha = 0.5 * np.log((1 - least + 1e-6) / (least + 1e-6))
            w *= np.exp(-rule.alpha * y * labels)
            w /= np.sum(w)
            self.rules.append(rule)

    def predict(self, X):
        f = np.zeros((len(X), 1))
        for rule in self.rules:
            h = np.ones((len(X), 1))
            h[rule.p * X[:, rule.index] < rule.p * rule.value] = -1
            f += rule.alpha * h
        return np.sign(f).flatten()
