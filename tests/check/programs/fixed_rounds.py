import numpy as np


def f(a, b):
    u, out = np.ones(len(b)) / len(b), []
    for _ in range(20):
        e, j, t, s = min(
            (u @ (np.where(a[:, j] >= t, s, -s) != b), j, t, s)
            for j in range(a.shape[1])
            for t in a[:, j]
            for s in (1, -1)
        )
        out.append((j, t, s, np.log((1 - e) / e) / 2))
        u = u * np.exp(-out[-1][3] * b * np.where(a[:, j] >= t, s, -s))
        u /= u.sum()
    return out
