"""How each round voted on one point, or moved its prediction."""

import numpy as np

from core.analysis.geometry.plane import padded_range
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Band, Guide, Key, Line, Marks, Panel, Picture, Scale
from core.analysis.traces import thinned
from core.analysis.words import numbers
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import CURVES

_RIGHT, _WRONG = CURVES["train"].colour, CURVES["test"].colour


def point_votes(moment: Moment, point: int, votes: Floats) -> Picture:
    """`votes` start with what it has before round 1."""
    votes, name = votes * moment.score_factor, numbers.point_name(moment, point)
    total, kept = np.cumsum(votes), np.append(0, thinned(votes[1:]) + 1)
    now, marks = wording.number(float(total[min(moment.voted, len(total) - 1)])), Marks()
    if moment.task.groups:
        bars = kept[1:]
        x = (bars[:, None] + np.array([-0.4, -0.4, 0.4, 0.4])).ravel()
        heights = (votes[bars, None] * [0, 1, 1, 0]).ravel()
        marks["right"] = Band(x, 0, heights.clip(min=0), _RIGHT, 0.8)
        marks["wrong"] = Band(x, 0, heights.clip(max=0), _WRONG, 0.8)
        everything = np.concatenate([votes, total, [-0.1, 0.1]])
        up = Scale("vote for its class", (1.1 * everything.min(), 1.1 * everything.max()))
        keys = [
            Key(f"{name}, class {numbers.point_class(moment, point)}"),
            Key("right", _RIGHT, marker="s"),
            Key("wrong", _WRONG, marker="s"),
            Key(f"sum  {now}", "ink"),
        ]
    else:
        kept, y = kept[int(moment.fit.combination.averages) :], float(moment.fit.y[point])
        marks["true"] = Guide(y, _RIGHT, 1.5, (4, 3), upright=False)
        up = Scale("F(x)", padded_range(np.append(total[kept], y)))
        keys = [
            Key(name),
            Key(numbers.point_class(moment, point), _RIGHT, (4, 3), width=1.5),
            Key(f"F(x) = {now}", "ink"),
        ]
    marks["sum"] = Line(kept.astype(np.float64), total[kept], "ink", 1.8)
    marks["cursor"] = Guide(moment.voted, "accent")
    across = Scale("round", (0, len(moment.fit.rounds) + 0.6), whole=True)
    return Picture(moment.fit.name, [Panel(across, up, marks)], keys)
