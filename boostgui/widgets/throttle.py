"""One call for many requests."""

import time
from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

# Nobody reads faster, and setting text would take more of a frame than the pictures do.
TEXT_GAP_MILLISECONDS = 125
_SLOW_SECONDS = 0.012  # less than a tick of time.monotonic on Windows


class Throttle(QTimer):
    """Calls on the event loop's next turn, but no sooner than `gap` milliseconds after its last call."""

    _turn_is_spent = False
    _queue: ClassVar[list["Throttle"]] = []  # those that were due and had to wait, earliest first

    def __init__(self, parent: QObject, call: Callable[[], None], gap: int = 0) -> None:
        super().__init__(parent, singleShot=True)
        self.gap, self._call, self._last = gap, call, 0.0
        self.timeout.connect(self._take_turn)

    def request(self) -> None:
        if not self.isActive():
            self.start(round(max(0, self.gap - 1000 * (time.perf_counter() - self._last))))

    def _take_turn(self) -> None:
        """Slow calls get a turn each, first come first served, with keys and clicks between them."""
        queue = Throttle._queue
        queue[:] = [each for each in queue if each is self or (isValid(each) and each._is_due())]
        if self not in queue:
            queue.append(self)
        if Throttle._turn_is_spent or queue[0] is not self:
            self.start(0)
            return
        del queue[0]
        self._last = time.perf_counter()
        self._call()
        if time.perf_counter() - self._last > _SLOW_SECONDS:
            Throttle._turn_is_spent = True
            QTimer.singleShot(0, Throttle._begin_turn)

    def _is_due(self) -> bool:
        return self.isActive() and not self.interval()

    @staticmethod
    def _begin_turn() -> None:
        Throttle._turn_is_spent = False
