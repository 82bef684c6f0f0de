"""One call for many requests."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

# Nobody reads faster, and setting text would take more of a frame than the pictures do.
TEXT_GAP_MILLISECONDS = 125


class Soon(QTimer):
    """Calls on the event loop's next turn, but no sooner than `gap` milliseconds after its last call."""

    def __init__(self, parent: QObject, call: Callable[[], None], gap: int = 0) -> None:
        super().__init__(parent, singleShot=True)
        self.gap, self._last = gap, 0.0
        self.timeout.connect(self._note_time)
        self.timeout.connect(call)

    def request(self) -> None:
        if not self.isActive():
            self.start(round(max(0, self.gap - 1000 * (time.monotonic() - self._last))))

    def _note_time(self) -> None:
        self._last = time.monotonic()
