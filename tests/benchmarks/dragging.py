"""How often the window refits and redraws while a setting is dragged."""

import time
from itertools import count

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer

import core.fast
from core.data.source import DataSource
from core.experiment import Experiment
from core.rules.settings import Boosting
from tests.benchmarks.tools import duration, verdict

_MOUSE_MILLISECONDS = 16
_SECONDS = 3


class Painted(QObject):
    """The finished models that the canvas has put on screen."""

    def __init__(self, canvas):
        super().__init__()
        self.canvas, self.fits = canvas, set()
        canvas.plot.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            ground, step = self.canvas._drawn
            if step // 4 == ground.fit.method.rounds:
                self.fits.add(ground.fit)
        return False


def models_per_second(gui, data, rule):
    def at(move):
        return Experiment(DataSource(data), boosting=Boosting(100, rule, learning_rate=0.05 + move / 2000))

    core.fast.warm_up(wait=True)
    gui.open(at(0))
    painted, moves, loop = Painted(gui.window.stage.left.view), count(1), QEventLoop()
    mouse = QTimer(interval=_MOUSE_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    mouse.timeout.connect(lambda: gui.workspace.set_experiment(at(next(moves))))
    mouse.start()
    QTimer.singleShot(1000 * _SECONDS, loop.quit)
    began = time.perf_counter()
    loop.exec()
    mouse.stop()
    rate = len(painted.fits) / (time.perf_counter() - began)
    gui.settle()
    return rate


def dragging_rows(gui):
    for data, rule in (("wave", "gradient"), ("ring", "gradient"), ("ring", "newton")):
        rate = models_per_second(gui, data, rule)
        title = f"Refit and redraw while ν is dragged: {data}, 100 trees of {rule}"
        yield [title, duration(1 / max(rate, 1 / _SECONDS)), "", "", "67 ms", verdict(rate >= 15)]
