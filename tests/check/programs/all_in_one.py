import numpy as np


def adaboost(X_train, y_train, X_test, M):
    n, d = X_train.shape
    w = np.ones(n) / n
    scores = np.zeros(len(X_test))
    for _ in range(M):
        least = np.inf
        for j in range(d):
            values = np.unique(X_train[:, j])
            for t in (values[1:] + values[:-1]) / 2:
                for s in (-1, 1):
                    h = np.where(X_train[:, j] > t, s, -s)
                    e = w @ (h != y_train)
                    if e < least:
                        least, chosen = e, h
                        on_test = np.where(X_test[:, j] > t, s, -s)
        alpha = 0.5 * np.log((1 - least) / least)
        scores += alpha * on_test
        w = w * np.exp(-alpha * y_train * chosen)
        w = w / w.sum()
    return np.sign(scores)
