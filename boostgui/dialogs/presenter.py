"""What the lecturer sees and the audience does not: notes, the next screen and a clock."""

import time

from PySide6.QtCore import QLocale, Qt, QTime, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QImage, QPainter, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy, QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import ElidedLabel, button, column, described, label, row
from boostgui.widgets.drawing import Drawing
from boostgui.widgets.formula import FormulaLabel
from boostgui.widgets.screen_text import ScreenText
from boostgui.workspace import Workspace
from core.base.typeset import Line
from core.lessons.lesson import Lesson
from core.lessons.reading import FilledStep

_NOTES_TYPE = (2.2, 1.9, 1.6, 1.4)  # the largest that needs no scrolling is taken
_TICK_MILLISECONDS = 250


class Miniature(Drawing):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.image = QImage()

    def set_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paint(self, painter: QPainter) -> None:
        if not self.image.isNull():
            image, box = self.fitted(self.image)
            painter.drawImage(box, image)
            painter.setPen(self.palette().color(QPalette.ColorRole.Mid))
            painter.drawRect(box.adjusted(0.5, 0.5, -0.5, -0.5))


class PresenterScreen(QWidget):
    swap_wanted = Signal()
    dismissed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(windowTitle="Presenter's screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._workspace, self._theme = workspace, Theme()
        self.started = time.monotonic()
        self.place, self.elapsed, self.clock = ElidedLabel(), label(), label(faint=True)
        self.restart = button("Restart", "Count the time from now", self.restart_clock)
        self.swap = button("Swap displays", "If the audience sees this one", self.swap_wanted.emit)
        self.now, self.next_views = Miniature(self._theme), Miniature(self._theme)
        self.notes, self.next_click = (
            FormulaLabel(workspace, self._theme),
            FormulaLabel(workspace, self._theme, 1.3),
        )
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.next_title, self.next_words = ElidedLabel(), ScreenText(workspace, self._theme)
        self._notes_room, self._next_room = _scrolled(self.notes, "Notes"), _scrolled(self.next_words, "Next")

        heading = row(self.place, self.swap, self.restart, self.elapsed, self.clock, gap=18)
        heading.setStretch(0, 1)
        screens = column(self.now, self.next_title, self.next_views, self._next_room, gap=8)
        for index, share in enumerate((9, 0, 6, 5)):
            screens.setStretch(index, share)
        words = column(self._notes_room, self.next_click, gap=12)
        words.setStretch(0, 1)
        body = row(words, screens, gap=24)
        body.setStretch(0, 5)
        body.setStretch(1, 4)
        self.setLayout(layout := column(heading, body, gap=12))
        layout.setStretch(1, 1)
        layout.setContentsMargins(20, 12, 20, 16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocus()
        self.resize(1000, 640)
        ticks = QTimer(self, interval=_TICK_MILLISECONDS)
        ticks.timeout.connect(self._tick)
        ticks.start()
        workspace.theme_changed.connect(self._restyle)
        self._restyle()
        self._tick()

    def restart_clock(self) -> None:
        self.started = time.monotonic()
        self._tick()

    def display(
        self, lesson: Lesson, index: int, clicks: int, now: FilledStep, upcoming: FilledStep | None
    ) -> None:
        self.place.setText(f"{index + 1} / {len(lesson.steps)}    {now.step.title or lesson.title}")
        if (notes := now.line(now.step.notes) or ("No notes for this screen.",)) != self.notes.shown:
            self._notes_room.verticalScrollBar().setValue(0)
        self.notes.set_line(notes)
        self.next_click.set_line(_next_click(now, clicks, last=upcoming is None))
        self.next_title.setText(
            f"Next: {upcoming.step.title or lesson.title}" if upcoming else "This is the last screen."
        )
        self.next_words.setVisible(upcoming is not None)
        self.next_views.setVisible(upcoming is None or upcoming.step.views)
        if upcoming:
            self.next_words.show_reading(upcoming)
        self._fit_notes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_notes()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()

    def _fit_notes(self) -> None:
        room = self._notes_room.maximumViewportSize()
        for size in _NOTES_TYPE:
            self.notes.setFont(self._theme.font(size))
            if self.notes.heightForWidth(room.width()) <= room.height():
                break

    def _tick(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        self.elapsed.setText(f"{minutes}:{seconds:02}")
        self.clock.setText(QLocale().toString(QTime.currentTime(), QLocale.FormatType.ShortFormat))

    def _restyle(self) -> None:
        self._theme = theme = Theme(self._workspace.theme.dark)
        self.setPalette(theme.palette())
        for each in (self.notes, self.next_click, self.next_words):
            each.set_theme(theme)
        titles: tuple[tuple[QLabel, float], ...] = (
            (self.place, 1.6),
            (self.elapsed, 2.4),
            (self.next_title, 1.2),
        )
        for title, size in titles:
            title.setFont(theme.font(size, bold=True))
        self.clock.setFont(theme.font(2.4))
        self._fit_notes()


def _next_click(reading: FilledStep, clicks: int, *, last: bool) -> Line:
    step = reading.step
    if clicks < len(step.points):
        return f"Next click, point {clicks + 1} of {len(step.points)}:  ", *reading.line(step.points[clicks])
    if clicks < step.clicks:
        return "Next click, the answer:  ", *reading.line(step.answer)
    return () if last else ("Next click: the next screen.",)


def _scrolled(content: QWidget, name: str) -> QScrollArea:
    area = described(QScrollArea(widgetResizable=True), name)
    area.setToolTip("")
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    area.setWidget(content)
    return area
