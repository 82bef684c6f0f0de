import numpy as np
import pandas as pd


def find_split(df, y, weights):
    rows = []
    for name in df.columns:
        values = df[name].to_numpy()
        for cut in np.unique(values):
            error = weights[np.where(values > cut, 1, -1) != y.to_numpy()].sum()
            rows += [(error, name, cut, 1), (1 - error, name, cut, -1)]
    return min(rows)


def fit_adaboost(df, y, n_iter=25):
    weights, rows = np.full(len(df), 1 / len(df)), []
    for _ in range(n_iter):
        error, name, cut, side = find_split(df, y, weights)
        alpha = 0.5 * np.log((1 - error) / (error + 1e-4))
        weights = weights * np.exp(-alpha * y.to_numpy() * np.where(df[name] > cut, side, -side))
        weights /= weights.sum()
        rows.append({"name": name, "cut": cut, "side": side, "alpha": alpha})
    return pd.DataFrame(rows)


def predict(model, df):
    return np.sign(sum(r.alpha * np.where(df[r.name] > r.cut, r.side, -r.side) for r in model.itertuples()))
