"""One rival's errors over the replicates: how they are measured, sent and summed up."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.evaluation.e632 import e632
from core.evaluation.protocols import Plan
from core.rivals.base import Facts, RivalModel

TEST_SET_UNUSED = "The separate test set is not used: this protocol draws from the training rows alone."


@dataclass(frozen=True)
class Errors:
    train: float
    test: float  # NaN without test rows
    all_rows: float
    converged: bool = True

    @classmethod
    def of(cls, losses: Floats, counts: Ints | Floats, test_losses: Floats | None) -> "Errors":
        """From a loss per row. The rows that are not drawn test it, unless there is a separate test set."""
        tested = losses[counts == 0] if test_losses is None else test_losses
        test = float(tested.mean()) if len(tested) else np.nan
        return cls(float(np.average(losses, weights=counts)), test, float(losses.mean()))


@dataclass(frozen=True)
class Estimate:
    mean: float
    sd: float | None = None  # the sample standard deviation; None for one replicate
    count: int = 1

    @classmethod
    def of(cls, values: Floats) -> "Estimate | None":
        known = values[~np.isnan(values)]
        if not len(known):
            return None
        size = known.max() or 1.0  # squared errors may be too large to square again
        sd = float(size * (known / size).std(ddof=1)) if len(known) > 1 else None
        return cls(float(known.mean()), sd, len(known))

    def spread(self, kind: str) -> float | None:
        """Half the length of an error bar: "sd", or "se" for the standard error."""
        return self.sd if self.sd is None or kind == "sd" else self.sd / self.count**0.5


@dataclass(frozen=True)
class Described:
    """The model on all rows."""

    description: str
    facts: Facts
    train_error: float


@dataclass(frozen=True)
class RivalEvent:
    name: str
    # The share of the model on all rows that is done, that model, a replicate's errors, or a refusal.
    news: float | Described | Errors | InputError


@dataclass
class Standing:
    """What is known of one rival so far."""

    whole: Described | None = None
    replicates: list[Errors] = field(default_factory=list)
    share: float = 0.0  # of the model on all rows

    def add(self, event: RivalEvent) -> None:
        match event.news:
            case InputError() as refusal:
                raise refusal
            case Described() as whole:
                self.whole, self.share = whole, 1.0
            case Errors() as errors:
                self.replicates.append(errors)
            case share:
                self.share = share

    def progress(self, replicates: int) -> float:
        return (self.share + len(self.replicates)) / (1 + replicates)

    @property
    def facts(self) -> Facts:
        return self.whole.facts if self.whole else {}

    def values(self, curve: str) -> Floats:
        return np.array([getattr(errors, curve) for errors in self.replicates])

    def estimate(self, curve: str) -> Estimate | None:
        """Of "train", "test", "all_rows" or "e632"; None while there is no value."""
        if curve != "e632":
            return Estimate.of(self.values(curve))
        apparent = self.whole.train_error if self.whole else np.nan
        return Estimate.of(e632(apparent, self.values("test")))

    @property
    def notes(self) -> list[str]:
        notes = []
        if refitted := self.facts.get("refitted_rows"):
            notes.append(
                f"the leave-one-out formula fails at leverage 1. Rows refitted instead: {refitted:,}."
            )
        if unsolved := sum(not errors.converged for errors in self.replicates):
            notes.append(
                f"the solver reached its step limit in {unsolved:,} of {len(self.replicates):,} fits. "
                "A smaller C or scaled features help."
            )
        return notes


def fit_events(
    name: str,
    fit: Callable[[Ints], tuple[RivalModel, Errors]],
    facts: Callable[[Any], Iterable[float | Facts]],
    plan: Plan,
    protocol: str,
) -> Iterator[RivalEvent]:
    """Fit on all rows, then on each replicate. `fit` takes counts."""
    model, errors = fit(np.ones_like(plan.counts(0)))
    for step in facts(model):
        yield RivalEvent(name, step if isinstance(step, float) else Described(str(model), step, errors.train))
    del model  # it may be as large as the data
    for replicate in range(plan.size):
        yield RivalEvent(name, errors if protocol == "all" else fit(plan.counts(replicate))[1])
