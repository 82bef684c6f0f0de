"""Discrete AdaBoost (Freund and Schapire 1997)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from core.base.numeric import TAU, ordered_sum
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.rules.base import Method, Rule, Twin
from core.rules.discrete_compiled import CompiledDiscrete
from core.rules.discrete_exact import ExactDiscrete
from core.rules.parts import ExactRun
from core.rules.weighted_vote import Bounds, WeightedVote


class Discrete(WeightedVote):
    name, title = "discrete", "Discrete AdaBoost"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        X, y = sample.problem.X, sample.problem.y
        D, bounds = sample.equal_weights(), Bounds()
        for t in count(1):
            placed = method.placed.get(t)
            h = placed or method.learner(sample, D)
            wrong = h.predict(X) != y
            if placed and ordered_sum(D * wrong) > 0.5 + TAU:
                h, wrong = placed.flipped(), ~wrong
            epsilon = ordered_sum(D * wrong)

            if not (wrong & sample.drawn).any():
                this = bounds.perfect(h)
            elif epsilon >= 0.5 - TAU:
                this = bounds.round(h, epsilon, 0.0, 1.0, None if placed else "stalled")
            else:
                alpha = method.options["learning_rate"] * 0.5 * math.log((1 - epsilon) / epsilon)
                more, less = math.exp(alpha), math.exp(-alpha)
                Z = epsilon * more + ordered_sum(D * ~wrong) * less
                D = sample.floored(D * np.where(wrong, more / Z, less / Z))
                this = bounds.round(h, epsilon, alpha, Z)

            yield replace(this, placed="as given" if h is placed else "flipped") if placed else this
            if this.stop:
                return

    @classmethod
    def named_as(cls, rule: Rule) -> "Discrete":
        """For the rules that come down to this one on two classes."""
        same = cls()
        same.name, same.title = rule.name, rule.title
        return same

    # A subclass may boost in its own way, so what follows is for this very class.

    def is_classic(self, method: Method) -> bool:
        return type(self) is Discrete and method.uses_stumps

    def twin(self, method: Method) -> Twin | None:
        return CompiledDiscrete(method) if method.classic and not method.placed else None

    def seconds(self, method: Method, problem: Problem, fits: int) -> float:
        side_by_side = 1 + (fits - 1) / 10 if method.classic else fits
        return side_by_side * super().seconds(method, problem, 1)

    def why_not_exact(self, method: Method) -> str:
        plain = type(self) is Discrete and method.options["learning_rate"] == 1
        return "" if plain else "Exact values need discrete AdaBoost with learning rate 1."

    def exact(self, sample: Sample, method: Method, rounds: Sequence[Round]) -> ExactRun:
        return ExactDiscrete(sample, rounds)
