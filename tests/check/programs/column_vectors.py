import numpy as np


def stump_output(X, k, a, d):
    return d * (2.0 * (X[[k], :].T <= a) - 1)


def decision_stump(X, y, w):
    tries = [(k, a, d) for k in range(X.shape[0]) for a in X[k] for d in (1, -1)]
    return tries[np.argmin([(w.T @ (stump_output(X, *each) != y))[0, 0] for each in tries])]


def ada(X, y, maxIter):
    w = np.ones((X.shape[1], 1)) / X.shape[1]
    k, a, d, alpha = np.zeros(maxIter, int), np.zeros(maxIter), np.zeros(maxIter), np.zeros((maxIter, 1))
    for i in range(maxIter):
        k[i], a[i], d[i] = decision_stump(X, y, w)
        wrong = stump_output(X, k[i], a[i], d[i]) != y
        e = w[wrong].sum()
        alpha[i] = np.log((1 - e) / e)
        w = w * np.exp(alpha[i] * wrong)
        w /= w.sum()
    return k, a, d, alpha


def ensemble_output(X, k, a, d, alpha):
    return np.sign(sum(alpha[i] * stump_output(X, k[i], a[i], d[i]) for i in range(len(k))))
