"""Right and wrong students. They run in this process, for speed; test_process.py has those that cannot."""

import numpy as np
import pytest

from core.check.trials import boosting_runs, stump_runs
from tests.check.here import judged_here
from tests.check.student import RIGHT as PLAIN


@pytest.fixture
def judged(student, monkeypatch):
    def judge(*changes, encoding="utf-8"):
        """A half of the file that is not changed gets only a few cases, to save time."""
        path = student(*changes, encoding=encoding)
        stump, loop = (each.encode() in path.read_bytes() for each in PLAIN.split("def adaboost"))
        appended = any(isinstance(each, str) for each in changes)
        with monkeypatch.context() as patch:
            if stump and not appended:
                patch.setattr("core.check.judge_stump.stump_runs", lambda: stump_runs()[:12])
            if loop and not stump:
                patch.setattr("core.check.judge_boosting.boosting_runs", lambda: boosting_runs()[:3])
            return judged_here(path)

    return judge


def flat(verdict):
    return " ".join(verdict.text().split())


MIDPOINTS = "(values[:-1] + values[1:]) / 2"
ALPHA, UPDATE, NORMALISE = "0.5 * np.log((1 - eps) / eps)", "np.exp(-a * y * h)", "w = w / w.sum()"
FULL_ALPHA = (ALPHA, "np.log((1 - eps) / eps)")
MISTAKES_ONLY = (UPDATE, "np.exp(a * (h != y))")
HASTIE = [FULL_ALPHA, MISTAKES_ONLY, (NORMALISE, ""), ("w @ (h != y)", "w @ (h != y) / w.sum()")]
COLUMNS = [("X.shape[1]", "X.shape[0]"), ("X[:, j]", "X[j]")]
RETURN, ZIP = "return np.array(alpha), all_pars", "zip(alpha, all_pars)"
AS_ARRAY = [
    ("return j, theta, sign", "return np.array([j, theta, sign])"),
    ("return pars", "return int(pars[0]), *pars[1:]"),
]
AS_DICT = [
    ("return j, theta, sign", "return dict(j=j, t=theta, s=sign)"),
    ("return pars", "return pars['j'], pars['t'], pars['s']"),
]
ERROR = "error = w @ (np.where(above(X[:, j], theta), sign, -sign) != y)"
IMPURITY = """
def side(w, y):
    p = np.array([w[y > 0].sum(), w[y < 0].sum()]) + 1e-300
    return {}
"""
BY_IMPURITY = (
    ERROR,
    "m = X[:, j] > theta; error = side(w[m], y[m]) + side(w[~m], y[~m])"
    " + 1e-9 * (w @ (np.where(m, sign, -sign) != y))",
)
CUMULATIVE = """
def train(X, w, y):
    best, least = None, np.inf
    for j in range(X.shape[1]):
        order = np.argsort(X[:, j], kind="stable")
        x, errors = X[order, j], w[y < 0].sum() + np.cumsum((w * y)[order])
        for i in range(len(y) - 1):
            for sign, error in ((1, errors[i]), (-1, w.sum() - errors[i])):
                if error < least and {}:
                    best, least = (j, (x[i] + x[i + 1]) / 2, sign), error
    return best
"""

