"""Two runs' differences, replicate by replicate, with the interval of their mean."""

import numpy as np

from core.analysis.duel import Duel
from core.analysis.pictures.marks import Band, Dots, Guide, Key, Marks, Panel, Picture, Scale
from core.base.palette import CURVES


def duel_picture(duel: Duel) -> Picture:
    interval, colour, last = duel.interval, CURVES["test"].colour, int(duel.replicates[-1]) + 1
    reach = 1.15 * max(np.abs([interval.low, interval.high, *duel.differences]).max(), 1e-9)
    across = Scale(duel.unit, (0.5, last + 0.5), whole=True)
    marks = Marks(
        interval=Band(across.span, interval.low, interval.high, "accent", 0.14),
        equal=Guide(0, "ink", 1, upright=False),
        mean=Guide(interval.mean, "accent", 2, upright=False),
        differences=Dots(
            duel.replicates.astype(np.float64) + 1, duel.differences, colour, 9 if last <= 50 else 5
        ),
    )
    keys = [Key(f"one {duel.unit}", colour, marker="o"), Key(f"mean {duel.numbers}", "accent")]
    after = " and ".join(f"{each:,}" for each in dict.fromkeys(duel.rounds))
    subject = f"held-out {duel.metric.title} after round {after}: {duel.subtraction}"
    return Picture(subject, [Panel(across, Scale("difference", (-reach, reach)), marks)], keys)
