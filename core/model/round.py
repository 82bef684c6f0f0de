"""One round of a model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

import numpy as np

from core.base.numeric import Floats
from core.model.stump import AnyStump, tree_of
from core.model.tree import Tree, TreePerClass

Stop = Literal["completed", "perfect", "stalled"]


class Hypothesis(Protocol):
    """`str` describes it in a few words."""

    def predict(self, X: Floats) -> Floats:
        """A vote per row, or per row and class."""


@dataclass(frozen=True, slots=True)
class Round:
    hypothesis: Hypothesis
    numbers: Mapping[str, float] = field(default_factory=dict)  # the rule's quantities, by key
    scale: float = 1.0  # from the hypothesis's votes to their addition to the score
    stop: Stop | None = None  # set where the run cannot go on
    placed: Literal["as given", "flipped"] | None = None

    def addition(self, X: Floats) -> Floats:
        return self.scale * self.hypothesis.predict(X)

    @property
    def stump(self) -> AnyStump | None:
        return self.hypothesis if isinstance(self.hypothesis, AnyStump) else None

    @property
    def trees(self) -> tuple[Tree, ...]:
        """One, or one for each class; none for a hypothesis of another shape."""
        if isinstance(self.hypothesis, TreePerClass):
            return self.hypothesis.trees
        if isinstance(self.hypothesis, Tree):
            return (self.hypothesis,)
        return (tree_of(self.stump),) if self.stump else ()

    @property
    def strength(self) -> float:
        """The most that this round adds to any score; margins are divided by the sum of these."""
        if self.alpha is not None:
            return self.alpha
        votes = (float(np.abs(tree.value[tree.leaves]).max()) for tree in self.trees)
        return self.scale * max(votes, default=1.0)

    # Scripts read these three, in Schapire's notation. Each is None where the rule has no such number.
    @property
    def epsilon(self) -> float | None:
        return self.numbers.get("epsilon")

    @property
    def alpha(self) -> float | None:
        return self.numbers.get("alpha")

    @property
    def z(self) -> float | None:
        return self.numbers.get("z")