RIGHT = {
    "plain": [],
    "last tie": [("error < least", "error <= least")],
    "random tie": [
        ("if error < least", "error += np.random.rand() * 1e-12\n                if error < least")
    ],
    "features backwards": [("range(X.shape[1])", "reversed(range(X.shape[1]))"), ("(1, -1):", "(-1, 1):")],
    "> at a value": [(MIDPOINTS, "values")],
    "≥ at a value": [(MIDPOINTS, "values"), ("x > theta", "x >= theta")],
    "< just under a value": [(MIDPOINTS, "values[1:] - 1e-6"), ("x > theta", "x < theta")],
    "cumulative sums": [CUMULATIVE.format("x[i] < x[i + 1]")],
    "pars as a dict": AS_DICT,
    "pars as a function": [
        ("return j, theta, sign", "return lambda: (j, theta, sign)"),
        ("return pars", "return pars()"),
    ],
    "all_pars as rows": [*AS_ARRAY, (RETURN, "return alpha, np.array(all_pars)")],
    "all_pars as columns": [
        *AS_ARRAY,
        (RETURN, "return np.array(alpha)[:, None], np.array(all_pars).T"),
        (ZIP, "zip(alpha[:, 0], all_pars.T)"),
    ],
    "all_pars by round": [
        (RETURN, "return alpha, dict(enumerate(all_pars))"),
        (ZIP, "zip(alpha, all_pars.values())"),
    ],
    "all_pars by field": [
        *AS_DICT,
        (RETURN, "return alpha, {key: [p[key] for p in all_pars] for key in 'jts'}"),
        (ZIP, "zip(alpha, [dict(zip('jts', p)) for p in zip(*all_pars.values())])"),
    ],
    "all_pars opaque": [(RETURN, "return alpha, lambda: all_pars"), (ZIP, "zip(alpha, all_pars())")],
    "labels as a column": [("return np.where(f > 0, 1, -1)", "return np.where(f >= 0, 1., -1.)[:, None]")],
    "guarded logarithm": [(ALPHA, "0.5 * np.log((1 - eps + 1e-10) / (eps + 1e-10))")],
    "spoils its arguments": [
        ("    return np.array(alpha)", "    X[:] = 0; y[:] = 0\n    return np.array(alpha)")
    ],
    "large guard": [(ALPHA, "0.5 * np.log((1 - eps) / (eps + 1e-4))")],
    "hints that name what comes later": [("def classify(X, pars)", "def classify(X, pars: Later)")],
    "progress bars and sums for a plot": [
        ("import numpy", "from tqdm.notebook import tqdm\nimport matplotlib.pyplot as plt\nimport numpy"),
        ("range(rounds)", "tqdm(range(rounds), desc='rounds')"),
        (RETURN, "low, high = plt.xlim(); plt.text(np.ones(2) * (high - low), f'{low:.1f}'); " + RETURN),
    ],
    "stumps before α": [(RETURN, "return all_pars, alpha")],
    "Hastie": HASTIE,
    "Freund's β": [FULL_ALPHA, (UPDATE, "np.where(h == y, eps / (1 - eps), 1)")],
    "columns": COLUMNS,
    "columns, Hastie": COLUMNS + HASTIE,
}


@pytest.mark.parametrize("name", RIGHT)
def test_right_code_passes_and_its_conventions_are_named(judged, name):
    verdict = judged(*RIGHT[name])
    assert verdict.verdict == "right", verdict.text()
    assert len(verdict.of_kind("passed")) == 3
    assert f"examples in {'columns' if 'columns' in name.split(',') else 'rows'}" in flat(verdict)
    hastie = "Hastie" in name or "β" in name
    assert f"in {'Hastie' if hastie else 'Schapire'}'s notation" in flat(verdict)


STOPPING = ("        a = 0.5", "        if eps == 0:\n            return [1.0], [pars]\n        a = 0.5")
CONSTANT = (MIDPOINTS, f"[-np.inf, *{MIDPOINTS}]")


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ([STOPPING, "# on all the cases"], "constant stump"),
        ([CONSTANT], "α = ∞"),
        ([CONSTANT, ("eps = w @ (h != y)", "eps = float(w @ (h != y))")], "ZeroDivisionError"),
        (
            [CONSTANT, ("        a = 0.5", "        if eps == 0: break\n        a = 0.5")],
            "drops the perfect stump",
        ),
        ([CONSTANT, STOPPING, ("np.where(f > 0, 1, -1)", "np.sign(f)")], "A tied vote gives 0"),
        (
            [
                CONSTANT,
                STOPPING,
                (
                    "return np.where(above(X[:, j], theta), sign, -sign)",
                    "return sign * np.sign(X[:, j] - theta)",
                ),
            ],
            "0 exactly on the threshold",
        ),
    ],
)
def test_what_the_textbook_leaves_open_earns_a_note(judged, changes, note):
    verdict = judged(*changes)
    assert verdict.passed
    (found,) = verdict.of_kind("note")
    assert note in found.title


