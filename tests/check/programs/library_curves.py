import numpy as np
from sklearn.tree import DecisionTreeClassifier


def boosting_errors(Y_train, X_train, Y_test, X_test, M, clf):
    w, f, g, curves = np.ones(len(Y_train)), 0, 0, ([], [])
    for _ in range(M):
        clf.fit(X_train, Y_train, sample_weight=w)
        h = clf.predict(X_train)
        error = w[h != Y_train].sum() / w.sum()
        alpha = np.log((1 - error) / error) / 2
        w = w * np.exp(-alpha * h * Y_train)
        f, g = f + alpha * h, g + alpha * clf.predict(X_test)
        curves[0].append(np.mean(np.sign(f) != Y_train))
        curves[1].append(np.mean(np.sign(g) != Y_test))
    return curves


stump = DecisionTreeClassifier(max_depth=1, criterion="entropy")
