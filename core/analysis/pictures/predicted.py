"""Predicted against true values, for the training rows and for those held out."""

import numpy as np

from core.analysis.geometry.plane import padded_range
from core.analysis.geometry.sampling import some_of
from core.analysis.held_out import HeldOut
from core.analysis.misses import Misses
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Dots, Key, Line, Marks, Panel, Picture, Scale
from core.base import wording
from core.base.numeric import Floats, Ints
from core.base.palette import CURVES

_MOST_DOTS = 2000


def predicted_pictures(moment: Moment, held: HeldOut | None) -> tuple[Picture, Picture | None]:
    fit, t, rows = moment.fit, moment.voted, moment.fit.train_points
    y, scores = fit.y[rows], fit.scores(t)[rows]
    whose = held.whose if held else f"{fit.name}, after round {t:,}; no row is held out"
    name = wording.shorten(moment.task.dataset.label, 30)
    across = Scale(f"true {name}", padded_range(fit.y))
    up = Scale("predicted", padded_range(np.concatenate([fit.y, scores, held.scores if held else []])))

    def picture(
        curve: str,
        title: str,
        y: Floats,
        scores: Floats,
        points: Ints,
        counts: Floats | Ints | None,
    ) -> Picture:
        colour, misses = CURVES[curve].colour, Misses.of(y, scores, counts)
        marks = _marks(y, scores, points, colour, np.array(across.span), moment.selection)
        some = f" ({_MOST_DOTS:,} drawn)" * (len(y) > _MOST_DOTS)
        keys = [
            Key(title + some, colour, marker="o"),
            Key(f"MSE {wording.number(misses.squared)}"),
            Key(f"mean |error| {wording.number(misses.absolute)}"),
            Key(f"R² {wording.number(misses.r_squared)}"),
        ]
        return Picture(whose, [Panel(across, up, marks)], keys)

    training = picture("train", "training", y, scores, rows, fit.sample.counts[rows])
    return training, picture("test", held.title, held.y, held.scores, held.points, None) if held else None


def _marks(
    y: Floats, scores: Floats, points: Ints, colour: str, ends: Floats, selection: int | None
) -> Marks:
    kept = some_of(np.arange(len(y)), _MOST_DOTS)
    size, opacity = (9, 1.0) if len(y) <= 60 else (6, 0.7) if len(y) <= 600 else (4, 0.5)
    chosen = points == selection
    return {
        "exact": Line(ends, ends, "faint", 1.3, (4, 3)),
        "rows": Dots(
            y[kept],
            scores[kept],
            colour,
            size,
            opacity=opacity,
            points=points[kept],
        ),
        "selection": Dots(y[chosen], scores[chosen], "accent", 20, ring=1.3),
    }
