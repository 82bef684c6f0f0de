"""What the rivals' views share: a fit of their own, with progress and Stop."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QPushButton,
    QStackedLayout,
    QWidget,
)

from boostgui.views.base import Value, View, Working
from boostgui.widgets.controls import ProgressBar, described, label, row
from boostgui.workspace import Workspace
from core.analysis.moment import Moment
from core.base import wording
from core.base.records import with_value
from core.rivals import RIVALS
from core.rivals.base import call_stoppably
from core.rivals.settings import Rivals

_PATIENCE_SECONDS = 0.3
_TICK_MILLISECONDS = 100


@dataclass
class _Attempt:
    key: object
    started: float = field(default_factory=time.monotonic)
    stopped: bool = False


class StudyView(View):
    """Subclasses fill `picture` in `build_picture`, and call `studied` from `draw_picture`."""

    def build(self) -> None:
        self.picture, self.waiting = QWidget(), QWidget()
        self._attempt = _Attempt(None)
        self._words = label(faint=True)
        self._bar = ProgressBar()
        self._bar.setMaximumWidth(self.theme.px(200))
        self.stop = described(
            QPushButton(), "Stop or start again", "Stop this view's work, or start it again"
        )
        self.stop.clicked.connect(self._toggle)
        self.waiting.setLayout(row(None, self._words, self._bar, self.stop, None, gap=10))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.picture)
        self._pages.addWidget(self.waiting)
        self._tick = QTimer(self, singleShot=True, interval=_TICK_MILLISECONDS)
        self._tick.timeout.connect(self.answered)
        self.build_picture()

    def build_picture(self) -> None:
        raise NotImplementedError

    def draw_picture(self, moment: Moment) -> str:
        raise NotImplementedError

    def draw(self, moment: Moment) -> str:
        try:
            subject = self.draw_picture(moment)
        except Working as working:
            attempt = self._attempt
            if not attempt.stopped:
                self._tick.start()
                if time.monotonic() - attempt.started < _PATIENCE_SECONDS:
                    raise
            self._show_waiting(attempt, working.share)
            return moment.fit.name
        self._pages.setCurrentWidget(self.picture)
        return subject

    def studied(self, moment: Moment, key: object, study: Callable[..., Value], *arguments: Any) -> Value:
        """`study(sample, *arguments)` on the rows of the model shown, kept while those and `key` stay."""
        sample, experiment = moment.fit.sample, moment.result.experiment
        key = moment.task, moment.fit.name, experiment.evaluation, experiment.seed, key
        self.attempt(key)
        work = partial(call_stoppably, sample.problem.X, study, sample, *arguments)
        return self.computed("study", key, work, slow=True)

    def attempt(self, key: object) -> None:
        """Call it before slow work, which Stop then holds off for as long as `key` stays."""
        if key != self._attempt.key:
            self._attempt = _Attempt(key)
        if self._attempt.stopped:
            raise Working

    def rest(self) -> None:
        super().rest()
        self._tick.stop()
        self._attempt = _Attempt(None)

    def _show_waiting(self, attempt: _Attempt, share: float | None) -> None:
        self._words.setText("Stopped." if attempt.stopped else "Fitting…")
        self.stop.setText("Start again" if attempt.stopped else "Stop")
        self._bar.setVisible(not attempt.stopped)
        self._bar.display(share or None)
        self._pages.setCurrentWidget(self.waiting)

    def _toggle(self) -> None:
        attempt = self._attempt
        self.rest()
        self._attempt = _Attempt(attempt.key, 0, stopped=not attempt.stopped)
        self.answered.emit()


def settings_of(moment: Moment, *names: str) -> tuple[Any, ...]:
    """The settings that these rivals depend on, as a key."""
    rivals = moment.result.experiment.rivals
    return tuple((name, *(getattr(rivals, each) for each in RIVALS[name].settings)) for name in names)


def change_view(workspace: Workspace, path: str, value: object) -> None:
    """`path` leads into the view state's RivalView."""
    workspace.set_view(rivals=with_value(workspace.view.rivals, path, value))


def kernel_words(rivals: Rivals) -> str:
    return wording.shorten(rivals.kernel, 40) + " on scaled features" * rivals.scaled
