"""Pauses, Stop and the cost of a frame, measured inside the running application."""

import statistics
import time

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QRectF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from boostgui.app import run_application
from boostgui.widgets import formula
from boostgui.widgets.controls import row
from boostgui.widgets.shading import shaded
from core.base import typeset
from core.data.source import DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.rules.settings import Boosting
from tests.benchmarks.dragging import dragging_rows
from tests.benchmarks.tools import duration, verdict
from tests.gui.checks import lines, marks
from tests.gui.driver import Driver

_FRAMES = 9
_SWEEPS = 4
_PASSES = 7


def loop_until(condition):
    """Run the real event loop, and return the longest time for which it did not turn."""
    loop, timer, ticks = (
        QEventLoop(),
        QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer),
        [time.perf_counter()],
    )
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), condition() and loop.quit()))
    timer.start()
    loop.exec()
    timer.stop()
    return max(np.diff(ticks))


def bootstrap_rows(gui):
    workspace, pauses, stops = gui.workspace, [], []
    for positive, negative in (("6", "5"), ("02468", "13579")):
        gui.open(Experiment(DataSource("usps"), tuple(positive), tuple(negative)))
        draws = Evaluation("bootstrap")
        workspace.open(
            Experiment(DataSource("usps"), tuple(positive), tuple(negative), evaluation=draws), workspace.view
        )
        pauses.append(loop_until(lambda: workspace.jobs.idle))
        assert workspace.result.complete and workspace.result.plan.size == 200
        # By the clock: a quick run is over before it shows any progress.
        workspace.run()
        loop_until(lambda: workspace.jobs.idle)
        whole = workspace.status.seconds_taken
        for share in (0.1, 0.3, 0.5):
            due = time.perf_counter() + share * whole
            workspace.run()
            loop_until(lambda due=due: time.perf_counter() > due)
            assert workspace.jobs.busy("run"), "there was nothing left to stop"
            began = time.perf_counter()
            workspace.stop()
            loop_until(lambda: workspace.jobs.idle)
            stops.append(time.perf_counter() - began)
            gui.settle()
    return [
        [
            "Longest pause, USPS bootstrap",
            duration(max(pauses)),
            "",
            "",
            "100 ms",
            verdict(max(pauses) <= 0.1),
        ],
        [
            "Slowest Stop, until its threads end",
            duration(max(stops)),
            "",
            "",
            "200 ms",
            verdict(max(stops) <= 0.2),
        ],
    ]


class Bare(QWidget):
    """The canvas's and the plot's items in plain pyqtgraph, fed with frames worked out beforehand."""

    def __init__(self, window):
        super().__init__()
        self.canvas, curves = window.stage.left.view, window.stage.right.view
        self.frames = {}
        left, right = pg.PlotWidget(background="w"), pg.PlotWidget(background="w")
        for plot, model in ((left, self.canvas.plot), (right, curves.plot)):
            plot.setFixedSize(model.size())
            plot.setRange(None, *model.box.viewRange(), padding=0)
        self.setLayout(row(left, right))
        drawn = self.canvas.plot.drawn
        self.scatters = [drawn[name] for name in ("class 0", "class 1", "mistakes")]
        self.lines = [drawn[name] for name in ("boundary", "recent", "classifier")]
        self.image, self.cursor_line = pg.ImageItem(axisOrder="row-major"), pg.InfiniteLine()
        copies = [
            pg.ScatterPlotItem(
                each.data["x"],
                each.data["y"],
                **{key: each.opts[key] for key in ("pen", "brush", "symbol")},
                size=4,
            )
            for each in (*self.scatters, drawn["test class 0"], drawn["test class 1"])
        ]
        self.own_scatters = copies[: len(self.scatters)]
        self.own_lines = [pg.PlotCurveItem(pen=each.opts["pen"], connect="pairs") for each in self.lines]
        for item in (self.image, *self.own_lines, *copies):
            left.addItem(item)
        for line in lines(curves).values():
            right.addItem(pg.PlotCurveItem(line.xData, line.yData, pen=line.opts["pen"], antialias=True))
        right.addItem(self.cursor_line)

    def record(self, round):
        picture = shaded(marks(self.canvas)["shading"].vote, self.canvas.theme)
        pixels = np.frombuffer(picture.constBits(), np.uint8).reshape(picture.height(), -1, 4).copy()
        self.frames[round] = (
            pixels,
            [each.data.copy() for each in self.scatters],
            [each.getData() for each in self.lines],
        )

    def go_to(self, round):
        pixels, scatters, strokes = self.frames[round]
        (left, right), (low, high) = marks(self.canvas)["shading"].vote.extent
        self.image.setImage(pixels, levels=None, rect=QRectF(left, low, right - left, high - low))
        for scatter, data in zip(self.own_scatters, scatters, strict=True):
            scatter.setData(data["x"], data["y"], size=data["size"])
        for line, data in zip(self.own_lines, strokes, strict=True):
            line.setData(*data)
        self.cursor_line.setPos(round)


def frame_seconds(go_to, rounds, panes=()):
    began = time.perf_counter()
    for round in rounds:
        go_to(round)
        # One turn draws, one lays out, and one paints.
        for _ in range(3):
            QApplication.processEvents()
        assert all(pane.settled for pane in panes), "a frame was skipped"
    return (time.perf_counter() - began) / len(rounds)


def frame_rows(gui, points):
    gui.open(Experiment(DataSource("ring", ToySettings(points, flip=0.05)), boosting=Boosting(5000)))
    rows, stage = [], gui.window.stage
    for first in (1, 5000 - _FRAMES + 1):
        rounds, bare = range(first, first + _FRAMES), Bare(gui.window)
        for round in rounds:
            gui.workspace.go_to(round)
            gui.settle()
            bare.record(round)
        times = []
        for _ in range(_PASSES):
            formula._known.clear()
            typeset._outcome.cache_clear()
            ours = frame_seconds(gui.workspace.go_to, [*rounds] * _SWEEPS, (stage.left, stage.right))
            gui.settle()
            bare.show()
            frame_seconds(bare.go_to, rounds)
            times.append((ours, frame_seconds(bare.go_to, [*rounds] * _SWEEPS)))
            bare.hide()
            gui.settle()
        bare.deleteLater()
        ours, plain = map(statistics.median, zip(*times, strict=True))
        title = f"A frame, {points:,} points, rounds {first:,} to {rounds[-1]:,}"
        rows.append(
            [
                title,
                duration(ours),
                duration(plain),
                f"{ours / plain:.2f}×",
                "1.5×",
                verdict(ours <= 1.5 * plain),
            ]
        )
    return rows


def measured_rows():
    rows = []

    def measure(window):
        try:
            gui = Driver(window)
            gui.settle()
            rows.extend([*bootstrap_rows(gui), *frame_rows(gui, 200), *frame_rows(gui, 10_000)])
            rows.extend(dragging_rows(gui))
        finally:
            window.close()

    run_application(lambda window: QTimer.singleShot(0, lambda: measure(window)))
    assert rows, "the measurement failed"
    return rows
