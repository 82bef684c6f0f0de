"""A seeded random walk over everything in the window, mid-run too: python -m tests.gui.walk STEPS [SEED]."""

import faulthandler
import gc
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter, deque
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from PIL import Image
from PySide6.QtCore import QPoint, QStandardPaths, Qt, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

from boostgui.actions.lessons_editor import Editor
from boostgui.app import application, make_window
from boostgui.dialogs.presenter import PresenterScreen
from boostgui.views import VIEWS
from boostgui.views.tree_drawing import TreeDrawing
from boostgui.widgets.plot import Plot
from boostgui.widgets.sheet import Sheet
from core.base.errors import InputError
from core.data.source import DataSource
from core.lessons.editing import typed_in
from core.lessons.lecture import open_lesson
from core.rules.settings import Boosting
from tests.gui.checks import assert_views_agree
from tests.gui.driver import Driver, turn_wheel

_NUMBERS = (0, 1, 2, 3, 5, 7, 12, 30, 120, 0.05, 0.3, 0.5, 0.9, -1)
_TEXTS = ("", "rbf(0.5)", "linear - 1", "poly(2)^2", "sin(x)", "1/x", "(", "<b>&$_%", "=1+1", "2")
_WORDS = (
    "\n",
    " $",
    "$$",
    r"$\tfrac12$",
    r"\[\begin{cases}<<z>>",
    "<<train pinned=1>>",
    "<<stump>>",
    "😀" * 150,
)
_FILES = {
    "table.csv": "a;b;Größe <i>;class\n"
    + "".join(f"{i % 7},5;{i * i % 11};{'xy?'[i % 3]};{'pq'[i % 4 == 0]}\n" for i in range(25)),
    "ragged.csv": "a,b,y\n1,2,p\n3,q\n",
    "empty.json": "",
    "learner.py": "import numpy as np\ndef train(X, w, y): return 1 if w @ y > 0 else -1\n"
    "def classify(X, pars): return np.full(len(X), pars)\n",
}
_TREE_RULES = ("gradient", "newton", "bagging", "forest")
_TREE_DATA = ("six-points", "wave", "diabetes", "moons", "house-votes")
_PATIENCE_SECONDS = 0.4
_HANG_SECONDS = 120


