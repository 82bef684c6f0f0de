"""A rival as a method of one round, so that it runs and is measured just as boosting is."""

from collections.abc import Iterator
from dataclasses import replace

from core.base.palette import CurveStyle
from core.learners.base import LearnerKind
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import Target
from core.rivals.base import Rival
from core.rivals.settings import Rivals
from core.rules.base import Method, Rule
from core.rules.parts import Curve


class _Once(Rule):
    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        plain = sample if sample.draws is None else replace(sample, counts=sample.draws, draws=None)
        model = method.learner(plain, plain.equal_weights())
        yield Round(model, {"unsolved": float(not getattr(model, "converged", True))})

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return (Curve("unsolved", CurveStyle("stopped at the solver's limit", "")),)


def rival_method(
    rival: Rival, settings: Rivals, target: Target, metrics: tuple[str, ...] = (), balance: bool = False
) -> Method:
    """Weights and `balance` count in its training error, as in boosting's, but not in its fit."""
    kind = LearnerKind(rival.title, lambda *_: lambda sample, _: rival.fit(sample, settings), blocks=False)
    return Method(
        _Once(), target, 1, {}, rival.title, kind, kind.make({}, target), metrics=metrics, balance=balance
    )
