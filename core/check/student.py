"""Someone's stump, loop and vote, once they have been found, behind one way of calling them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.check.cases import SLACK, Case
from core.check.findings import Finding
from core.check.gauges import Gauge
from core.check.parts import RoundList, Route, at
from core.check.program import Caller, CallFailed
from core.check.readers import FIELDS, Reader
from core.check.trainers import Fitted, Trainer
from core.learners.plugged import Plugged, plugged_learner
from core.model.sample import Sample
from core.model.target import TWO_CLASSES
from core.rules.choice import method_for
from core.rules.settings import Boosting


@dataclass(frozen=True, eq=False)
class Ensemble:
    """A model, and its rounds."""

    fitted: Fitted
    alpha: Floats
    stumps: list[Fitted]
    labels: Callable[[Fitted, Floats], Floats]  # of a stump
    alpha_at: Route = ()  # in `fitted`, if the vote is handed α on its own

    @property
    def rounds(self) -> int:
        """Without the zeros that fill an array after an early stop, or what follows an infinite α."""
        endless = np.flatnonzero(~np.isfinite(self.alpha))
        return int(endless[0]) + 1 if len(endless) else len(np.trim_zeros(self.alpha, "b"))

    def stump_labels(self, t: int, rows: Floats) -> Floats:
        return self.labels(self.stumps[t], rows)

    def reweighted(self, alpha: Floats) -> "Ensemble":
        given = at(self.fitted.parts, self.alpha_at)
        other = (
            alpha.reshape(given.shape).astype(given.dtype)
            if isinstance(given, np.ndarray)
            else alpha.tolist()
        )
        value = [other if i == self.alpha_at[1] else each for i, each in enumerate(self.fitted.parts[0])]
        return replace(self._with(value), alpha=alpha)

    def first(self, rounds: int) -> "Ensemble":
        model = self.fitted.parts[0]
        if all(isinstance(each, list) or getattr(each, "ndim", 0) == 1 for each in model):
            return self._with([each[:rounds] for each in model])
        return self.reweighted(np.where(np.arange(len(self.alpha)) < rounds, self.alpha, 0))

    def _with(self, value: list[Any]) -> "Ensemble":
        return replace(self, fitted=replace(self.fitted, parts=(tuple(value), *self.fitted.parts[1:])))


@dataclass(frozen=True, eq=False)
class WeakLearner:
    trainer: Trainer
    reader: Reader

    @property
    def starts_right(self) -> bool:
        return self.reader.exact > 0

    @property
    def merit(self) -> float:
        return self.reader.merit

    def ensemble(self, caller: Caller, case: Case, rounds: int) -> Ensemble:
        """The reference loop around their stump. The model is (alpha, all_pars), as in the template."""

        def labels(stump: Fitted, rows: Floats) -> Floats:
            return self.reader.labels(caller, stump, rows)

        learner = plugged_learner(
            lambda X, w, y: self.trainer.fit(caller, Case.of(X, y, w)),
            lambda X, stump: np.where(labels(stump, X) > 0, 1, -1),
        )
        done = list(method_for(Boosting(rounds), TWO_CLASSES, learner).boost(Sample.whole(case.problem)))
        alpha = np.array([each.alpha for each in done])
        stumps = [each.hypothesis.pars for each in done if isinstance(each.hypothesis, Plugged)]
        all_pars = [self._pars(each) for each in stumps]
        return Ensemble(Fitted(((alpha, all_pars), None, ()), case, rounds), alpha, stumps, labels, (0, 0))

    def _pars(self, stump: Fitted) -> Any:
        routes = [each for each in self.reader.given if isinstance(each, tuple)]
        return at(stump.parts, routes[0] if len(routes) == 1 else (int(self.trainer.routine.method != ""),))


@dataclass(frozen=True, eq=False)
class Loop:
    """Their boosting, and what can be read of its model."""

    trainer: Trainer
    vote: Reader | None = None
    gauges: tuple[Gauge, ...] = ()  # those to judge it by, where its rounds cannot be read
    alpha: Gauge | None = None
    series: RoundList | None = None  # of the stumps
    stump: Reader | None = None
    fixed_rounds: int = 0  # if it takes no number
    right: bool = False  # on the probes, by some sign
    vote_problem: Finding | None = None
    lengths: tuple[int, ...] = ()  # of its lists, in the longest run on a probe
    moves: bool = False  # some get longer with the number of rounds
    doubtful: tuple[Gauge, ...] = ()  # they start as the vote's error, and go on otherwise

    @property
    def starts_right(self) -> bool:
        reader = self.stump or self.vote
        return self.right or bool(reader and reader.exact) or any(each.starts_right for each in self.gauges)

    @property
    def merit(self) -> float:
        """Beside a stump that is misread, the vote's own merit would mean nothing."""
        readers = [self.stump, self.vote if not self.stump or self.stump.exact else None]
        numbers = max((each.merit for each in (*self.gauges, self.alpha) if each), default=0)
        return 100 * self.right + sum(each.merit for each in readers if each) + 4 * numbers

    @property
    def readable(self) -> bool:
        return bool(self.alpha and (self.stump or (self.alpha_at and self.vote and self.vote.perfect)))

    @property
    def alpha_at(self) -> Route:
        route = self.alpha.series.route if self.alpha and self.alpha.series and not self.alpha.route else ()
        plain = (
            self.alpha
            and not self.alpha.skips
            and len(route) == 2
            and route[0] == 0
            and isinstance(route[1], int)
        )
        return route if plain and self.vote and route in self.vote.given else ()

    def ensemble(self, caller: Caller, fitted: Fitted) -> Ensemble:
        reader = self.stump or self.vote
        assert self.alpha and reader
        alpha = self.alpha.read(fitted)
        found = Ensemble(
            fitted, alpha, [], lambda stump, rows: reader.labels(caller, stump, rows), self.alpha_at
        )
        if self.series is None:  # only the vote can read the stumps: let one at a time have the say
            return replace(found, stumps=[found.reweighted(each).fitted for each in np.eye(len(alpha))])
        stumps = stumps_in(fitted, self.series)
        # A last stump that is no better than chance may have got no α.
        if not found.rounds <= len(stumps) <= len(alpha) + 1:
            raise CallFailed(
                f"It keeps {len(alpha)} values of α but {len(stumps)} stumps. Each round needs both."
            )
        return replace(found, stumps=stumps)


