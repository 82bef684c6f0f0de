"""Protocols: ways to draw replicates from the seed alone.

A replicate is a count per row: how often it is in the training sample. Rows with count 0 test it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Ints, random_stream
from core.evaluation.counts_file import read_counts
from core.rules.settings import Evaluation


@dataclass(frozen=True)
class Plan:
    """Replicates, drawn on demand and in any order, so that they never have to be in memory together."""

    size: int
    counts: Callable[[int], Ints]
    description: str  # "5-fold cross-validation"
    unit: str  # "fold"

    def name(self, replicate: int) -> str:
        return f"the {self.unit}" if self.size == 1 else f"{self.unit} {replicate + 1:,} of {self.size:,}"


def given(counts: Ints) -> Plan:
    return Plan(len(counts), counts.__getitem__, f"{len(counts):,} given replicates", "replicate")


def _all_rows(_: Evaluation, y: Ints, seed: int) -> Plan:
    return Plan(1, lambda _: np.ones(len(y), np.int32), "training on all rows", "fit")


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
    return _splits(replace(settings, repeats=1), y, seed)


def _cross_validation(settings: Evaluation, y: Ints, seed: int) -> Plan:
    n, k, repeats = len(y), settings.folds, repeats_of(settings)
    if k > n:
        raise InputError(f"There are more folds ({k:,}) than rows ({n:,}). Use at most {n:,} folds.")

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

    return Plan(
        repeats, counts, f"{repeats:,} bootstrap draw{'s' * (repeats > 1)}, tested out of bag", "draw"
    )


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


def make_plan(settings: Evaluation, y: Ints, seed: int) -> Plan:
    if settings.protocol not in PROTOCOLS:
        raise InputError(f"There is no protocol {settings.protocol!r}. Choose from: {', '.join(PROTOCOLS)}.")
    return PROTOCOLS[settings.protocol].plan(settings, y, seed)
