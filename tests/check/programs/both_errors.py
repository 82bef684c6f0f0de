import numpy as np


def experiment(X, y, X_test, y_test, T):
    splits = [(j, t, s) for j in range(X.shape[1]) for t in X[:, j] for s in (1, -1)]
    H, H_test = (np.array([np.where(Z[:, j] > t, s, -s) for j, t, s in splits]) for Z in (X, X_test))
    w, F, G, training, test = np.ones(len(y)) / len(y), 0, 0, [], []
    for _ in range(T):
        errors = (H != y) @ w
        best = errors.argmin()
        alpha = np.log(1 / errors[best] - 1) / 2
        w = w * np.exp(-alpha * y * H[best])
        w /= w.sum()
        F, G = F + alpha * H[best], G + alpha * H_test[best]
        training.append(np.mean(np.sign(F) != y))
        test.append(np.mean(np.sign(G) != y_test))
    return training, test
