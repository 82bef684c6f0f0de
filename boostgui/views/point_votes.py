"""How each round voted on one point."""

import numpy as np

from core.analysis.moment import Moment
from core.analysis.pictures.marks import Band, Guide, Key, Line, Marks, Panel, Picture, Scale
from core.analysis.traces import thinned
from core.analysis.words import numbers
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import CURVES

_RIGHT, _WRONG = CURVES["train"].colour, CURVES["test"].colour


def point_votes(moment: Moment, point: int, votes: Floats) -> Picture:
    votes = votes * moment.score_factor
    total, kept = np.cumsum(votes), thinned(votes)
    x = (kept[:, None] + 1 + np.array([-0.4, -0.4, 0.4, 0.4])).ravel()
    heights = (votes[kept, None] * [0, 1, 1, 0]).ravel()
    marks: Marks = {
        "right": Band(x, 0, heights.clip(min=0), _RIGHT, 0.8),
        "wrong": Band(x, 0, heights.clip(max=0), _WRONG, 0.8),
        "sum": Line(np.add(kept, 1.0), total[kept], "ink", 1.8),
        "cursor": Guide(moment.voted, "accent"),
    }
    everything = np.concatenate([votes, total, [-0.1, 0.1]])
    across = Scale("round", (0.4, len(moment.fit.rounds) + 0.6), whole=True)
    up = Scale("vote for its class", (1.1 * everything.min(), 1.1 * everything.max()))
    keys = [
        Key(f"{numbers.point_name(moment, point)}, class {numbers.point_class(moment, point)}"),
        Key("right", _RIGHT, marker="s"),
        Key("wrong", _WRONG, marker="s"),
        Key(f"sum  {wording.number(float(votes[: moment.voted].sum()))}", "ink"),
    ]
    return Picture(moment.fit.name, [Panel(across, up, marks)], keys)
