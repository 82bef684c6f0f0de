"""Saved files with one value replaced, for the tests of the engine and of the window."""

import copy
import json
import math

from core.data.source import PAINTED, DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment, PlacedStump
from core.model.stump import Stump
from core.reports.settings import Report, Section
from core.rivals.settings import Rivals
from core.rules.settings import Boosting
from core.saving.codec import to_data
from core.saving.saved import Saved

POINTS = ((0, -1, -1), (1, 0, 1), (-1, 0, 1), (0, 1, -1), (2, 2, 1), (3, 1, -1))
WHOLE = {"format": "boostgui experiment", "version": 1, "files": {}} | to_data(
    Saved(
        Experiment(
            DataSource(PAINTED, points=POINTS),
            boosting=Boosting(3),
            evaluation=Evaluation("cv", 2),
            placed=(PlacedStump(1, Stump(0, 0.5, 1, -1)),),
            rivals=Rivals(("stump",)),
        ),
        report=Report(sections=(Section(),)),
    )
)
VALUES = (
    *(None, True, False, -1, 0, 1, 2, 7, -(2**31) + 1, 2**31 - 1, 10**400),
    *(0.5, -1e308, 1e308, 5e-324, math.nan, math.inf, "-inf", "", "x", "a\0b", "\ud800", "real", "x.py"),
    *([], [0, 0], [5, -1], ["x"], ["x", "x"], [[]], {}, {"x": 1}),
)


def places(data=WHOLE, path=()):
    inside = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in inside:
        yield (*path, key)
        yield from places(value, (*path, key))


def damaged(place, value):
    data = holder = copy.deepcopy(WHOLE)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return json.dumps(data).encode()
