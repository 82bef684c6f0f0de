"""The rounds as an animated GIF, or as a PDF with a page each."""

import queue
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QProgressDialog

from boostgui.widgets.files import ask_where_to_save
from boostgui.window import Window
from boostgui.worker import Job
from core.analysis.moment import Moment
from core.base import wording
from core.process.progress import POLL_SECONDS, report
from core.rules.parts import VOTE

MOST_FRAMES = 300
_SIZE = QSize(1120, 630)


def install(window: Window) -> None:
    tip = "The upper views, from round 0 to the cursor"
    window.action("File", "Save the rounds as an animated GI&F…", tip, partial(_begin, window, "rounds.gif"))
    window.action("File", "Save the rounds as &PDF pages…", tip, partial(_begin, window, "rounds.pdf"))


def _begin(window: Window, name: str) -> None:
    moment = window.workspace.moment
    if moment is None or not moment.fit.rounds:
        window.workspace.told.emit("Run an experiment first.")
    elif path := ask_where_to_save(window, name):
        Filming(window, moment, path).show()


class Filming(QProgressDialog):
    """Frames are drawn here, a few ahead of the worker that writes them."""

    def __init__(self, window: Window, moment: Moment, path: Path) -> None:
        from boostgui.film import write_gif, write_pdf
        from boostgui.views.slides import Slide

        last = moment.cursor or moment.last
        self._rounds = np.linspace(0, last, min(last + 1, MOST_FRAMES)).round().astype(int).tolist()
        super().__init__("Drawing the rounds…", "Cancel", 0, len(self._rounds) + 1, window)
        self.setWindowTitle("boostgui")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._moment, self._path = window.workspace, moment, path
        self._drawn = 0
        self._frames: queue.Queue[QImage] = queue.Queue(3)
        shown = [pane for pane in window.stage.shown() if pane is not window.stage.bottom]
        write, scale = (write_gif, 1) if path.suffix.lower() == ".gif" else (write_pdf, 2)
        self._slide = Slide(window.workspace, [pane.name for pane in shown], _SIZE, scale, narrated=True)
        self._slide.borrow(shown)
        self.destroyed.connect(self._slide.deleteLater)
        frames = _taken(self._frames, len(self._rounds))
        self._workspace.jobs.start(path, Job(lambda: write(path, frames), self._failed, on_done=self._done))
        self._timer = QTimer(self, singleShot=True, interval=5)
        self._timer.timeout.connect(self._draw_next)
        self._timer.start()
        self.canceled.connect(self._end)
        window.closing.connect(self._end)

    def _draw_next(self) -> None:
        if self._frames.full():
            self._timer.start()
        elif self._drawn < len(self._rounds):
            moment = self._moment
            view = replace(moment.view, round=self._rounds[self._drawn], step=VOTE, hide_future=True)
            self._slide.take(Moment(moment.result, moment.fit, view), self._pass_on, self._failed)

    def _pass_on(self, frame: QImage) -> None:
        self._frames.put(frame)
        self._drawn += 1
        self.setValue(self._drawn)
        self._timer.start()

    def _done(self) -> None:
        count, last = len(self._rounds), self._rounds[-1]
        self._workspace.told.emit(
            f"Saved {self._path.name}: {wording.plural(count, 'picture')}, rounds 0 to {last:,}."
        )
        self._end()

    def _failed(self, error: Exception) -> None:
        self._workspace.report(error)
        self._end()

    def _end(self) -> None:
        self._timer.stop()
        self._slide.end()
        self._workspace.jobs.cancel(self._path)
        self.deleteLater()


def _taken(frames: "queue.Queue[QImage]", count: int) -> Iterator[QImage]:
    while count:
        report()
        with suppress(queue.Empty):
            yield frames.get(timeout=POLL_SECONDS)
            count -= 1
