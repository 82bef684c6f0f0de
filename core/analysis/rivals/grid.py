"""The grid on which boundaries are drawn, for data that lies in a line or a plane."""

from dataclasses import dataclass

import numpy as np

from core.analysis.geometry.plane import Extent, Plane
from core.analysis.geometry.vote_map import VoteMap
from core.base.numeric import Floats
from core.data.task import Task
from core.model.round import Hypothesis

_FINE, _COARSE, _MANY_ROWS = 320, 128, 1000


@dataclass(frozen=True, eq=False)
class PlaneGrid:
    extent: Extent
    features: int
    cells: int

    @classmethod
    def of(cls, task: Task) -> "PlaneGrid | None":
        rows, features = task.problem.X.shape
        if features > 2:
            return None
        return cls(Plane(task, (0, features - 1)).extent, features, _FINE if rows <= _MANY_ROWS else _COARSE)

    def vote(self, model: Hypothesis) -> VoteMap:
        shares = (np.arange(self.cells) + 0.5) / self.cells
        x, y = np.meshgrid(*(low + (high - low) * shares for low, high in self.extent))
        grid = np.column_stack([x.ravel(), y.ravel()][: self.features])
        return VoteMap.of_grid(model.predict(grid), self.extent)

    def shares(self, X: Floats) -> Floats:
        """Each row's place on the sheet, from 0 to 1 along both axes."""
        (left, right), (low, high) = self.extent
        up = X[:, 1] if X.shape[1] == 2 else np.zeros(len(X))
        return np.column_stack([(X[:, 0] - left) / (right - left), (up - low) / (high - low)])
