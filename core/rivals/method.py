"""A rival as a method of one round, so that it runs and is measured just as boosting is."""

from collections.abc import Iterator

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
        model = method.learner(sample, sample.equal_weights())
        yield Round(model, {"unsolved": float(not getattr(model, "converged", True))})

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return (Curve("unsolved", CurveStyle("stopped at the solver's limit", "")),)


def rival_method(rival: Rival, settings: Rivals, target: Target) -> Method:
    kind = LearnerKind(rival.title, lambda *_: lambda sample, _: rival.fit(sample, settings), blocks=False)
    return Method(_Once(), target, 1, {}, rival.title, kind, kind.make({}, target))
