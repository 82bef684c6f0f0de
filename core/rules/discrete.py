"""Discrete AdaBoost (Freund and Schapire 1997)."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from core.base.numeric import TAU, Floats, Ints, ordered_sum
from core.model.sample import Sample
from core.rules.base import Method, Round, Rule, Stop


def boost(sample: Sample, method: Method) -> Iterator[Round]:
    X, y = sample.problem.X, sample.problem.y
    D = sample.equal_weights()
    log_bound = total_alpha = 0.0
    for t in count(1):
        placed = method.placed.get(t)
        h = placed or method.learner(sample, D)
        wrong = h.predict(X) != y
        this = Round(h, placed="as given" if placed else None)
        if placed and ordered_sum(D * wrong) > 0.5 + TAU:
            wrong, this = ~wrong, Round(placed.flipped(), placed="flipped")
        epsilon = ordered_sum(D * wrong)

        if not (wrong & sample.drawn).any():
            # α would be infinite. Outweighing all earlier rounds gives the same predictions.
            yield replace(
                this, epsilon=0.0, alpha=1 + total_alpha, z=0.0, log_bound=-math.inf, stop="perfect"
            )
            return
        if epsilon >= 0.5 - TAU:
            stop: Stop | None = None if placed else "stalled"
            yield replace(this, epsilon=epsilon, alpha=0.0, z=1.0, log_bound=log_bound, stop=stop)
            if placed:
                continue
            return

        alpha = method.learning_rate * 0.5 * math.log((1 - epsilon) / epsilon)
        more, less = math.exp(alpha), math.exp(-alpha)
        Z = epsilon * more + ordered_sum(D * ~wrong) * less
        D = sample.floored(D * np.where(wrong, more / Z, less / Z))
        log_bound += math.log(Z)
        total_alpha += alpha
        yield Round(this.hypothesis, epsilon, alpha, Z, log_bound, placed=this.placed)


def exponential_log_weights(y: Ints, scores: Floats) -> Floats:
    return -y * scores


DISCRETE = Rule("discrete", "Discrete AdaBoost", boost, exponential_log_weights, is_discrete=True)
