"""The presented screen: its type and layout, its sliders, two runs side by side, and the next screen."""

import base64
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from boostgui.actions.lessons_player import Player
from boostgui.widgets.plot import Plot
from core.base.assets import ASSETS
from core.base.records import with_value
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.lessons.lesson import LESSON_FILE, Lesson, Step
from core.rules.settings import Boosting
from tests.gui.checks import assert_views_agree, lines
from tests.gui.hall import box_of, in_sight, in_the_hall, layout_faults, line_heights

WAVE = Experiment(DataSource("wave"), boosting=Boosting(20, "gradient"))
FULL_STEP = with_value(WAVE, "boosting.learning_rate", 1.0)
PAIR = ViewState(round=12, enlarged="canvas", side_by_side=True, sliders=("round", "learning_rate", "noise"))
WORDS = {"text": "Each tree is fitted to what the sum so far has left over.", "points": ("One.", "Two.")}
ASKED = {"question": "What is the training error?", "answer": "It is <<train>>."}


def play(gui, folder, *steps):
    LESSON_FILE.write(path := folder / "a.lesson.json", Lesson("A lesson", steps=steps))
    gui.window.open_path(path)
    gui.settle()
    return gui.window.findChild(Player)


def places(gui, *more):
    return [box_of(each) for each in (*gui.window.stage.shown(), *in_sight(gui.window, Plot), *more)]


def drag(gui, name, *shares):
    """With the mouse, which is left pressed."""
    slider = gui.window.sliders.sliders[name].slider

    def at(share):
        end = slider.height() // 2
        return QPoint(round(end + share * (slider.width() - 2 * end)), end)

    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=at(slider.value() / slider.maximum()))
    for share in shares:
        QTest.mouseMove(slider, at(share))
    gui.settle()
    assert slider.isSliderDown()
    return lambda: QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=at(shares[-1]))


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_every_kind_of_screen_is_read_from_the_back_and_stands_still(gui, tmp_path, size):
    picture = base64.b64encode((ASSETS / "icon.png").read_bytes()).decode()
    few = Experiment(DataSource("ten-points"), boosting=Boosting(3))
    in_the_hall(gui, size)
    player = play(
        gui,
        tmp_path,
        Step("Two views", experiment=few, view=ViewState(round=3, exact=True), **WORDS, **ASKED),
        Step("One view", experiment=few, view=ViewState(round=2, enlarged="canvas"), **WORDS),
        Step("No words", experiment=few, view=ViewState(round=2, exact=True)),
        Step("Two runs", experiment=WAVE, view=PAIR, pinned=(FULL_STEP,), **ASKED),
        Step("A picture", experiment=WAVE, views=False, picture=picture, **WORDS),
    )
    for step in player.lesson.steps:
        before = places(gui, player.panel, player.panel.words.text)
        gui.press(*["PgDown"] * step.clicks)
        assert places(gui, player.panel, player.panel.words.text) == before, step.title
        assert {text: px for text, px in line_heights(gui.window).items() if px < 32 * size[1] / 1080} == {}
        assert layout_faults(gui.window) == [] and not in_sight(gui.window, QAbstractButton), step.title
        for key in ["Left"] * 5 * step.views:
            gui.press(key)
            assert places(gui, player.panel, player.panel.words.text) == before, step.title
            assert layout_faults(gui.window) == [], step.title
        gui.press("PgDown")
    assert not gui.window.stage.isVisible() and player.panel.words.picture.height() > size[1] / 2
    player.close()
    assert gui.window.stage.isVisible()


def test_the_tabs_stay_where_they_are(gui):
    stage = gui.window.stage
    before = [box_of(each) for each in (stage.tabs, *stage.shown())]
    for tab in ("confusion", "margins", "rounds"):
        gui.workspace.set_view(tab=tab)
        gui.settle()
        assert [box_of(each) for each in (stage.tabs, *stage.shown())] == before


def test_the_clicker_goes_through_points_and_answer_and_back(gui, tmp_path):
    player, told = play(gui, tmp_path, Step(**WORDS, **ASKED), Step("The end", views=False)), []
    player.changed.connect(lambda: told.append((player.index, player.clicks)))
    assert player.upcoming.step.title == "The end"

    def shown():
        return player.index, sum(each.isVisible() for each in player.panel.words.labels)

    seen = [shown()]
    for key in ["PgDown"] * 4 + ["PgUp"] * 4:
        gui.press(key)
        seen.append(shown())
    # The question comes with the last point.
    assert seen[:5] == [(0, 1), (0, 2), (0, 4), (0, 5), (1, 0)] == seen[:3:-1]
    assert told[:4] == [(0, 1), (0, 2), (0, 3), (1, 0)]


def test_the_neighbouring_screens_are_ready_and_no_half_picture_is_painted(gui, tmp_path):
    split = replace(WAVE, evaluation=Evaluation("holdout"))
    pair = Step(
        text="<<train>>", experiment=split, view=PAIR, pinned=(replace(split, boosting=FULL_STEP.boosting),)
    )
    player = play(gui, tmp_path, Step(text="<<train>>", view=ViewState(panes=("margins",))), pair)
    workspace, stage, painted = gui.workspace, gui.window.stage, []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.append([pane.placeholder for pane in stage.shown() if pane.placeholder is not None])
            return False

    watcher = Watcher(stage)
    for pane in stage.panes:
        pane.installEventFilter(watcher)
    for key, step in zip(("PgDown", "PgUp"), player.lesson.steps[::-1], strict=True):
        QTest.keySequence(gui.window, QKeySequence(key))  # and no turn of the event loop
        assert workspace.result.experiment == step.experiment and not workspace.jobs.busy("run")
        assert tuple(each.experiment for each in workspace.pinned) == step.pinned
        assert len(workspace.moment.fit.rounds) == step.experiment.boosting.rounds
        assert "…" not in player.panel.words.text.shown[0]
        gui.settle()
        assert_views_agree(gui.window)
    assert painted and not any(painted)


