import numpy as np


def apply_rule(data, feature, threshold, upper):
    return ((data[:, feature] > threshold) == upper).astype(int)


def weak_learner(p, data, target):
    found = []
    for feature in range(data.shape[1]):
        for threshold in data[:, feature]:
            for upper in (True, False):
                loss = p @ np.abs(apply_rule(data, feature, threshold, upper) - target)
                found.append((loss, feature, threshold, upper))
    return min(found)


def run_boosting(data, target, n_rounds):
    w = np.ones(len(target))
    rules, alphas = [], []
    for _ in range(n_rounds):
        loss, feature, threshold, upper = weak_learner(w / w.sum(), data, target)
        beta = loss / (1 - loss)
        w = w * beta ** (1 - np.abs(apply_rule(data, feature, threshold, upper) - target))
        rules.append((feature, threshold, upper))
        alphas.append(np.log(1 / beta))
    return rules, alphas


def final_hypothesis(rules, alphas, data):
    total = sum(alpha * apply_rule(data, *rule) for rule, alpha in zip(rules, alphas))
    return (total >= 0.5 * sum(alphas)).astype(int)
