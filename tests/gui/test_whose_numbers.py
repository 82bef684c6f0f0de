"""Every number on screen says whose it is."""

from dataclasses import replace

import pytest

from core.analysis.words.differences import difference_labels
from core.data.points import FOUR_POINTS
from core.data.source import PAINTED, DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.rules.settings import Boosting

FOLDS = Experiment(DataSource("bupa"), boosting=Boosting(20), evaluation=Evaluation("cv"))


def test_confusion_shows_the_held_out_rows_at_the_cursor(gui):
    gui.open(FOLDS)
    pane, errors = gui.show("confusion"), gui.workspace.result.history.values("test")
    for t in (20, 3):
        gui.workspace.go_to(t)
        gui.settle()
        assert pane.view.shown["test"].matrix.sum(axis=1).tolist() == [145, 200]
        assert pane.view.shown["test"].error == pytest.approx(errors[:, t - 1].mean())
    assert pane.subject.text().startswith("held out: pooled from 5 folds")
    gui.workspace.set_view(replicate=1)
    gui.settle()
    assert pane.view.shown["test"].error == pytest.approx(errors[1, 2])
    assert pane.subject.text().startswith("fold 2 of 5")


def test_a_mean_and_one_models_error_have_two_names(gui):
    gui.open(FOLDS)
    assert gui.window.stage.right.view.legend.keys[0].text.startswith("mean training error  ")
    assert "training error (all 345 rows)" in gui.window.cursor_bar.formula.shown[1]


def test_a_long_legend_drops_no_key_in_silence(gui):
    runs = [replace(FOLDS, boosting=Boosting(3 + n, learning_rate=1 / n), seed=n) for n in range(1, 6)]
    gui.open(runs[0])
    gui.workspace.set_pinned(tuple(map(run, runs[1:])))
    gui.settle()
    view = gui.window.stage.right.view
    assert [key for key, _ in view.legend.in_sight()] == view.legend.keys
    assert len({box.top() for _, box in view.legend.in_sight()}) > 6
    view.resize(240, 150)
    *drawn, last = (key.text for key, _ in view.legend.in_sight())
    assert last.startswith(f"and {len(view.legend.keys) - len(drawn)} more")


@pytest.mark.parametrize(
    ("one", "other", "labels"),
    [
        (
            {"data": DataSource("ring", ToySettings(20, flip=0.1))},
            {"data": DataSource(PAINTED, points=FOUR_POINTS.points)},
            ["ring, rows = 20, flipped = 0.1", "painted, 4 points"],
        ),
        ({"data": DataSource("ring", ToySettings(flip=0.1))}, {}, ["flipped = 0.1", "flipped = 0"]),
        ({"boosting": Boosting(1, learner="tree", depth=None)}, {}, ["tree, depth = no limit", "stump"]),
        ({"evaluation": Evaluation("cv", folds=2)}, {}, ["cross-validation, folds = 2", "all rows"]),
    ],
)
def test_a_label_names_only_settings_that_act_on_its_run(one, other, labels):
    results = [run(replace(Experiment(boosting=Boosting(1)), **each)) for each in (one, other)]
    assert difference_labels(results) == labels
