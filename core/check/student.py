"""Someone's four functions, called under the watchdog, whatever form their results take."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from core.base.numeric import Floats, Ints
from core.check.watchdog import Call, Send
from core.learners.plugged import Plugged, plugged_learner
from core.model.sample import Problem, Sample
from core.model.target import TWO_CLASSES
from core.process.user_code import UserCode, UserCodeError
from core.rules.choice import method_for
from core.rules.settings import Boosting

FILE = "file"
_LOADING_FACTOR = 3  # imports are slow the first time

Split = Callable[[Any], list[Any]]


def _by_round(all_pars: Any) -> list[Any]:
    return list(all_pars.values() if isinstance(all_pars, Mapping) else all_pars)


def _by_field(all_pars: Any) -> list[Any]:
    """From a list, row or column for each field of pars."""
    if hasattr(all_pars, "keys"):
        fields = list(all_pars.keys())
        return [
            dict(zip(fields, each, strict=True))
            for each in zip(*(all_pars[field] for field in fields), strict=True)
        ]
    return list(all_pars.T if isinstance(all_pars, np.ndarray) else zip(*all_pars, strict=True))


@dataclass(frozen=True, eq=False)
class Ensemble:
    """What `adaboost` returned, as it returned it."""

    given_alpha: Any
    all_pars: Any
    alpha: Floats
    listed: bool = False  # all_pars is a list made here, not by their adaboost

    def reweighted(self, alpha: Floats) -> "Ensemble":
        if isinstance(self.given_alpha, np.ndarray):
            return Ensemble(alpha.reshape(self.given_alpha.shape), self.all_pars, alpha)
        return Ensemble(alpha.tolist(), self.all_pars, alpha)

    def first(self, rounds: int) -> "Ensemble":
        if isinstance(self.all_pars, list) and len(self.all_pars) == len(self.alpha):
            return Ensemble(self.given_alpha[:rounds], self.all_pars[:rounds], self.alpha[:rounds])
        return self.reweighted(np.where(np.arange(len(self.alpha)) < rounds, self.alpha, 0))

    @property
    def rounds(self) -> int:
        """Without the zeros that fill an array after an early stop, or what follows an infinite α."""
        endless = np.flatnonzero(~np.isfinite(self.alpha))
        return int(endless[0]) + 1 if len(endless) else len(np.trim_zeros(self.alpha, "b"))


class StudentCode(UserCode):
    def __init__(self, send: Send, path: Path, source: bytes, seconds: float) -> None:
        self._send, self.seconds = send, seconds
        self.script = ""  # Python that repeats what is being tried
        self._split: Split | None = None
        self._unwritten: set[str] = set()
        os.chdir(path.parent)  # the file may read data that lies beside it
        send(Call(FILE, _LOADING_FACTOR * seconds))
        try:
            super().__init__(path, source)
        finally:
            send(Call(FILE))

    def call(self, name: str, X: Floats, *others: Any) -> Any:
        self._send(Call(name, self.seconds, self.script))
        try:
            return super().call(name, X, *others)
        finally:
            self._send(Call(name))

    def has(self, name: str) -> bool:
        return super().has(name) and name not in self._unwritten

    def set_aside(self, name: str) -> None:
        self._unwritten.add(name)

    def boost(self, X: Floats, y: Ints, rounds: int) -> Ensemble:
        """Their `adaboost`; without one, the reference loop around their `train` and `classify`."""
        if not self.has("adaboost"):
            return self._boost_for_them(X, y, rounds)
        result = self.call("adaboost", X, y, rounds)
        try:
            given_alpha, all_pars = result
            alpha = np.asarray(given_alpha, np.float64)
            if alpha.ndim and alpha.size in (0, max(alpha.shape)):
                return Ensemble(given_alpha, all_pars, alpha.ravel())
        except (TypeError, ValueError):
            pass
        raise self.error(
            "adaboost must return two things, alpha (a number per round) and then all_pars, "
            f"but it returned {result!r:.70}.",
            self.return_line("adaboost", X, y, rounds),
        )

    def vote(self, ensemble: Ensemble, X: Floats) -> Floats:
        return self.labels("agg_class", X, ensemble.given_alpha, ensemble.all_pars)

    def stump_labels(self, ensemble: Ensemble, X: Floats) -> Callable[[int], Floats]:
        """From a round's index to its stump's labels."""
        if ensemble.listed:
            return partial(self._labels_of, X, ensemble.all_pars)
        for split in [self._split] if self._split else [_by_round, _by_field]:
            try:
                pars = split(ensemble.all_pars)
                if len(pars) == len(ensemble.alpha):
                    if not self._split and pars:
                        self.labels("classify", X, pars[0])
                        self._split = split
                    return partial(self._labels_of, X, pars)
            except (TypeError, ValueError):  # UserCodeError is one
                continue
        if self.has("agg_class") and not (self._split or isinstance(ensemble.all_pars, list)):
            # Only agg_class can read this all_pars: let one stump at a time have the say.
            rounds = np.arange(len(ensemble.alpha))
            return lambda t: self.vote(ensemble.reweighted(1.0 * (rounds == t)), X)
        raise self.error(
            f"adaboost returned {len(ensemble.alpha)} values of α, so all_pars must hold as many results "
            f"of train, but it is {ensemble.all_pars!r:.70}."
        )

    def _labels_of(self, X: Floats, all_pars: list[Any], t: int) -> Floats:
        return self.labels("classify", X, all_pars[t])

    def _boost_for_them(self, X: Floats, y: Ints, rounds: int) -> Ensemble:
        learner = plugged_learner(
            lambda *arguments: self.call("train", *arguments),
            lambda *arguments: np.where(self.labels("classify", *arguments) > 0, 1, -1),
        )
        done = list(method_for(Boosting(rounds), TWO_CLASSES, learner).boost(Sample.whole(Problem(X, y))))
        alpha = np.array([each.alpha for each in done])
        pars = [each.hypothesis.pars for each in done if isinstance(each.hypothesis, Plugged)]
        return Ensemble(alpha, pars, alpha, listed=True)


def is_unwritten(error: UserCodeError) -> bool:
    """As the template leaves a function."""
    return ": NotImplementedError" in str(error)