def test_what_the_next_screens_view_must_work_out_is_there_at_once(gui, tmp_path):
    play(gui, tmp_path, Step(views=False), Step(experiment=WAVE, view=ViewState(enlarged="importance")))
    QTest.keySequence(gui.window, QKeySequence("PgDown"))
    pane = gui.window.stage.left
    pane.draw(gui.workspace.moment)
    assert pane.name == "importance" and pane.placeholder is None and not pane.view.working


def test_a_screen_that_cannot_run_says_so_only_in_its_turn(gui, tmp_path):
    play(gui, tmp_path, Step(), Step(experiment=replace(WAVE, boosting=Boosting(5, "gentle"))))
    assert gui.workspace.problem is None
    gui.press("PgDown")
    assert "number to predict" in gui.workspace.problem.text and gui.window.updatesEnabled()


def test_sliders_answer_as_they_are_dragged_and_move_what_two_runs_share(gui, tmp_path):
    gui.trigger("Pin this run")
    workspace, own_pins = gui.workspace, gui.workspace.pinned
    in_the_hall(gui)
    player = play(gui, tmp_path, Step(experiment=WAVE, view=PAIR, pinned=(FULL_STEP,), **ASKED))
    stage = gui.window.stage
    assert [pane.title.text() for pane in stage.shown()] == ["ν = 1", "ν = 0.1"]

    let_go = drag(gui, "noise", 0.5, 0.7, 1)
    noisy = [with_value(each, "data.toy.noise", 1.0) for each in (FULL_STEP, WAVE)]
    assert [pane.result.experiment for pane in stage.shown()] == noisy
    assert np.array_equal(workspace.beside.task.problem.y, workspace.result.task.problem.y)
    assert workspace.beside.summary("test").mean == pytest.approx(run(noisy[0]).summary("test").mean)
    let_go()
    drag(gui, "learning_rate", 1, 0)()  # past the other run's value
    assert [pane.title.text() for pane in stage.shown()] == ["ν = 1", "ν = 0.01"]
    drag(gui, "round", 0.25)()
    assert [pane.moment.cursor for pane in stage.shown()] == [5, 5]
    assert_views_agree(gui.window)

    assert QApplication.focusWidget() is stage
    gui.press("PgDown")
    assert player.clicks == 1
    player.close()
    assert workspace.pinned == own_pins


def test_a_slider_runs_what_would_wait_for_run(gui, monkeypatch):
    monkeypatch.setattr("core.experiment.result._CHEAP_SECONDS", 0)
    gui.open(WAVE, sliders=("depth",))
    drag(gui, "depth", 0.1, 0)()
    assert gui.workspace.result.complete and gui.workspace.result.method.options["depth"] == 1


def test_sliders_are_chosen_from_a_menu_and_a_wrong_name_gets_a_note(gui):
    gui.open(WAVE, sliders=("nois", "flip"))
    bar = gui.window.sliders
    assert "no slider 'nois'" in bar.note.text() and "flip" not in bar.note.text()
    gui.press("F5", "W")
    menu = QApplication.activePopupWidget()
    for text in ("Nois", "Flip", "Outliers"):
        next(each for each in menu.actions() if each.text() == text).trigger()
    menu.close()
    gui.settle()
    assert list(bar.sliders) == ["outliers"] and not bar.note.isVisible()


def test_the_room_made_for_two_runs_is_not_remembered_for_one(gui):
    gui.press("P", "V")
    gui.window.closing.emit()
    assert QSettings().contains("stage") and not QSettings().contains("side by side")


def test_a_pinned_run_stands_beside_this_one_on_the_same_axes(gui):
    stage, diabetes = gui.window.stage, replace(WAVE, data=DataSource("diabetes"))
    gui.open(replace(diabetes, boosting=Boosting(5, "forest")))
    assert not stage.pair.isVisible()
    gui.press("P")
    gui.open(diabetes, panes=("curves",))
    gui.click(stage.pair)
    assert [pane.title.text() for pane in stage.shown()[:2]] == ["Random forest", "Gradient boosting"]
    assert stage.twin.subject.text().startswith("round 5 ·")
    plots = [pane.view.plot for pane in (stage.twin, stage.left)]
    assert plots[0].own_range != plots[1].own_range and plots[0].box.viewRange() == plots[1].box.viewRange()
    for pane in (stage.twin, stage.left):
        assert lines(pane.view)["training error"].yData == pytest.approx(pane.result.summary("train").mean)
    for name in stage.offer:
        if stage.offer[name].group != "Its rivals":
            gui.workspace.set_view(panes=(name,))
            gui.settle()
            assert_views_agree(gui.window)
    gui.show("canvas")
    assert stage.twin.view.plot.panel.x.title == stage.left.view.plot.panel.x.title
    gui.press("Shift+P")
    assert stage.shown() == [stage.left] and stage.left.title.text() == "Canvas"
