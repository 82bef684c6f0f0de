import matplotlib.pyplot as plt
import numpy as np
import no_such_library

table = np.loadtxt("/home/ann/uspsdata.txt")
B = int(input("How many rounds? "))
says, stumps = [], []


def fit_stump(labels, inputs, D):
    options = [(j, t, s) for j in range(inputs.shape[1]) for t in inputs[:, j] for s in (-1, 1)]
    return min(options, key=lambda each: D[h(inputs, each) != labels].sum())


def h(inputs, stump):
    return np.where(inputs[:, stump[0]] < stump[1], stump[2], -stump[2])


def learn(inputs, labels):
    figure, (left, middle, right) = plt.subplots(1, 3)
    D = np.ones(len(labels)) / len(labels)
    for b in range(B):
        stumps.append(fit_stump(labels, inputs, D))
        margin = labels * h(inputs, stumps[b])
        e = D[margin < 0].sum()
        if e == 0 or e >= 0.5:
            break
        says.append(np.log((1 - e) / e) / 2)
        D = D * np.exp(-says[b] * margin) / (2 * np.sqrt(e * (1 - e)))
        left.plot(D)
    plt.show()


def strong(inputs):
    return np.sign(sum(says[b] * h(inputs, stumps[b]) for b in range(B)))


learn(table[:, 1:], table[:, 0])
while True:
    print(strong(table[:, 1:]))
