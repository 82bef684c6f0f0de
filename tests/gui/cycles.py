"""Cycles of run, stop and change of data, with what they leave behind: python -m tests.gui.cycles CYCLES."""

import gc
import os
import sys
import tempfile
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from boostgui.app import application, make_window
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.rules.settings import Boosting
from tests.gui.driver import Driver

_DATA = ("bupa", "ring", "house-votes", "digits")
_TABS = ("rounds", "margins", "features", "weights", "confusion", "sum", "bound", "why-stump")


def cycle(gui, index):
    workspace, source = gui.workspace, DataSource(_DATA[index % len(_DATA)])
    workspace.choose_data(source, boosting=Boosting(20), evaluation=Evaluation())
    workspace.set_view(tab=_TABS[index % len(_TABS)])
    long = replace(workspace.experiment, evaluation=Evaluation("bootstrap", repeats=50_000))
    workspace.open(long, workspace.view)
    gui.until(lambda: workspace.result.experiment == long and workspace.result.history.finished)
    workspace.stop()
    gui.settle()


def main(cycles):
    import psutil

    import tests.conftest  # noqa: F401  (offscreen)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        application()
        gc.disable()
        gui, process = Driver(make_window()), psutil.Process()
        gui.window.show()
        gui.settle()
        for index in range(cycles):
            cycle(gui, index)
            gc.collect()
            if index % 56 == 55 or index == cycles - 1:
                memory, threads = process.memory_info().rss / 2**20, process.num_threads()
                widgets = len(QApplication.allWidgets())
                print(
                    f"{index + 1} cycles: {memory:.0f} MiB, {widgets} widgets, {threads} threads",
                    flush=True,
                )
        gui.window.close()


if __name__ == "__main__":
    main(int(sys.argv[1]))
