"""Choosing which classes are +1 and −1: a step of its own, after reading."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Ints
from core.data.dataset import Dataset, Rows
from core.model.sample import Problem
from core.model.target import NUMBER, Target, classes


@dataclass(frozen=True, eq=False)
class Task:
    dataset: Dataset
    groups: tuple[tuple[str, ...], ...]  # the data's classes behind each label; −1 first. A number has none.
    problem: Problem
    test: Problem | None
    source_rows: Ints  # each row's place in the data set

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(",".join(group) for group in self.groups)

    @property
    def target(self) -> Target:
        return self.problem.target


def choose_task(
    dataset: Dataset, positive: Sequence[str] = (), negative: Sequence[str] = (), *, all_classes: bool = False
) -> Task:
    """`all_classes` sets aside the pair that a data set proposes for itself."""
    if dataset.target is not None:
        if positive or negative:
            raise InputError(f"{dataset.target} is a number to predict, so it has no classes to choose.")
        train, held_out = (
            rows and rows.target is not None and Problem(rows.X, rows.target, NUMBER, rows.weights)
            for rows in (dataset.rows, dataset.test)
        )
        assert train
        return Task(dataset, (), train, held_out or None, np.arange(len(train.y)))
    if len(dataset.classes) < 2:
        raise InputError(f"{dataset.label} has only one class: {dataset.class_list()}. Boosting needs two.")
    if not (positive or negative or all_classes):
        positive, negative = dataset.default_positive, dataset.default_negative
    groups = class_groups(dataset, positive, negative)
    counts = dataset.class_counts()
    filled = [group for group in groups if any(counts[name] for name in group)]
    if len(filled) < 2:
        found = f"only one class, {','.join(filled[0])}" if filled else "no rows"
        raise InputError(f"The training data holds {found}. Boosting needs rows of two classes.")
    target = classes(len(groups))
    labels = target.labels(np.arange(len(groups))).tolist()
    label_of = {name: label for label, group in zip(labels, groups, strict=True) for name in group}
    problem, kept = _select(dataset.rows, dataset.classes, label_of, target)
    test = _select(dataset.test, dataset.classes, label_of, target)[0] if dataset.test else None
    return Task(dataset, groups, problem, test if test and len(test.y) else None, kept)


def class_groups(
    dataset: Dataset, positive: Sequence[str], negative: Sequence[str]
) -> tuple[tuple[str, ...], ...]:
    if not (positive or negative):
        return tuple((name,) for name in dataset.classes)
    plus, minus = ({_find_class(dataset, name) for name in names} for names in (positive, negative))
    if plus & minus:
        raise InputError(f"The class {min(plus & minus)} cannot be both +1 and −1.")
    plus, minus = plus or set(dataset.classes) - minus, minus or set(dataset.classes) - plus
    if not (plus and minus):
        raise InputError(
            f"No class is left for {'−1' if plus else '+1'}. The classes: {dataset.class_list()}."
        )
    return tuple(tuple(name for name in dataset.classes if name in side) for side in (minus, plus))


def _find_class(dataset: Dataset, wanted: str) -> str:
    if wanted in dataset.classes:
        return wanted
    alike = [name for name in dataset.classes if _plain(name) == _plain(wanted)]
    if len(alike) != 1:
        raise InputError(f"{dataset.label} has no class {wanted!r}. Its classes: {dataset.class_list()}.")
    return alike[0]


def _plain(name: str) -> str | float:
    name = name.strip("'")  # as in the file
    with suppress(ValueError):
        return float(name.replace("−", "-"))
    return name.strip().casefold()


def _select(
    rows: Rows, names: Sequence[str], label_of: dict[str, int], target: Target
) -> tuple[Problem, Ints]:
    kept = np.flatnonzero(np.array([name in label_of for name in names])[rows.codes])
    chosen = rows if len(kept) == len(rows.codes) else rows.take(kept)
    y = np.array([label_of.get(name, 0) for name in names])[chosen.codes]
    return Problem(chosen.X, y, target, chosen.weights), kept
