"""Every view gives a picture, or one line that says why there is none."""

import numpy as np
import pytest

from boostgui.views.kind import RIVALRY
from boostgui.widgets.formula import FormulaLabel
from core.data.read_settings import ReadSettings
from core.data.source import PAINTED, DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.rules.settings import Boosting
from tests.gui.checks import assert_views_agree

FEW = Boosting(4)
LECTURE = {
    "canvas",
    "curves",
    "rounds",
    "weights",
    "why-stump",
    "why-alpha",
    "bound",
    "margins",
    "features",
    "sum",
    "confusion",
    "rows",
}
NOT_DISCRETE = {"why-stump", "why-alpha"}
NUMBER = {"why-alpha", "margins"}
STATES = [*((1, step, "hastie") for step in range(4)), (0, 3, "schapire"), (None, 3, "schapire")]


def colours_in(widget):
    picture = widget.grab().toImage()
    pixels = np.frombuffer(picture.constBits(), np.uint32)
    return len(np.unique(pixels[1:][pixels[1:] != pixels[:-1]]))


def painted(*points):
    return Experiment(DataSource(PAINTED, points=points), boosting=FEW)


def toy(**boosting):
    return Experiment(DataSource("ring", ToySettings(40)), boosting=Boosting(4, **boosting))


def digits(**boosting):
    return Experiment(DataSource("digits", train_rows=100), boosting=Boosting(3, **boosting))


# Each with the lecture's views that may decline to draw it.
CASES = {
    "perfect": (painted((0, 0, -1), (1, 0, -1), (2, 1, 1)), set()),
    "stalled": (Experiment(DataSource("xor-corners")), {"features"}),
    "two rows": (painted((0, 0, -1), (0, 0, 1)), {"features"}),
    "one row to train": (
        Experiment(painted((0, 0, -1), (1, 1, 1)).data, evaluation=Evaluation("holdout")),
        {"features"},
    ),
    "huge values": (painted((-1e300, 1e-300, -1), (1e300, 0, 1), (0, 2e-300, 1), (5, 0, -1)), set()),
    "the largest floats": ("a,b,y\n1.7e308,5e-324,p\n-1.7e308,0,q\n5e-324,1e308,q\n,-1e308,p\n", set()),
    "one feature": ("x,y\n" + "".join(f"{i * 1.5},{'ab'[i % 3 == 0]}\n" for i in range(20)), set()),
    "markup": ("<b>a&b,$x_1$,y\n1.5,,<i>\n2.5,NA,<i>\n3.5,,=1\n0.5,,=1\n", set()),
    "categories and gaps": (
        Experiment(DataSource("house-votes"), boosting=FEW, evaluation=Evaluation("holdout")),
        set(),
    ),
    "100,000 rows": (Experiment(DataSource("ring", ToySettings(100_000)), boosting=FEW), set()),
    "real": (toy(algorithm="real"), NOT_DISCRETE),
    "logit": (toy(algorithm="logit"), NOT_DISCRETE),
    "trees": (toy(learner="tree", learning_rate=0.5), {"features"}),
    "samme": (digits(), NOT_DISCRETE | {"bound"}),
    "mh": (digits(algorithm="mh"), {"why-stump", "bound"}),
    "gentle trees": (toy(algorithm="gentle", learner="tree"), {"why-alpha"}),
    "gradient, ten classes": (digits(algorithm="gradient", subsample=0.5), {"why-alpha"}),
    "newton, gaps": (
        Experiment(DataSource("house-votes"), boosting=Boosting(3, "newton", gamma=5)),
        {"why-alpha"},
    ),
    "forest": (digits(algorithm="forest"), {"why-alpha", "bound"}),
    "huber": (
        Experiment(
            DataSource("six-points"), boosting=Boosting(3, loss="huber"), evaluation=Evaluation("loo")
        ),
        NUMBER,
    ),
    "bagged number": (
        Experiment(DataSource("diabetes"), boosting=Boosting(3, "bagging")),
        NUMBER | {"bound"},
    ),
    "one number": ("x,y\n1,2.5\n1,2.5\n,2.5\n", NUMBER | {"features"}),
    "huge numbers": ("<b>x,y\n1e300,1e120\n-1e300,-1e120\n,0.5\n3,1e-200\n", NUMBER),
}


@pytest.mark.parametrize("case", CASES)
def test_every_view(gui, case, tmp_path):
    experiment, declined = CASES[case]
    if isinstance(experiment, str):
        (tmp_path / "data.csv").write_text(experiment)
        read = ReadSettings(target="y" if "margins" in declined else None)
        experiment = Experiment(DataSource(str(tmp_path / "data.csv"), read=read), boosting=FEW)
    gui.open(experiment, selection=0, exact=True)
    assert gui.workspace.problem is None and gui.workspace.result.experiment == experiment
    offer, pane = gui.window.stage.offer, gui.window.stage.left
    excused = LECTURE - offer.keys()
    for name, kind in offer.items():
        for round, step, notation in STATES[-1:] if kind.group == RIVALRY else STATES:
            gui.workspace.set_view(round=round, step=step, notation=notation, hide_future=round == 1)
            gui.show(name)
            assert_views_agree(gui.window)
        # A part that is shown before it has a parent becomes a window, and takes the keyboard.
        assert gui.window.isActiveWindow(), name
        if pane.placeholder is None:
            assert colours_in(pane.view) > 10, name
            assert not any(each.as_typed for each in pane.findChildren(FormulaLabel)), name
        else:
            assert "\n" not in pane.placeholder and "could not be drawn" not in pane.placeholder
            excused.add(name)
    assert excused & LECTURE == declined
