"""What gradient boosting and forests share: each round grows trees of its own."""

from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.base.options import Option
from core.base.palette import LOSS_COLOUR, CurveStyle
from core.learners.base import LearnerKind
from core.learners.grower import Limits
from core.learners.tree_search import GROWN_TREE
from core.model.sample import Problem
from core.model.target import CLASSES, LARGEST_ERROR, Number
from core.rules.base import Method, Rule
from core.rules.parts import Curve

LEAVES = Option("leaves", "Leaves", "The number of leaves", None, int, 2, none="no limit", lifts="depth")
TRAIN_LOSS = CurveStyle("training loss", LOSS_COLOUR, (1, 1.5), "^")
TEST_LOSS = CurveStyle("test loss", "#a9561e", (5, 1.5, 1, 1.5), "v")

_MOST_BYTES = 4 << 30  # for the trees of one model
_BYTES_PER_TREE, _BYTES_PER_NODE = 1500, 56


class TreeGrowing(Rule):
    targets = (*CLASSES, Number)
    learners = ("tree",)
    symbol = "T"  # h is the curvature

    def learner_kind(self, name: str) -> LearnerKind:
        return GROWN_TREE

    def limits(self, method: Method, features: int) -> Limits:
        return Limits.of(method.options)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        train = Curve("train_loss", TRAIN_LOSS, method.loss.of)
        return train, replace(train, key="test_loss", style=TEST_LOSS, on_test_rows=True)

    def trees_per_round(self, method: Method) -> int:
        return 1

    def usual_nodes(self, method: Method, rows: int) -> float:
        """Roughly how many a tree has."""
        limits = Limits.of(method.options)
        return limits.most_nodes(rows // limits.min_leaf)

    def check(self, method: Method, problem: Problem) -> None:
        if np.abs(problem.y).max() > LARGEST_ERROR / 10:
            raise InputError(
                f"The numbers to predict reach {np.abs(problem.y).max():.3g}, too large to square. "
                "Give them in a larger unit."
            )
        per_round, rows = self.trees_per_round(method), len(problem.y)
        node_bytes = _BYTES_PER_NODE + 8 * method.target.zero_scores(1).size / per_round
        trees = method.rounds * per_round
        needed = trees * (_BYTES_PER_TREE + node_bytes * self.usual_nodes(method, rows))
        if needed > _MOST_BYTES:
            raise InputError(
                f"{trees:,} trees of this size on {rows:,} rows could take {needed / 2**30:,.0f} GB "
                f"of memory, and the limit is {_MOST_BYTES >> 30} GB. Use fewer rounds or smaller trees."
            )