VOTE = "sum(a * classify(X, pars) for a, pars in zip(alpha, all_pars))"
LABELS = "return np.where(above(X[:, j], theta), sign, -sign)"
WRONG = [
    ("train", "weights ignored", [("error = w @ (", "error = np.mean(")]),
    ("train", "weights ignored", [("error = w @ (", "error = np.mean("), *COLUMNS]),
    ("train", "one sign only", [("(1, -1):", "(1,):")]),
    ("train", "one sign only", [("(1, -1):", "(-1,):"), (MIDPOINTS, "values")]),
    ("train", "feature skipped. The last", [("range(X.shape[1])", "range(X.shape[1] - 1)")]),
    ("train", "feature skipped. The first", [("range(X.shape[1])", "range(1, X.shape[1])")]),
    ("train", "Only the first feature", [("    return best", "        return best")]),
    ("train", "Only the first two", [("range(X.shape[1])", "range(2)")]),
    ("train", "split between equal values", [CUMULATIVE.format("True")]),
    ("train", "Gini impurity in place", [BY_IMPURITY, IMPURITY.format("p.prod() / p.sum()")]),
    ("train", "entropy in place", [BY_IMPURITY, IMPURITY.format("-p @ np.log(p / p.sum())")]),
    ("train", "sign is reversed", [(LABELS, LABELS.replace("return ", "return -"))]),
    (
        "train",
        "two largest",
        [
            (MIDPOINTS, "values[:-2] if len(values) > 2 else values[:0]"),
            ("None, np.inf", "(0, -np.inf, int(np.sign(w @ y + 1e-12))), np.inf"),
        ],
    ),
    ("train", "or rounded", [("np.unique(X[:, j])", "np.unique(X[:, j].round(3))")]),
    ("train", "features skipped", [("range(X.shape[1])", "range(min(X.shape[1], 256))")]),
    ("train", "rows or thresholds skipped", [("np.unique(X[:, j])", "np.unique(X[:100, j])")]),
    ("adaboost", "clipped at 0.001", [("eps = w @ (h != y)", "eps = max(w @ (h != y), 0.001)")]),
    ("adaboost", "weights are clipped", [(NORMALISE, "w = np.maximum(w, 1e-4); " + NORMALISE)]),
    ("adaboost", "weights are rounded", [(NORMALISE, "w = (w / w.sum()).round(3)")]),
    ("adaboost", "half of the weight", [("np.ones(len(y)) / len(y)", "0.5 / (y == y[:, None]).sum(axis=1)")]),
    ("train", "feature skipped. The last", [("range(X.shape[1])", "range(X.shape[1] - 1 or 1)")]),
    ("adaboost", "α is rounded", [(ALPHA, f"round({ALPHA}, 2)")]),
    ("adaboost", "stops too soon", [("        a = 0.5", "        if eps > 0.45: break\n        a = 0.5")]),
    ("train", "on a grid", [(MIDPOINTS, "np.linspace(values[0], values[-1], 20)")]),
    (
        "train",
        "same value in every example",
        [("        for theta", "        thresholds(np.unique(X[:, j])).min()\n        for theta")],
    ),
    ("classify", "written as 0", [(LABELS, LABELS + " > 0")]),
    ("classify", "sgn(0) = 0", [(MIDPOINTS, "values"), (LABELS, "return sign * np.sign(X[:, j] - theta)")]),
    ("classify", "distance or a score", [(LABELS, "return sign * (X[:, j] - theta)")]),
    ("classify", "rescales X", [(LABELS, "return np.where(X[:, j] > X[:, j].mean(), sign, -sign)")]),
    ("adaboost", "notations mixed. α has Schapire's", [MISTAKES_ONLY]),
    ("adaboost", "notations mixed. α is Hastie's", [FULL_ALPHA]),
    ("adaboost", "not normalised", [(NORMALISE, "")]),
    ("adaboost", "not normalised", HASTIE[:3]),
    ("adaboost", "weights never change", [(UPDATE, "1")]),
    ("adaboost", "weights ignored in ε", [("w @ (h != y)", "np.mean(h != y)")]),
    (
        "adaboost",
        "weights ignored. The stump",
        [("pars = train(X, w, y)", "pars = train(X, np.ones(len(y)), y)")],
    ),
    ("adaboost", "wrong way", [(UPDATE, "np.exp(a * y * h)")]),
    ("adaboost", "replace the old", [("w = w * np.exp", "w = np.exp")]),
    ("adaboost", "upside down", [("(1 - eps) / eps", "eps / (1 - eps)")]),
    ("adaboost", "base 2 or 10", [("np.log(", "np.log10(")]),
    ("adaboost", "too seldom", [("range(rounds)", "range(1, rounds)")]),
    (
        "adaboost",
        "no reason to stop",
        [
            (
                "    return np.array(alpha)",
                "        if (agg_class(X, alpha, all_pars) == y).all(): break\n    return np.array(alpha)",
            )
        ],
    ),
    (
        "adaboost",
        "the same list or dict",
        ["kept = []\ndef pack(*pars):\n    kept[:] = pars\n    return kept"],
    ),
    ("agg_class", "unweighted vote", [("a * classify", "classify")]),
    ("agg_class", "unweighted vote", [("a * classify", "classify"), *COLUMNS, *HASTIE]),
    ("agg_class", "the score itself", [("np.where(f > 0, 1, -1)", "f")]),
    ("agg_class", "written as 0", [("np.where(f > 0, 1, -1)", "f > 0")]),
    ("agg_class", "last stump is left out", [(ZIP, "zip(alpha[:-1], all_pars)")]),
    ("agg_class", "only the last", [(VOTE, "classify(X, all_pars[-1])")]),
    (
        "agg_class",
        "first stump is left out",
        [(VOTE, "np.zeros(len(X)) + " + VOTE.replace(ZIP, "zip(alpha[1:], all_pars[1:])"))],
    ),
]


