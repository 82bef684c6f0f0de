"""A lesson's screen around the views: its title and place on top, and its text above them or beside them."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPalette
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from boostgui.widgets.controls import ElidedLabel, button, column, described, label, row
from boostgui.widgets.screen_text import ScreenText
from boostgui.workspace import Workspace
from core.lessons.lesson import Lesson, Step
from core.lessons.reading import FilledStep

# A longer text scrolls, so that the views keep the rest.
MOST_OF_THE_HEIGHT = 0.45
_USUAL_SHARE, _MOST_SHARE = 0.38, 0.55  # of the width, for a text beside one view
_SIZES_BESIDE, _SIZES_ALONE = (1.15, 1), (1.35, 1.2, 1.1, 1)
_WIDE = 1.7  # the room's width over its height
_UNLIMITED = 2**24 - 1


class LessonHeading(QWidget):
    """An audience sees the title and the place alone."""

    moved = Signal(int)
    reveal_wanted = Signal()
    screen_wanted = Signal()
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(accessibleName="The lesson's title")
        self._workspace, self._reveals = workspace, False
        self.title, self.lesson, self.place = ElidedLabel(), ElidedLabel(), label(faint=True)
        self.lesson.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.lesson.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.restore = button(
            "Back to this screen", "Show what the text is about again", self.screen_wanted.emit
        )
        self.reveal = button("Show the answer", "Or press Page Down", self.reveal_wanted.emit)
        self.back = button("‹ Back", "The screen before", lambda: self.moved.emit(-1))
        self.on = button(
            "Next ›", "The next screen. Page Down shows what is hidden first.", lambda: self.moved.emit(1)
        )
        self.end = button("×", "Close the lesson", self.closed.emit)
        self.end.setAccessibleName("Close the lesson")
        self._row = row(
            self.title, self.lesson, self.restore, self.reveal, self.back, self.place, self.on, self.end
        )
        self._row.setStretch(0, 3)
        self._row.setStretch(1, 2)
        self.setLayout(self._row)
        workspace.theme_changed.connect(self._restyle)
        self._restyle()

    def show_place(self, lesson: Lesson, index: int, clicks: int) -> None:
        step = lesson.steps[index]
        self.title.setText(step.title or lesson.title)
        self.lesson.setText(lesson.title if step.title else "")
        self.place.setText(f"{index + 1} / {len(lesson.steps)}")
        self.back.setEnabled(index > 0)
        self.on.setEnabled(index + 1 < len(lesson.steps))
        self.reveal.setText("Show the next point" if clicks < len(step.points) else "Show the answer")
        self.reveal.setEnabled(clicks < step.clicks)
        self._reveals = bool(step.clicks)
        self.reveal.setVisible(self._reveals and not self._workspace.theme.large)

    def _restyle(self) -> None:
        theme = self._workspace.theme
        self.title.setFont(theme.font(1.45 if theme.large else 1.08, bold=True))
        for each in (self.lesson, self.place, self.restore):
            each.setFont(theme.font())
        for each in (self.lesson, self.back, self.on, self.end):
            each.setVisible(not theme.large)
        self.reveal.setVisible(self._reveals and not theme.large)
        self.restore.setText("↺" if theme.large else "Back to this screen")
        self.restore.setFixedHeight(
            self.title.fontMetrics().height() if theme.large else self.on.sizeHint().height()
        )
        self._row.setContentsMargins(theme.px(8), 2, theme.px(8), theme.px(6) if theme.large else 0)


class LessonPanel(QWidget):
    file_wanted = Signal()

    def __init__(self, workspace: Workspace, box: QBoxLayout) -> None:
        """It takes the first place in the `box` that holds the views."""
        super().__init__(accessibleName="Lesson")
        self._workspace, self._box, self._step = workspace, box, Step()
        self._fitted: object = None
        self._giving_way = False
        self.words = ScreenText(workspace, workspace.theme)
        self.note = label(wrap=True)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note.setMargin(4)
        self.find_file = button("Find it…", "Say where the missing file is now", self.file_wanted.emit)
        self._content, lines = QWidget(), column(row(self.note, self.find_file), self.words)
        lines.setStretch(1, 1)
        self._content.setLayout(lines)
        self.scroller = described(QScrollArea(widgetResizable=True), "The lesson's text")
        self.scroller.setToolTip("")
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.scroller.setWidget(self._content)
        self.setLayout(column(self.scroller))
        box.insertWidget(0, self)
        self._room = cast(QWidget, box.parentWidget())
        self._room.installEventFilter(self)  # its size sets the limits
        self._content.installEventFilter(self)
        workspace.theme_changed.connect(self._restyle)
        self._restyle()

    def show_reading(self, reading: FilledStep, clicks: int) -> None:
        self._step = reading.step
        self.words.show_reading(reading, clicks)
        self._fit()
        if clicks:
            self.scroller.ensureWidgetVisible(self.words.last_shown(), 0, 0)
        else:
            self.scroller.verticalScrollBar().setValue(0)

    def give_way(self, giving_way: bool) -> None:
        """Leave room for the views, even on a screen of words alone."""
        self._giving_way = giving_way
        self._fit()

    def show_note(self, text: str, *, findable: bool) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))
        self.find_file.setVisible(findable)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        """The box may be the next lesson's before this panel is deleted."""
        for each in (self._room, self._content):
            each.removeEventFilter(self)

    def _fit(self) -> None:
        room, theme, step = self._room.size(), self._workspace.theme, self._step
        views = step.views or self._giving_way
        # Trying sizes of type asks for a new layout, which must not start the trials again.
        given = room, step, views, self.note.text(), [(each, each.shown) for each in self.words.labels]
        if given == self._fitted:
            return
        self._fitted = given
        self.words.set_size(1)
        width = max(round(_USUAL_SHARE * room.width()), self.words.least_width + self._margins().width())
        # Pinned runs have long names, for which a squarish screen has no room beside the text.
        crowded = step.pinned and (step.view.side_by_side or room.width() < _WIDE * room.height())
        one_view = not crowded and (step.view.enlarged or len(step.view.panes) == 1)
        column_suits = one_view and (step.has_words or step.picture) and width <= _MOST_SHARE * room.width()
        beside = bool(theme.large and views and column_suits)
        above, width = views and not beside, width if beside else room.width()
        most = round(MOST_OF_THE_HEIGHT * room.height()) if above else room.height()
        sizes = (1.08,) if not theme.large else (1,) if above else _SIZES_BESIDE if beside else _SIZES_ALONE
        needed = self._set_type(sizes, QSize(width, most))
        ways, bars = QBoxLayout.Direction, Qt.ScrollBarPolicy
        self._box.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        self._box.setStretch(0, int(not views))
        self.setMinimumSize(width * beside, min(needed, most) * above)
        self.setMaximumSize(width if beside else _UNLIMITED, min(needed, most) if above else _UNLIMITED)
        # A bar that came by itself would narrow the text, and so stay needed.
        self.scroller.setVerticalScrollBarPolicy(
            bars.ScrollBarAlwaysOn if needed > most else bars.ScrollBarAlwaysOff
        )

    def _set_type(self, sizes: Sequence[float], room: QSize) -> int:
        """The largest that fits, or else the last. Returns the height that it needs."""
        inner = room - self._margins()
        for size in sizes:
            self.words.set_size(size)
            self.words.fit_to(inner.width())
            # Layouts deep within would learn of the change only later.
            for layout in self._content.findChildren(QLayout):
                layout.invalidate()
                cast(QWidget, layout.parentWidget()).updateGeometry()
            needed = self._content.heightForWidth(inner.width())
            if needed <= inner.height() and self.words.least_width <= inner.width():
                break
        return needed + self._margins().height()

    def _margins(self) -> QSize:
        return QSize(0, 0).grownBy(self.contentsMargins())

    def _restyle(self) -> None:
        theme = self._workspace.theme
        self.setContentsMargins(theme.px(8), 2, theme.px(12), theme.px(6))
        self.words.set_theme(theme)
        for each in (self.note, self.find_file):
            each.setFont(theme.font())
        warning, ink = (theme.colour(name).name() for name in ("warning", "ink"))
        self.note.setStyleSheet(f"background: {warning}; color: {ink}")
