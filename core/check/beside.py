"""Someone's own curves beside the reference: from a run of their code, or from their file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np

from core.base import wording
from core.base.errors import InputError
from core.base.numeric import Floats
from core.base.table import Cell, ValueTable
from core.check.given_curves import GIVEN_CURVES, GivenCurve, GivenCurves
from core.evaluation.history import Summary
from core.experiment.result import Result


class OwnCurves(ABC):
    reference: Result

    @abstractmethod
    def summary(self, curve: str) -> Summary | None: ...

    @property
    @abstractmethod
    def label(self) -> str:
        """For a legend."""

    @property
    @abstractmethod
    def statement(self) -> str:
        """Whose the curves are, and what a report's reader must know of them."""

    def summaries(self, curves: Iterable[str]) -> dict[str, Summary]:
        """Those that exist."""
        return {curve: summary for curve in curves if (summary := self.summary(curve))}

    def comparison(self, test_curve: str = "test") -> ValueTable:
        """Both means after the last round that all have, and how far apart they are until then."""
        pairs = {
            self.reference.title(curve): (yours.mean, right.mean)
            for curve, yours in self.summaries(("train", test_curve, "bound")).items()
            if (right := self.reference.summary(curve))
        }
        last = min(
            (len(each) for pair in pairs.values() for each in pair), default=self.reference.method.rounds
        )
        rows: list[list[Cell]] = [
            [
                title,
                yours[last - 1],
                right[last - 1],
                round(float(np.abs(yours[:last] - right[:last]).max()), 12),
            ]
            for title, (yours, right) in pairs.items()
        ]
        return ValueTable([f"Round {last:,}", self.label, "reference", "largest gap"], rows)


class FileCurves(OwnCurves):
    def __init__(self, reference: Result, given: GivenCurves) -> None:
        self.reference, self._given, self._notes = reference, given, list(given.notes)
        self._means: dict[str, Floats] = {}
        rounds = reference.method.rounds
        for each in given.curves:
            if not reference.summary(each.curve):
                self._notes.append(f"{each.heading} is left out, since this experiment has no such curve.")
                continue
            self._means[each.curve] = self._shares(each)[:rounds]
            if len(each.values) != rounds:
                self._notes.append(
                    f"{each.heading} has {wording.plural(len(each.values), 'round')}, not {rounds:,}."
                )
        if not self._means:
            there = wording.joined(
                [reference.title(each) for each in GIVEN_CURVES if reference.summary(each)]
            )
            raise InputError(f"{given.file} has none of this experiment's curves: {there}.")

    def _shares(self, curve: GivenCurve) -> Floats:
        values = np.array(curve.values)
        if self.reference.task.groups and not curve.is_share and self._is_percent(curve):
            self._notes.append(f"{curve.heading} is read as percent.")
            values = values / 100
        if curve.is_accuracy:
            self._notes.append(f"The error is 1 less {curve.heading}.")
        if self.reference.task.groups and curve.curve != "bound" and values.max() > 1:
            raise InputError(
                f"In {self._given.file}, {curve.heading} is above 100%, which no error rate can be."
            )
        if curve.is_accuracy and not self.reference.task.groups:
            raise InputError(
                f"{self._given.file} has {curve.heading}, but a number to predict has no accuracy."
            )
        return 1 - values if curve.is_accuracy else values

    def _is_percent(self, curve: GivenCurve) -> bool:
        errors = [each for each in self._given.curves if each.curve != "bound" and not each.is_share]
        top, others_are = max(curve.values), any(max(each.values) > 1 for each in errors)
        if curve.curve == "bound":
            return top > 2  # wrong code may pass 1, and no bound begins at 2%
        task = self.reference.task
        rows = max(len(each.y) for each in (task.problem, task.test) if each is not None)
        whole = [each.values for each in errors if all(map(float.is_integer, each.values))]
        if top and len(whole) == len(errors) and max(map(max, whole)) <= rows:
            other = "counts of mistakes"
        elif 0 < top <= 1 and others_are:
            other = "shares, unlike the other error"
        else:
            return top > 1
        raise InputError(
            f"In {self._given.file}, the values of {curve.heading} may be percent or {other}. Give shares "
            f"from 0 to 1 throughout, or put % or pct in the names."
        )

    def summary(self, curve: str) -> Summary | None:
        mean = self._means.get("test" if curve in self.reference.plan.test_curves else curve)
        return None if mean is None else Summary(mean, None, np.ones(len(mean), np.int64))

    @property
    def label(self) -> str:
        return wording.shorten(self._given.file)

    @property
    def statement(self) -> str:
        headings = wording.joined([each.heading for each in self._given.curves if each.curve in self._means])
        whose = (
            f"The curves marked {self.label} are {headings} from that file; boostgui has not computed "
            "them, and their replicates may differ."
        )
        return " ".join([whose, *self._notes, "Everything else computed by boostgui."])
