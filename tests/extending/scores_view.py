"""A view that the product has never heard of: the scores of the rows, above their changes."""

import numpy as np

from core.analysis.pictures.marks import Dots, Key, Line, Panel, Picture, Scale

TEAL = "#00a0a0"


def scores_picture(moment):
    scores = moment.fit.scores(moment.voted)
    rows = np.arange(len(scores))
    across = Scale("row", (-1, len(rows)), whole=True)
    panels = [
        Panel(across, Scale("score", (-3, 3)), {"scores": Dots(rows, scores, TEAL, 20, points=rows)}),
        Panel(across, Scale("thousandths", (-3000, 3000)), {"line": Line(rows, 1000 * scores, "ink")}),
    ]
    return Picture(f"after round {moment.voted}", panels, [Key("f(x) <b>", TEAL, marker="o")])
