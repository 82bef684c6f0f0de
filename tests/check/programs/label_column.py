import numpy as np
import pandas as pd


def adaboost(df: pd.DataFrame, target, T):
    X, y = df.drop(columns=target).values, df[target].values
    H = np.array([np.where(x > t, s, -s) for x in X.T for t in x for s in (1, -1)])
    w, says = np.ones(len(y)) / len(y), []
    for _ in range(T):
        errors = (H != y) @ w
        says.append(np.log(1 / errors.min() - 1) / 2)
        w = w * np.exp(-says[-1] * y * H[errors.argmin()])
        w /= w.sum()
    return says