def stumps_in(fitted: Fitted, series: RoundList) -> list[Fitted]:
    try:
        return [replace(fitted, parts=(each, *fitted.parts[1:])) for each in series.records(fitted.parts)]
    except (LookupError, TypeError, AttributeError):
        return []


@dataclass(frozen=True, eq=False)
class Student:
    caller: Caller
    learner: WeakLearner | None
    loop: Loop | None
    vote: Reader | None  # the loop's; without a loop, one that reads (alpha, all_pars)
    problems: dict[str, Finding] = field(default_factory=dict)  # by role: why it cannot be called

    @property
    def uses_tree(self) -> bool:
        """scikit-learn's, which splits by impurity."""
        return self.caller.program.mentions("DecisionTreeClassifier")

    @property
    def has_rounds(self) -> bool:
        return self.loop.readable if self.loop else bool(self.learner and self.learner.reader.callee)

    def may_misread(self, case: Case) -> bool:
        """Each program has its own way to write a constant stump into the fields."""
        constant = min(case.w[case.y == label].sum() for label in (-1, 1))
        return self.roles().get("classify") == FIELDS and not constant > case.least_split_error + SLACK

    def boost(self, case: Case, rounds: int) -> Ensemble:
        """Their loop; without one, the reference loop around their stump."""
        if self.loop:
            return self.loop.ensemble(self.caller, self.loop.trainer.fit(self.caller, case, rounds))
        assert self.learner
        return self.learner.ensemble(self.caller, case, rounds)

    def votes(self, ensemble: Ensemble, rows: Floats) -> Floats:
        assert self.vote
        return self.vote.labels(self.caller, ensemble.fitted, rows)

    def roles(self) -> dict[str, str]:
        """By the template's name for each role, what has it."""
        reader = self.learner.reader if self.learner else self.loop and self.loop.stump
        found = {
            "train": self.learner and self.learner.trainer,
            "classify": reader,
            "adaboost": self.loop and self.loop.trainer,
            "agg_class": self.vote,
        }
        return {role: each.name for role, each in found.items() if each}
