"""Make the README's pictures: python -m tests.gui.pictures"""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings

from boostgui.actions.filming import save_rounds
from boostgui.app import application, make_window
from core.data.source import DataSource, ToySettings
from core.experiment import Experiment
from tests.gui.driver import Driver
from tests.gui.hall import in_the_hall
from tests.gui.test_lessons import start

DOCS = Path(__file__).parents[2] / "docs"
SCREEN = 16  # two learning rates, side by side


def main():
    application()
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        gui = Driver(make_window())
        gui.window.resize(1440, 860)
        gui.window.show()
        gui.open(Experiment(DataSource("ring", ToySettings(300, flip=0.03))), round=40)
        gui.window.grab().save(str(DOCS / "window.png"))
        gui.open("ring", round=30)
        save_rounds(gui.window, gui.workspace.moment, DOCS / "rounds.gif")
        gui.settle()
        in_the_hall(gui, (1920, 1080))
        start(gui, "lecture-gradient").go_to(SCREEN)
        gui.settle()
        gui.window.grab().save(str(DOCS / "lecture.png"))
        gui.window.close()


if __name__ == "__main__":
    main()