class Walk:
    def __init__(self, gui, seed, folder):
        self.gui, self.window, self.random, self.folder = gui, gui.window, random.Random(seed), folder
        self.trail, self.counts = deque(maxlen=25), Counter()
        for name, text in _FILES.items():
            (folder / name).write_text(text, encoding="utf-8")
        Image.new("RGB", (40, 30), "teal").save(folder / "picture.png")

    def stand_ins(self):
        """The system's own dialogs and folders are replaced by files in the walk's folder."""
        stack, folder = ExitStack(), self.folder

        def saved(parent, title="", proposed="", *_, **__):
            return self.random.choice(["", str(folder / (Path(proposed).name or "saved"))]), ""

        for owner, name, stand_in in (
            (QFileDialog, "getOpenFileName", lambda *_, **__: (str(self.some_file()), "")),
            (QFileDialog, "getSaveFileName", saved),
            (QFileDialog, "getExistingDirectory", lambda *_, **__: str(folder)),
            (QStandardPaths, "writableLocation", lambda _: str(folder)),
            (QDesktopServices, "openUrl", lambda _: True),
        ):
            stack.enter_context(mock.patch.object(owner, name, stand_in))
        return stack

    def some_file(self):
        return self.random.choice(
            sorted(path for path in self.folder.iterdir() if not path.name.startswith("."))
        )

    def go(self, steps, faults):
        """`faults` is a list that others add to; the walk ends at the first."""
        moves = {
            self.menu: 5,
            self.control: 12,
            self.view: 2,
            self.rule: 0.7,
            self.canvas: 0.7,
            self.cursor: 3,
            self.compare: 0.5,
            self.slide: 1.5,
            self.edit: 1.5,
            self.resize: 0.3,
            self.open_file: 0.2,
        }
        with self.stand_ins():
            for step in range(steps):
                faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True, file=sys.__stderr__)
                (move,) = self.random.choices(list(moves), list(moves.values()))
                self.trail.append(f"{step}: {move()}")
                self.counts["mid-run"] += self.gui.workspace.jobs.busy("run")
                self.gui.until(lambda: True)
                if self.random.random() < 0.35:
                    self.rest()
                problem = self.gui.workspace.problem
                assert not (faults or (problem and problem.details)), faults or problem.details
                gc.collect(2 if step % 200 == 199 else 0)
            self.close_dialogs()
            self.rest()
        faulthandler.cancel_dump_traceback_later()

    def rest(self):
        """Stop what takes long, and compare the views with the result."""
        workspace, due = self.gui.workspace, time.monotonic() + _PATIENCE_SECONDS
        self.window.cursor_bar.pause()
        self.gui.until(lambda: workspace.jobs.idle or time.monotonic() > due)
        workspace.stop()
        self.gui.until(lambda: workspace.jobs.idle or time.monotonic() > due + _PATIENCE_SECONDS)
        if workspace.jobs.idle:
            self.gui.until(lambda: True)
        if workspace.jobs.idle and all(pane.settled for pane in self.window.stage.panes):
            self.gui.settle()
            assert_views_agree(self.window)
            self.counts["compared"] += 1
            if editor := self.window.findChild(Editor):
                self.check_editor(editor)
        strays = [
            each
            for each in QApplication.topLevelWidgets()
            if each.isVisible()
            and each is not self.window
            and not isinstance(each, QDialog | QMenu | PresenterScreen)
        ]
        assert all(
            each.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen) or each.inherits("QTipLabel")
            for each in strays
        ), strays

    def check_editor(self, editor):
        """The list, the fields, the preview and the file tell of one lecture."""
        now, dock = editor.now, editor.dock
        assert (dock.screens.count(), dock.screens.currentRow()) == (len(now.lesson.steps), now.index)
        assert (editor.player.lesson, editor.player.reading.step) == (now.lesson, now.step)
        for name, text in typed_in(now.step).items():
            assert dock.form.fields[name].typed.split() == text.split(), name
        if not editor.keeper.file.newer():
            saved = open_lesson(editor.keeper.file.path).record
            assert list(map(typed_in, saved.steps)) == list(map(typed_in, now.lesson.steps))
        self.counts["edited"] += 1

    def edit(self):
        editor, choose = self.window.findChild(Editor), self.random.choice
        if QApplication.activeModalWidget():
            return self.control()
        if not (editor and editor.dock.isVisible()):
            self.gui.action(text := choose(["Edit the lecture", "Add this screen to my lecture"])).trigger()
        elif self.random.random() < 0.5:
            field = choose(list(editor.dock.form.fields.values()))
            field.selectAll() if self.random.random() < 0.3 else None
            field.insertPlainText(text := choose(_TEXTS + _WORDS))
        else:
            editor.dock.actions_by_text[text := choose(list(editor.dock.actions_by_text))].trigger()
        return f"edit {text[:30]!r}"

    def dialogs(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()]

    def close_dialogs(self):
        for dialog in self.dialogs():
            dialog.close()
        return "close the dialogs"

    def menu(self):
        if QApplication.activeModalWidget():
            return self.control()
        return self.pick_from(self.random.choice(list(self.window.menus.values())))

    def pick_from(self, menu):
        menu.aboutToShow.emit()
        actions = [
            each for each in menu.actions() if each.isEnabled() and each.text() and each.text() != "&Quit"
        ]
        if not actions:
            return "an empty menu"
        action = self.random.choice(actions)
        if submenu := QMenu.menuInAction(action):
            return self.pick_from(submenu)
        text = action.text()
        action.trigger()
        return f"menu {text}"

    def view(self):
        name, pane = self.random.choice(list(VIEWS)), self.random.choice(self.window.stage.panes)
        self.window.stage.place(pane, name)
        return f"view {name}"

    def rule(self):
        data, algorithm = self.random.choice(_TREE_DATA), self.random.choice(_TREE_RULES)
        self.gui.workspace.choose_data(DataSource(data), boosting=Boosting(5, algorithm))
        return f"{algorithm} on {data}"

    def canvas(self):
        """Its own controls are a few among very many."""
        canvas = self.gui.window.stage.left
        self.window.stage.place(canvas, "canvas")
        self.gui.until(lambda: True)
        controls = [each for each in canvas.findChildren(QWidget) if isinstance(each, QAbstractButton | Plot)]
        usable = [each for each in controls if each.isVisible() and each.isEnabled()]
        return f"canvas {self.work(self.random.choice(usable))}" if usable else "no canvas"

    def cursor(self):
        text = self.random.choice(
            ["Step on", "Step back", "Clicker: on", "Clicker: back", "Next round", "Round 0", "Last round"]
        )
        self.gui.action(text).trigger()
        return text

    def compare(self):
        self.gui.action("Pin this run").trigger()
        self.gui.action("Side by side").trigger()
        return "pin, and side by side"

    def slide(self):
        """Take hold of a slider, move it twice, and let go."""
        bar = self.window.sliders
        if not bar.sliders or self.random.random() < 0.3:
            names = tuple(self.random.sample(["round", "nosuch", "flip", "loss", *bar.offered], 3))
            self.gui.workspace.set_view(sliders=names)
            return f"sliders {names}"
        name = self.random.choice(list(bar.sliders))
        slider = bar.sliders[name].slider
        places = [self.random.randint(0, min(slider.maximum(), 8)) for _ in range(2)]
        slider.setSliderDown(True)
        for place in places:
            slider.setValue(place)
        slider.setSliderDown(False)
        return f"slide {name} to {places}"

    def resize(self):
        self.window.resize(*(size := self.random.choice([(1024, 700), (1366, 740), (1600, 900)])))
        return f"resize {size}"

    def open_file(self):
        self.window.open_path(path := self.some_file())
        return f"open {path.name}"

    def control(self):
        dialogs = self.dialogs()
        if dialogs and (self.random.random() < 0.2 or isinstance(dialogs[-1], QFileDialog)):
            return self.close_dialogs()
        kinds = (
            QAbstractButton,
            QComboBox,
            QAbstractSpinBox,
            QLineEdit,
            QSlider,
            QTabBar,
            QAbstractItemView,
            Plot,
            Sheet,
            TreeDrawing,
        )
        controls = [
            each
            for each in (dialogs[-1] if dialogs else self.window).findChildren(QWidget)
            if isinstance(each, kinds)
            and each.isVisible()
            and each.isEnabled()
            and not isinstance(each.parent(), QAbstractSpinBox)
        ]
        if not controls:
            return self.close_dialogs()
        widget = self.random.choice(controls)
        name = f"{type(widget).__name__} {widget.accessibleName()[:40]!r}"
        return f"{name} {self.work(widget)}"

    def work(self, widget):
        choose = self.random
        if isinstance(widget, QAbstractButton):
            menu = getattr(widget, "menu", lambda: None)()
            return self.pick_from(menu) if menu else widget.click()
        if isinstance(widget, QComboBox | QTabBar):
            index = choose.randrange(max(1, widget.count()))
            widget.setCurrentIndex(index)
            return index
        if isinstance(widget, QAbstractSpinBox | QSlider):
            value = type(widget.value())(choose.choice(_NUMBERS))
            widget.setValue(value)
            return value
        if isinstance(widget, QLineEdit):
            # A line that names a folder keeps to the walk's own.
            text = (
                str(self.folder / "out")
                if os.sep in widget.text() and "/x" not in widget.text()
                else choose.choice(_TEXTS)
            )
            widget.setText(text)
            widget.editingFinished.emit()
            return text
        surface = widget if isinstance(widget, Sheet | TreeDrawing) else widget.viewport()
        places = [
            QPoint(choose.randint(1, surface.width() + 1), choose.randint(1, surface.height() + 1))
            for _ in range(3)
        ]
        for _ in range(choose.choice((0, 0, 1, 4)) * isinstance(widget, Plot)):
            turn_wheel(surface, places[0], choose.choice((-3, 1, 3, 30)))
        held = choose.choice([Qt.MouseButton.LeftButton] * 4 + [Qt.MouseButton.MiddleButton])
        QTest.mousePress(surface, held, pos=places[0])
        for place in places[1 : choose.randint(1, 3)]:
            QTest.mouseMove(surface, place)
        QTest.mouseRelease(surface, held, pos=places[0])
        return places[0].toTuple()


def catch_faults(workspace, faults):
    """Bad input becomes a message, as in the application. Anything else is a fault."""

    def caught(kind, error, trace):
        if isinstance(error, InputError):
            workspace.report(error)
        else:
            faults.append("".join(traceback.format_exception(error)))

    return mock.patch.object(sys, "excepthook", caught)


def main(steps, seed=0):
    import tests.conftest  # noqa: F401  (offscreen, and USPS from the shared folder only)

    faults = []
    qInstallMessageHandler(lambda kind, where, text: "This plugin does not" in text or faults.append(text))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(Path(folder, ".home"))
        application()
        gc.disable()
        sys.setswitchinterval(0.0005)
        window = make_window()
        window.show()
        walk = Walk(Driver(window), seed, Path(folder))
        try:
            with catch_faults(window.workspace, faults):
                walk.go(steps, faults)
        except Exception:
            print(*walk.trail, str(window.workspace.experiment)[:1500], window.workspace.view, sep="\n")
            raise
        finally:
            window.close()
            os.chdir(Path.home())
    print(f"{steps:,} steps without a fault: {dict(walk.counts)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
