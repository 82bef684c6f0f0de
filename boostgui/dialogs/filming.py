"""The rounds as an animated GIF."""

import queue
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QImage

from boostgui.dialogs.progress import JobProgress
from boostgui.printing.handout import at_round
from boostgui.views.pane import Pane
from boostgui.views.slides import Slide
from boostgui.window import Window
from core.analysis.moment import Moment
from core.base.files import replacing
from core.process.progress import POLL_SECONDS, report

_SIZE = QSize(1120, 630)
_FIRST_MILLISECONDS, _LEAST_MILLISECONDS, _LAST_MILLISECONDS = 900, 80, 2500


class Filming(JobProgress):
    """Frames are drawn here, a few ahead of the worker that writes them."""

    def __init__(
        self, window: Window, path: Path, moment: Moment, shown: list[Pane], rounds: Sequence[int], told: str
    ) -> None:
        frames: queue.Queue[QImage] = queue.Queue(3)
        super().__init__(window, path, lambda: _write_gif(path, _taken(frames, len(rounds))), lambda _: told)
        self._frames, self._moments = frames, (at_round(moment, each) for each in rounds)
        self._slide = Slide(
            window.workspace, [pane.name for pane in shown], _SIZE, 1, narrated=True, pairs=True
        )
        self._slide.borrow(shown)
        self.destroyed.connect(self._slide.deleteLater)
        self._timer = QTimer(self, singleShot=True, interval=5)
        self._timer.timeout.connect(self._draw_next)
        self._timer.start()

    def end(self) -> None:
        self._timer.stop()
        self._slide.end()
        super().end()

    def _draw_next(self) -> None:
        if self._frames.full():
            self._timer.start()
        elif moment := next(self._moments, None):
            self._slide.take(moment, self._pass_on, self.fail)

    def _pass_on(self, frame: QImage) -> None:
        self._frames.put(frame)
        self._timer.start()


def _taken(frames: "queue.Queue[QImage]", count: int) -> Iterator[QImage]:
    done = 0
    while done < count:
        report("Drawing the rounds", done / count)
        with suppress(queue.Empty):
            yield frames.get(timeout=POLL_SECONDS)
            done += 1


def _write_gif(path: Path, frames: Iterable[QImage]) -> None:
    """Early rounds change most, so they last longest."""
    from PIL import Image

    pictures = []
    for frame in frames:
        rgb = Image.frombytes("RGB", (frame.width(), frame.height()), bytes(frame.constBits()), "raw", "BGRX")
        # Coverage keeps thin lines their colour, and k-means moves the palette onto the large areas.
        pictures.append(rgb.quantize(255, Image.Quantize.MAXCOVERAGE, 1, dither=Image.Dither.NONE))
    times = [
        max(_LEAST_MILLISECONDS, round(_FIRST_MILLISECONDS * 0.9**index)) for index in range(len(pictures))
    ]
    with replacing(path) as scratch:
        duration = [*times[:-1], _LAST_MILLISECONDS]
        pictures[0].save(scratch, save_all=True, append_images=pictures[1:], duration=duration, loop=0)
