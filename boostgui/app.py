"""Starting the application, and keeping it alive whatever goes wrong."""

import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from importlib import import_module
from types import TracebackType

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import core.fast
from boostgui.actions import install_actions
from boostgui.window import Window
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.assets import ASSETS
from core.data.source import DataSource
from core.experiment import Experiment

FIRST_EXPERIMENT = Experiment(DataSource("moons"))
_WARM_UP_MILLISECONDS = 1500
# The dialogs need these, and importing them at the click would hold up the window.
_WARM_MODULES = ("core.data.inspection", "core.check.code", "core.check.results", "core.saving.report_folder")


def application() -> QApplication:
    app = QApplication.instance() or QApplication(["boostgui"])
    assert isinstance(app, QApplication)
    # Otherwise a widget with a style sheet keeps its old colours when the theme changes.
    app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    app.setOrganizationName("boostgui")
    app.setApplicationName("boostgui")
    app.setWindowIcon(QIcon(str(ASSETS / "icon.png")))
    if app.style().name() != "fusion":
        # The native styles ignore a palette, and a presentation must be light on a dark system.
        app.setStyle("Fusion")
    return app


def make_window() -> Window:
    window = Window(Workspace())
    install_actions(window)
    window.workspace.set_experiment(FIRST_EXPERIMENT)
    return window


def report_exceptions_in(workspace: Workspace) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        workspace.report(error)
        if sys.stderr and workspace.problem and workspace.problem.details:
            traceback.print_exception(error)

    sys.excepthook = report


def _warm_up(workspace: Workspace) -> None:
    core.fast.warm_up()
    workspace.jobs.start("warm up", Job(lambda: map(import_module, _WARM_MODULES), workspace.report))


def run_application(begin: Callable[[Window], None]) -> int:
    """`begin` gives the window what the command line asked for."""
    from pyqtgraph.util.garbage_collector import GarbageCollector

    app = application()
    # The GUI thread takes the GIL for every call from Qt, and would wait 5 ms for a busy worker each time.
    sys.setswitchinterval(0.0005)
    # core silences its solvers with catch_warnings, which workers running side by side undo for each other.
    warnings.filterwarnings("ignore", module="sklearn")
    # Python's own collector could destroy Qt objects on a worker. This timer also lets Ctrl-C through.
    collector = GarbageCollector(interval=0.5)
    window = make_window()
    report_exceptions_in(window.workspace)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    window.show()
    begin(window)
    QTimer.singleShot(_WARM_UP_MILLISECONDS, window, lambda: _warm_up(window.workspace))
    status = app.exec()
    window.workspace.jobs.shut_down()
    collector.timer.stop()
    return status
