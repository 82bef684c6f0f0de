import gc
import threading
from collections import Counter

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTabBar,
    QTableView,
    QWidget,
)

from boostgui.app import make_window
from boostgui.views import VIEWS
from boostgui.worker import _Worker
from core.data.dataset import Dataset
from core.evaluation.fit import Fit
from core.experiment.result import Result
from core.fast import warm_up
from tests.gui.cycles import cycle
from tests.gui.walk import Walk, catch_faults

CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider, QTabBar, QTableView)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_short_random_walk(gui, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    faults, walk = [], Walk(gui, seed, tmp_path)
    with catch_faults(gui.workspace, faults):
        try:
            walk.go(150, faults)
        finally:
            print(*walk.trail, sep="\n")
    assert walk.counts["mid-run"] and walk.counts["compared"]


def census_from_now():
    """A function that counts living objects by class. Those of earlier tests die when they will: left out."""

    def living():
        gc.collect()
        return [each for each in gc.get_objects() if type(each) in (Dataset, Result, Fit, _Worker)]

    earlier = {id(each): each for each in living()}  # held, so that no id is used again
    return lambda: Counter(type(each) for each in living() if id(each) not in earlier)


def test_cycles_of_run_stop_and_new_data_leave_nothing_behind(gui):
    warm_up(wait=True)  # its threads would come and go meanwhile
    census, threads, widgets = census_from_now(), set(threading.enumerate()), []
    for _ in range(2):
        for index in range(8):
            cycle(gui, index)
        gui.open("moons", tab="rounds")
        widgets.append(len(QApplication.allWidgets()))
        assert census() == {Dataset: 1, Result: 1, Fit: 1}
    assert widgets[0] == widgets[1]
    # Python keeps a dummy record of a QThread after its end. Live ones are counted as _Worker.
    assert all(each.name.startswith("Dummy-") for each in set(threading.enumerate()) - threads)


def test_views_out_of_sight_let_go_of_earlier_data(gui):
    census = census_from_now()
    gui.open("ten-points")
    for name in VIEWS:
        gui.show(name)
    gui.show("curves")
    gui.open("four-points", enlarged="curves")
    assert census() == {Dataset: 1, Result: 1, Fit: 1}


def own_controls(root):
    """Without the parts that Qt puts inside its own controls."""
    for widget in root.findChildren(QWidget):
        inner = isinstance(widget.parent(), CONTROLS) or widget.objectName().startswith("qt_")
        if isinstance(widget, CONTROLS) and not inner and not widget.window().inherits("QMenu"):
            yield widget


def test_every_control_has_a_tooltip_a_name_and_a_way_by_keyboard(gui):
    gui.open("four-points")
    for name in VIEWS:
        gui.show(name)
    for text in ("Check my code", "Report", "Add this screen to my lecture"):
        gui.trigger(text)
    controls = list(own_controls(gui.window))
    assert len(controls) > 100
    for widget in controls:
        what = type(widget).__name__, widget.accessibleName(), type(widget.parent()).__name__
        assert widget.toolTip() and widget.accessibleName(), what
        # Tab reaches one button of an exclusive group, and the arrow keys reach the others.
        grouped = isinstance(widget, QAbstractButton) and widget.group()
        assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus or grouped, what


def test_no_two_actions_share_a_key(gui):
    keys = [
        key.toString(QKeySequence.SequenceFormat.PortableText)
        for each in gui.window.actions()
        for key in each.shortcuts()
    ]
    mnemonics = [QKeySequence.mnemonic(each.text()).toString() for each in gui.window.menuBar().actions()]
    assert [key for key, count in Counter(keys + mnemonics).items() if count > 1] == []


def test_the_layout_is_remembered(gui):
    gui.window.resize(790, 700)
    gui.window.stage.moveSplitter(400, 1)
    gui.settle()
    sizes = gui.window.stage.sizes()
    gui.window.close()
    assert QSettings().contains("geometry")
    again = make_window()
    again.show()
    QApplication.processEvents()
    found = again.height(), again.stage.sizes()
    again.close()
    again.deleteLater()
    assert found == (700, sizes)
