"""Mutate right programs mechanically, and see how many of the mutants the check catches.

    python -m tests.check.mutants [COUNT]

Whether a mutant really is wrong is decided with nothing of `core.check`: by calling it as its author would,
and comparing its predictions with a brute-force AdaBoost on other data.
"""

import ast
import copy
import random
import sys
import tempfile
import warnings
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from core.check.findings import UNNAMED
from tests.check.here import PROGRAMS, judged_here


def _by_class(model, method, X, y, rows):
    getattr(model, method)(X, y)
    return model.predict(rows)


def _by_global(code, X, y, T, rows):
    assert "ROUNDS" in code
    code["ROUNDS"] = T
    return _by_class(code["Booster"](), "train", X, y, rows)


def _by_lists(code, X, y, T, rows):
    model = code["boost"](X.tolist(), y.tolist(), T)
    return [code["predict_one"](model, row) for row in rows.tolist()]


def _by_template(code, X, y, T, rows):
    """Its stump is an answer too, whatever a negative α may make of it."""
    stump = code["train"](X, np.full(len(y), 1 / len(y)), y)
    assert np.mean(code["classify"](X, stump) != y) < 0.5
    return code["agg_class"](rows, *code["adaboost"](X, y, T))


# How each program predicts some rows after T rounds.
USES = {
    "template": _by_template,
    "two_classes": lambda code, X, y, T, rows: _by_class(code["AdaBoost"](T), "fit", X, y, rows),
    "plain_lists": _by_lists,
    "all_in_one": lambda code, X, y, T, rows: code["adaboost"](X, y, rows, T),
    "zero_one": lambda code, X, y, T, rows: (
        2 * code["final_hypothesis"](*code["run_boosting"](X, (y + 1) // 2, T), rows) - 1
    ),
    "records_only": _by_global,
}
_SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}


def _changes(node):
    """What may stand in a node's place."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for operator in _SWAPS.get(type(node.op), ()):
            yield type(node)(**vars(node) | {"op": operator()})
    if isinstance(node, ast.Compare):
        for operator in _SWAPS.get(type(node.ops[0]), ()):
            yield ast.Compare(node.left, [operator()], node.comparators)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield node.operand
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        value = node.value
        yield from map(ast.Constant, (value + 1, value - 1) if type(value) is int else (2 * value,))
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "range":
        bound = ast.unparse(node.args[0])
        for bounds in (f"1, {bound}", f"{bound} - 1", f"{bound} + 1"):
            yield ast.parse(f"range({bounds})", mode="eval").body
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Continue | ast.Return):
        yield ast.Pass()


def mutants_of(name):
    """Each as words for the change, and the source."""
    tree = ast.parse((PROGRAMS / f"{name}.py").read_text("utf-8"))
    for place, node in enumerate(ast.walk(tree)):
        for change in _changes(node):
            mutant = copy.deepcopy(tree)
            target = list(ast.walk(mutant))[place]
            target.__class__, target.__dict__ = type(change), vars(copy.deepcopy(change))
            words = f"{name}, line {node.lineno}: {ast.unparse(node)} → {ast.unparse(change)}"
            yield words, ast.unparse(ast.fix_missing_locations(mutant))


def _scores(X, y, rounds, rows):
    """Of the rows after each round, or None if two stumps ever come close to a tie."""
    stumps = [(j, t, s) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1] for s in (1, -1)]
    stumps += [(0, -np.inf, 1), (0, -np.inf, -1)]
    w, scores = np.full(len(y), 1 / len(y)), [0]
    for _ in range(rounds):
        errors = np.array([w[np.where(X[:, j] > t, s, -s) != y].sum() for j, t, s in stumps])
        (j, t, s), (error, second) = stumps[errors.argmin()], np.sort(errors)[:2]
        if second - error < 1e-3 or not 0 < error < 0.49 or t == -np.inf:
            return None
        alpha = np.log((1 - error) / error) / 2
        w = w * np.exp(-alpha * y * np.where(X[:, j] > t, s, -s))
        w /= w.sum()
        scores.append(scores[-1] + alpha * np.where(rows[:, j] > t, s, -s))
    return scores


@cache
def _problems():
    generator, found = np.random.default_rng(7), []
    while len(found) < 24:
        X = generator.normal(size=(generator.integers(8, 20), generator.integers(2, 5)))
        X = [X, X.round(), 50 * X + 200][len(found) % 3]
        y = generator.choice([-1, 1], len(X))
        rows = np.vstack([X, *(generator.permuted(X, axis=0) for _ in range(2))])
        if scores := _scores(X, y, 9, rows):
            found.append((X, y, rows, scores))
    return found


def is_really_wrong(name, source):
    code = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(source, code)
            for X, y, rows, scores in _problems():
                for T in (1, 4, 9):
                    given = np.ravel(USES[name](code, X.copy(), y.copy(), T, rows.copy()))
                    if (given != np.sign(scores[T]))[np.abs(scores[T]) > 1e-3].any():
                        return True
    except Exception:
        return True
    return False


def measure(count=None, tell=lambda *_: None):
    """A seeded sample of the mutants, or all of them."""
    mutants = [(name, *each) for name in USES for each in mutants_of(name)]
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        for name, words, source in random.Random(0).sample(mutants, count or len(mutants)):
            path.write_text(source, "utf-8")
            wrong, found = is_really_wrong(name, source), judged_here(path)
            kind, causes = (
                "wrong" if wrong else "equivalent",
                [each.cause for each in found.of_kind("failed")],
            )
            tally.update([kind, f"{kind}, called {found.verdict}"])
            tally["with a cause"] += wrong and any(causes)
            tally["with the mistake named"] += wrong and any(c and not c.startswith(UNNAMED) for c in causes)
            tell(kind, words, found)
    return tally


def _tell_of_misses(kind, words, found):
    if (kind == "wrong") != (found.verdict == "wrong"):
        print(f"{kind}, called {found.verdict}: {words}", flush=True)


if __name__ == "__main__":
    for label, number in sorted(measure(*map(int, sys.argv[1:]), tell=_tell_of_misses).items()):
        print(f"{number:5} {label}")
