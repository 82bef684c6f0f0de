import math


def vote_of(stump, row):
    if row[stump["feature"]] <= stump["cut"]:
        return stump["low"]
    return -stump["low"]


def best_stump(rows, labels, weights):
    best = {"error": 2}
    for feature in range(len(rows[0])):
        for row in rows:
            for low in (-1, 1):
                stump = {"feature": feature, "cut": row[feature], "low": low, "error": 0}
                for i in range(len(rows)):
                    if vote_of(stump, rows[i]) != labels[i]:
                        stump["error"] += weights[i]
                if stump["error"] < best["error"]:
                    best = stump
    return best


def boost(rows, labels, T):
    weights = [1 / len(rows)] * len(rows)
    ensemble = []
    for _ in range(T):
        stump = best_stump(rows, labels, weights)
        error = max(stump["error"], 1e-12)
        alpha = math.log((1 - error) / error) / 2
        ensemble.append((stump, alpha))
        for i in range(len(rows)):
            if vote_of(stump, rows[i]) == labels[i]:
                weights[i] = weights[i] / (2 * (1 - error))
            else:
                weights[i] = weights[i] / (2 * error)
    return ensemble


def predict_one(ensemble, row):
    total = 0
    for stump, alpha in ensemble:
        total += alpha * vote_of(stump, row)
    return 1 if total > 0 else -1
