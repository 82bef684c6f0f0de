"""Layers, zoom, equal axes, Your turn and the pseudocode, in the window."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetrics

from core.data.source import DataSource
from core.experiment import Experiment
from core.rules.parts import CHOICE, STEPS
from core.rules.settings import Boosting
from tests.gui.checks import assert_views_agree, marks
from tests.gui.driver import turn_wheel
from tests.gui.hall import in_the_hall
from tests.gui.test_lecture import dots_on_screen, in_sight

TEN = Experiment(DataSource("ten-points"), boosting=Boosting(3))


def switch(gui, canvas, title):
    menu = canvas.layers.menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == title).trigger()
    gui.settle()


def test_layers_and_equal_axes_are_switched_in_one_menu(gui):
    gui.open("ring")
    canvas = gui.window.stage.left.view
    for size in ((1366, 740), (1024, 900)):
        gui.window.resize(*size)
        gui.settle()
        assert np.divide(*canvas.plot.pixel_size()) == pytest.approx(1, abs=0.01)
    switch(gui, canvas, "Equal axes")
    assert np.divide(*canvas.plot.pixel_size()) != pytest.approx(1, abs=0.05)
    switch(gui, canvas, "The sum so far")
    assert "truth" in marks(canvas) and "shading" not in marks(canvas)
    switch(gui, canvas, "The usual layers")
    assert "shading" in marks(canvas)


def test_the_wheel_zooms_a_drag_pans_and_there_is_a_way_back(gui):
    gui.open(TEN, round=3)
    canvas = gui.window.stage.left.view
    plot, whole = canvas.plot, canvas.plot.box.viewRange()
    place = plot.mapFromScene(plot.box.mapViewToScene(QPointF(7, 8)))
    turn_wheel(plot.viewport(), place, 5)
    gui.settle()
    assert plot.box.mapSceneToView(plot.mapToScene(place)).toTuple() == pytest.approx((7, 8), abs=0.1)
    assert {word.text.split(":")[0] for word, _ in plot.words.placed if not word.bold} == {"#3", "#5"}
    assert_views_agree(gui.window)
    before = gui.workspace.view.zoom
    gui.stroke(plot, (7, 8), (8, 8))
    assert np.subtract(gui.workspace.view.zoom, before) == pytest.approx((-1, -1, 0, 0), abs=0.05)
    gui.click(canvas.show_all)
    assert plot.box.viewRange() == whole and not canvas.show_all.isVisible()
    for way_back in (lambda: gui.press("0"), lambda: gui.workspace.choose_data(DataSource("ring"))):
        turn_wheel(plot.viewport(), place, 1)
        assert gui.workspace.view.zoom
        way_back()
        assert gui.workspace.view.zoom is None


def test_your_turn_rings_the_audiences_mistakes(gui):
    gui.open(TEN, round=1)
    gui.press("Y")
    canvas = gui.window.stage.left.view
    gui.stroke(canvas.plot, (5, 5))
    rings = marks(canvas)["mistakes"]
    assert sorted(zip(rings.x, rings.y, strict=True)) == [(1, 5), (2, 2), (6, 5), (9, 8), (10, 2)]


def test_your_turn_at_a_regression_split(gui):
    gui.open("six-points")
    gui.press("Y")
    canvas = gui.window.stage.left.view
    gui.stroke(canvas.picture.plots[1], (2.5, 0))
    assert canvas.hands.turn.verdict.text() == "Round 1: your gain = 60.8, the best gain = 96"
    assert marks(canvas, 1)["yours votes"].texts == ("−4.5", "+2.25") and "tree" not in marks(canvas, 1)
    gui.click(canvas.hands.turn.reveal)
    assert gui.workspace.view.step == CHOICE and {"tree", "your leaves"} <= marks(canvas, 1).keys()


def test_on_a_slide_nothing_moves_between_steps_and_no_word_covers_a_point(gui):
    in_the_hall(gui, (1920, 1080))
    gui.open(TEN, panes=("canvas", "pseudocode"), exact=True)
    canvas, listing = gui.window.stage.left.view, gui.window.stage.right.view.listing
    places = set()
    for round, step in ((t, step) for t in (1, 3) for step in STEPS):
        gui.workspace.go_to(round, step)
        gui.settle()
        canvas.picture._glide.setCurrentTime(10_000)
        font, rows = listing.placed()
        places.add((*(each.band.getRect() for each in rows), canvas.plot.box.geometry().getRect()))
        assert QFontMetrics(font).height() >= 32 and rows[-1].band.bottom() <= listing.height()
        boxes = [box for _, box in canvas.plot.words.placed]
        inner = [box.adjusted(2, 2, -2, -2) for box in boxes]
        assert len(boxes) >= 10 and all(in_sight(canvas, box) for box in boxes)
        assert not any(one.intersects(other) for one, other in combinations(inner, 2))
        assert not any(box.intersects(dot) for box in inner for dot in dots_on_screen(canvas))
    assert len(places) == 1
