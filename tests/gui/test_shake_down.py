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
from tests.gui.cycles import TABS, cycle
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


def test_cycles_of_run_stop_and_new_data_leave_nothing_behind(gui):
    def census():
        gui.open("moons")
        for tab in TABS:  # a hidden view keeps the result that it drew last, whichever that was
            gui.workspace.set_view(tab=tab)
            gui.settle()
        for thread in threading.enumerate():
            if thread.name == "fast-warm-up":  # while it compiles, it has a thread of its own
                thread.join()
        gc.collect()
        kinds = Counter(type(each).__name__ for each in gc.get_objects())
        # Python keeps a dummy record of a QThread after its end. Live ones are counted as _Worker.
        threads = [each for each in threading.enumerate() if not each.name.startswith("Dummy-")]
        return (
            len(QApplication.allWidgets()),
            len(threads),
            [kinds[name] for name in ("Result", "Fit", "_Worker")],
        )

    counts = []
    for _ in range(2):
        for index in range(8):
            cycle(gui, index)
        counts.append(census())
    assert counts[0] == counts[1]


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