@pytest.mark.parametrize(("part", "cause", "changes"), WRONG, ids=[each[1] for each in WRONG])
def test_a_mistake_is_found_with_its_cause(judged, part, cause, changes):
    verdict = judged(*changes)
    (failure,) = verdict.of_kind("failed")
    assert (failure.part, cause in failure.cause) == (part, True), verdict.text()


def test_the_smallest_case_is_shown_and_its_script_repeats_it(judged, student, capsys):
    change = ("error = w @ (", "error = np.mean(")
    (failure,) = judged(change).of_kind("failed")
    names = {}
    exec(student(change).read_text() + failure.script, names)
    X, w, y = names["X"], names["w"], names["y"]
    assert X.shape == (3, 1)
    assert dict(failure.values)["yours"] == f"ε = {w @ (names['classify'](X, names['pars']) != y):.6g}"
    least = min(w @ (np.where(X[:, 0] > t, s, -s) != y) for t in np.unique(X)[:-1] for s in (1, -1))
    assert dict(failure.values)["expected"].startswith(f"ε = {least:.6g},")


def test_the_first_wrong_round_is_named_with_both_values(judged):
    (failure,) = judged((ALPHA, f"{ALPHA} + (t == 3)")).of_kind("failed")
    assert (failure.round, "in round 4" in failure.cause) == (4, True)
    yours, expected = (float(value.split()[2]) for _, value in failure.values)
    assert yours == pytest.approx(expected + 1, abs=1e-4)


