from numpy import *


def sideOf(dataMat, dim, cut, kind):
    out = ones((shape(dataMat)[0], 1))
    out[dataMat[:, dim] <= cut if kind == "lt" else dataMat[:, dim] > cut] = -1.0
    return out


def makeStump(dataArr, classLabels, D):
    data, labels, least = mat(dataArr), mat(classLabels).T, Inf
    for dim in range(shape(data)[1]):
        for cut in data[:, dim].A1:
            for kind in ("lt", "gt"):
                guess = sideOf(data, dim, cut, kind)
                error = D.T * mat(guess != labels)
                if error < least:
                    least, best, kept = error, {"dim": dim, "cut": cut, "kind": kind}, guess
    return best, least, kept


def adaTrain(dataArr, classLabels, numIt=40):
    m, found = shape(dataArr)[0], []
    D = mat(ones((m, 1)) / m)
    for _ in range(numIt):
        best, error, guess = makeStump(dataArr, classLabels, D)
        best["alpha"] = float(0.5 * log((1 - error) / (error + 1e-16)))
        found.append(best)
        D = multiply(D, exp(multiply(-best["alpha"] * mat(classLabels).T, guess)))
        D = D / D.sum()
    return found


def adaClassify(datToClass, classifierArr):
    total = 0
    for each in classifierArr:
        total = total + each["alpha"] * sideOf(mat(datToClass), each["dim"], each["cut"], each["kind"])
    return sign(total)
