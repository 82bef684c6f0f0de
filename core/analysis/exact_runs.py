"""A model's rounds again in rational arithmetic, where its rule can and the data is small."""

from weakref import WeakKeyDictionary

from core.evaluation.fit import Fit
from core.rules.parts import ExactRun

MAX_ROWS = 60
MAX_ROUNDS = 40

_RUNS: WeakKeyDictionary[Fit, tuple[int, ExactRun]] = WeakKeyDictionary()


def why_not_exact(fit: Fit) -> str:
    """Empty where exact values exist."""
    too_many = f"Exact values are for data of at most {MAX_ROWS} rows." * (len(fit.sample.counts) > MAX_ROWS)
    return fit.method.rule.why_not_exact(fit.method) or too_many


def exact_run(fit: Fit) -> ExactRun | None:
    if why_not_exact(fit):
        return None
    rounds = min(len(fit.rounds), MAX_ROUNDS)
    if fit not in _RUNS or _RUNS[fit][0] != rounds:
        _RUNS[fit] = rounds, fit.method.rule.exact(fit.sample, fit.method, fit.rounds[:rounds])
    return _RUNS[fit][1]