def test_a_classifier_that_is_no_stump_fails(judged):
    nearest = """
def train(X, w, y): return X, y
def classify(X, pars): return pars[1][((X[:, None] - pars[0]) ** 2).sum(axis=2).argmin(axis=1)]
"""
    assert "no single threshold" in judged(nearest).of_kind("failed")[0].title


@pytest.mark.parametrize(
    ("change", "verdict", "words"),
    [
        (("def classify", "def clasify"), "wrong", "name 'classify' is not defined"),
        (("    return best", "    return best +"), "unchecked", "line 24: SyntaxError"),
        (("return pars", "return pars[5]"), "wrong", "line 14: IndexError"),
        ((LABELS, "pass"), "wrong", "returned None"),
        ((RETURN, "return alpha, all_pars[1:]"), "wrong", "7 values of α but 6 stumps"),
        (("    return best", "    raise SystemExit"), "wrong", "SystemExit"),
        (("    return best", "    open('absent.csv')"), "unchecked", "FileNotFoundError"),
        ((RETURN, "import seaborn; range(seaborn.bins)"), "partial", "cannot run here"),
        (
            ("        h = classify", "        t % (rounds // 10)\n        h = classify"),
            "wrong",
            "ZeroDivision",
        ),
    ],
)
def test_code_that_cannot_run_is_a_finding(judged, change, verdict, words):
    found = judged(change)
    assert (found.verdict, words in flat(found)) == (verdict, True), found.text()


@pytest.mark.parametrize(
    ("line", "encoding", "cause"),
    [("pass", "utf-16", "UTF-8"), ("'Übung'", "cp1252", "UTF-8"), ("x\xa0= 1", "utf-8", "no-break spaces")],
)
def test_a_file_that_python_cannot_read_gets_its_cause(judged, line, encoding, cause):
    found = judged(line, encoding=encoding)
    assert (found.verdict, cause in found.findings[0].cause) == ("unchecked", True)


def test_only_the_stump_is_required(judged):
    verdict = judged("del adaboost, agg_class")
    assert verdict.verdict == "partial"
    assert [each.part for each in verdict.of_kind("skipped")] == ["adaboost", "agg_class"]


def test_the_vote_is_judged_without_adaboost_and_beside_a_wrong_one(judged):
    unweighted = ("a * classify", "classify")
    assert [each.part for each in judged(unweighted, "del adaboost").of_kind("failed")] == ["agg_class"]
    assert [each.part for each in judged(unweighted, FULL_ALPHA).of_kind("failed")] == [
        "adaboost",
        "agg_class",
    ]


def test_the_vote_is_not_blamed_for_an_empty_adaboost(judged):
    verdict = judged((RETURN, "return [], []"))
    assert [each.part for each in verdict.of_kind("failed")] == ["adaboost"]
    assert "agg_class" in [each.part for each in verdict.of_kind("passed")]


@pytest.mark.parametrize(
    ("seconds_per_cell", "changes", "verdict"),
    [
        (1e-3, [], "right"),
        (1e-3, [(MIDPOINTS, f"({MIDPOINTS})[:: 1 + len(values) // 100]")], "wrong"),
        (1e-3, [(NORMALISE, "w = np.maximum(w / w.sum(), 1e-3); w /= w.sum()")], "wrong"),
        (1e-1, [], "partial"),
    ],
)
def test_slow_code_gets_the_essential_cases_or_is_not_called_right(
    student, monkeypatch, seconds_per_cell, changes, verdict
):
    cells = [0]
    monkeypatch.setattr("core.check.program.Program.clock", lambda _: cells[0] * seconds_per_cell)
    monkeypatch.setattr(np, "cells_searched", cells, raising=False)
    counted = ("    return best", "    np.cells_searched[0] += X.size\n    return best")
    found = judged_here(student(counted, *changes))
    assert found.verdict == verdict, found.text()
    assert verdict == "wrong" or "too long" in flat(found)
