"""Choosing settings and explaining a model, in the window."""

import time

import pytest

from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.evaluation.sweep import InnerChoice, RunBlock, Sweep
from core.evaluation.tuning import Tuning, Varied
from core.experiment import Experiment
from core.process.progress import report
from core.rules.settings import Boosting


def vary(gui, view, title):
    view.menu.aboutToShow.emit()
    (action,) = [each for each in view.menu.actions() if each.text() == title]
    action.trigger()
    gui.settle()


def names(picture):
    return [name for _, name in picture.plots[0].panel.y.names]


def test_from_no_sweep_to_an_adopted_cell(gui):
    gui.open(Experiment(DataSource("bupa"), boosting=Boosting(4, "gentle")))
    view, workspace = gui.show("sweep").view, gui.workspace
    vary(gui, view, "Learning rate")
    assert workspace.experiment.evaluation.protocol == "cv"
    gui.type_in(view.fields["learning_rate"], "0.5, fast")
    assert "fast" in view.verdict.text()
    gui.type_in(view.fields["learning_rate"], "0.5, 1")
    assert "optimistic" in view.verdict.text()
    first = workspace.result.sweep.best_round(workspace.result.sweep.cells[0])
    gui.stroke(view.curves.plots[0], (first.round, first.value))
    assert dict(workspace.experiment.boosting.options) == {"learning_rate": 0.5}

    vary(gui, view, "Rule")
    gui.type_in(view.fields["algorithm"], "real, logit")
    gui.click(view.nested)
    assert "Honest error" in view.verdict.text()
    before = workspace.result.sweep
    gui.stroke(view.map.plots[0], (1, -1))
    assert workspace.experiment.boosting == Boosting(4, "logit", learning_rate=1)
    assert workspace.result.history.estimate("test", workspace.moment.cursor).mean == pytest.approx(
        before.best_round(before.cells[3]).value
    )
    assert workspace.result.sweep.histories == before.histories

    workspace.choose_data(DataSource("six-points"))
    gui.settle()
    assert gui.show("sweep").view.invitation.isVisible()
    assert workspace.problem is None


@pytest.mark.parametrize(
    ("held_at", "doing", "chosen"),
    [(RunBlock, "Trying settings", False), (InnerChoice, "Nested cross-validation", True)],
)
def test_stop_ends_a_sweep(gui, monkeypatch, held_at, doing, chosen):
    compute, workspace = Sweep.compute, gui.workspace

    def hold_while(condition):
        while condition():
            report()
            time.sleep(0.002)

    def held_until_stopped(sweep):
        # The status names no step until the new result is on show.
        hold_while(lambda: workspace.result.sweep is not sweep)
        for event in compute(sweep):
            yield event
            if isinstance(event, held_at):
                hold_while(lambda: True)

    # A sweep left to run may be past this step before the window has drawn it.
    monkeypatch.setattr(Sweep, "compute", held_until_stopped)
    tuning = Tuning((Varied("learning_rate", (0.1, 0.2, 0.3)),), nested=True)
    gui.show("sweep")
    workspace.open(Experiment(DataSource("bupa"), evaluation=Evaluation("cv"), tuning=tuning), workspace.view)
    gui.until(lambda: workspace.status.doing == doing)
    workspace.stop()
    gui.settle()
    assert workspace.status.stopped
    assert not workspace.result.complete
    assert (workspace.result.choice is not None) == chosen
    assert workspace.result.sweep.nested is None


@pytest.mark.parametrize(
    ("data", "rule"), [("bupa", "discrete"), ("diabetes", "gradient"), ("blobs", "newton")]
)
def test_columns_and_one_row(gui, data, rule):
    gui.open(Experiment(DataSource(data), boosting=Boosting(3, rule), evaluation=Evaluation("cv", 2)))
    view, workspace = gui.show("importance").view, gui.workspace
    ranked = [name for name, _, _ in workspace.result.importance_after(3).fill().ranked()]
    assert [each.split(":")[0] for each in names(view.bars)] == ranked
    gui.stroke(view.bars.plots[0], (0, -1))
    assert view.shape.plots[0].panel.x.title == ranked[1]
    gui.choose(view.second, f"and {ranked[0]}")
    assert view.shape.plots[0].panel.y.title == ranked[0]
    gui.choose(view.second, "alone")
    assert workspace.view.columns == (ranked[1],)
    gui.click(view.always)
    assert workspace.result.importance.complete

    workspace.set_view(selection=7, round=2)
    picture = gui.show("one-row").view.picture
    score = workspace.result.fit.scores(2)[7].max()
    assert picture.plots[0].panel.marks["ends"].x[-1] == pytest.approx(score)


def test_without_held_out_rows_there_is_dependence_and_no_importance(gui):
    gui.open(Experiment(DataSource("bupa"), boosting=Boosting(3)))
    view = gui.show("importance").view
    assert view.shape.isVisible()
    assert not view.bars.isVisible()
    assert "held-out" in view.note.text()
