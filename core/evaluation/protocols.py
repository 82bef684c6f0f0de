"""Protocols: ways to draw replicates from the seed alone.

A replicate is a count per row: how often it is in the training sample. Rows with count 0 test it.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Ints, random_stream
from core.base.remedies import via
from core.evaluation.counts_file import read_counts
from core.evaluation.settings import Evaluation
from core.model.sample import Problem, Sample

_COUNTED = "The training error counts a row as often as it was drawn."
BOOTSTRAP_ERRORS = {
    "test": f"The out-of-bag error is measured on the rows that a draw left out. {_COUNTED}",
    "all_rows": f"The error on all rows is each draw’s error on every row, drawn or not. {_COUNTED}",
    "e632": "The .632 error is 0.368 × the training error on all rows + 0.632 × the out-of-bag error. "
    + _COUNTED,
}


@dataclass(frozen=True)
class Plan:
    """Replicates, drawn on demand and in any order, so that they never have to be in memory together."""

    size: int
    counts: Callable[[int], Ints]
    description: str  # "5-fold cross-validation"
    unit: str  # "fold"
    resamples: bool = True  # else its one replicate is the model on all rows, tested on a separate test set
    shows_first: bool = False  # the views show its first replicate, and not the model on all rows
    # The estimates of the test error that it offers, the usual one first, each with a sentence for reports.
    test_curves: Mapping[str, str] = field(default_factory=lambda: {"test": ""})
    test_word: str = "test"

    @property
    def fits(self) -> int:
        """With the model on all rows."""
        return self.size + self.resamples

    def sample(self, problem: Problem, replicate: int) -> Sample:
        return Sample(problem, self.counts(replicate), replicate if self.resamples else None)

    def test_curve(self, wanted: str) -> str:
        return wanted if wanted in self.test_curves else "test"

    def name(self, replicate: int) -> str:
        return f"the {self.unit}" if self.size == 1 else f"{self.unit} {replicate + 1:,} of {self.size:,}"


def require_test_rows(plan: Plan, test: Problem | None, purpose: str) -> None:
    if not plan.resamples and test is None:
        raise InputError(
            f"{purpose} needs held-out rows, and all rows are used for training. "
            f"Choose cross-validation {via('protocol', 'cv')}."
        )


def given(counts: Ints) -> Plan:
    return Plan(len(counts), counts.__getitem__, f"{len(counts):,} given replicates", "replicate")


def _all_rows(_: Evaluation, y: Ints, seed: int) -> Plan:
    return Plan(1, lambda _: np.ones(len(y), np.int32), "training on all rows", "fit", resamples=False)


def _splits(settings: Evaluation, y: Ints, seed: int) -> Plan:
    n, repeats = len(y), repeats_of(settings)
    held_out = min(math.ceil(n * settings.test_fraction - 1e-9), n - 1)

    def counts(replicate: int) -> Ints:
        return (random_stream(seed, replicate).permutation(n) >= held_out).astype(np.int32)

    splits = "one random split" if repeats == 1 else f"{repeats:,} random splits"
    return Plan(
        repeats, counts, f"{splits} into {n - held_out:,} training and {held_out:,} test rows", "split"
    )


def _holdout(settings: Evaluation, y: Ints, seed: int) -> Plan:
    return replace(_splits(replace(settings, repeats=1), y, seed), shows_first=True)


def _cross_validation(settings: Evaluation, y: Ints, seed: int) -> Plan:
    n, k, repeats = len(y), settings.folds, repeats_of(settings)
    if k > n:
        remedy = f"Use at most {n:,} folds." if n > 1 else "One row cannot both train and test."
        raise InputError(f"There are more folds ({k:,}) than rows ({n:,}). {remedy}")

    @lru_cache(maxsize=2)
    def folds(repeat: int) -> Ints:
        order = random_stream(seed, repeat).permutation(n)
        if settings.stratified:
            order = order[np.argsort(y[order], kind="stable")]
        fold = np.empty(n, np.int32)
        fold[order] = np.arange(n) % k
        return fold

    def counts(replicate: int) -> Ints:
        trains: Ints = (folds(replicate // k) != replicate % k).astype(np.int32)
        return trains

    description = f"{'stratified' if settings.stratified else 'unstratified'} {k:,}-fold cross-validation"
    return Plan(k * repeats, counts, description + (f", {repeats:,} times" if repeats > 1 else ""), "fold")


def _leave_one_out(_: Evaluation, y: Ints, seed: int) -> Plan:
    rows = np.arange(len(y))
    return Plan(len(y), lambda row: (rows != row).astype(np.int32), "leave-one-out cross-validation", "fold")


def _bootstrap(settings: Evaluation, y: Ints, seed: int) -> Plan:
    n, repeats = len(y), repeats_of(settings)

    def counts(replicate: int) -> Ints:
        drawn = random_stream(seed, replicate).randint(n, size=n, dtype=np.int64)
        return np.bincount(drawn, minlength=n).astype(np.int32)

    description = f"{repeats:,} bootstrap draw{'s' * (repeats > 1)}, tested out of bag"
    return Plan(repeats, counts, description, "draw", test_curves=BOOTSTRAP_ERRORS, test_word="out-of-bag")


def _from_file(settings: Evaluation, y: Ints, seed: int) -> Plan:
    if not settings.counts_file:
        raise InputError("Choose a CSV file of counts: a line per row, a column per replicate.")
    return given(read_counts(Path(settings.counts_file), len(y)))


@dataclass(frozen=True)
class Protocol:
    title: str
    plan: Callable[[Evaluation, Ints, int], Plan]
    settings: tuple[str, ...] = ()  # the fields of Evaluation that apply to it
    repeats: int = 1
    seeded: bool = True


PROTOCOLS = {
    "all": Protocol("All rows", _all_rows, seeded=False),
    "holdout": Protocol("Holdout", _holdout, ("test_fraction",)),
    "splits": Protocol("Random splits", _splits, ("repeats", "test_fraction"), repeats=50),
    "cv": Protocol("Cross-validation", _cross_validation, ("folds", "repeats", "stratified")),
    "loo": Protocol("Leave one out", _leave_one_out, seeded=False),
    "bootstrap": Protocol("Bootstrap", _bootstrap, ("repeats",), repeats=200),
    "counts": Protocol("Counts from a file", _from_file, ("counts_file",), seeded=False),
}


def repeats_of(settings: Evaluation) -> int:
    return settings.repeats or PROTOCOLS[settings.protocol].repeats


def make_plan(settings: Evaluation, problem: Problem, seed: int) -> Plan:
    if settings.protocol not in PROTOCOLS:
        raise InputError(f"There is no protocol {settings.protocol!r}. Choose from: {', '.join(PROTOCOLS)}.")
    settings = replace(settings, stratified=settings.stratified and problem.target.n_classes > 0)
    return PROTOCOLS[settings.protocol].plan(settings, problem.target.codes(problem.y), seed)
