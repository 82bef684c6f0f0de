import numpy as np


def train(X, w, y):
    best, least = None, np.inf
    for j in range(X.shape[1]):
        order = np.argsort(X[:, j])
        x = X[order, j]
        errors = w[y < 0].sum() + np.cumsum(w[order] * y[order])
        for i in range(len(y) - 1):
            if x[i] == x[i + 1]:
                continue
            for sign, error in ((1, errors[i]), (-1, w.sum() - errors[i])):
                if error < least:
                    least = error
                    best = (j, (x[i] + x[i + 1]) / 2, sign)
    return best


def classify(X, pars):
    j, theta, sign = pars
    return np.where(X[:, j] > theta, sign, -sign)


def adaboost(X, y, rounds):
    w = np.ones(len(y)) / len(y)
    alpha, all_pars = [], []
    for _ in range(rounds):
        pars = train(X, w, y)
        wrong = classify(X, pars) != y
        error = np.sum(w * wrong) / np.sum(w)
        a = np.log((1 - error) / error)
        w = w * np.exp(a * wrong)
        alpha.append(a)
        all_pars.append(pars)
    return np.array(alpha), all_pars


def agg_class(X, alpha, all_pars):
    f = np.zeros(len(X))
    for t in range(len(alpha)):
        f += alpha[t] * classify(X, all_pars[t])
    return np.sign(f)
