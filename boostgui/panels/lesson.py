"""The lesson above the views: a step's text, and a question whose answer waits until it is asked for."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QMargins, QObject, Qt, Signal
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QScrollArea, QSizePolicy, QWidget

from boostgui.widgets.controls import ElidedLabel, button, column, described, label, row
from boostgui.widgets.formula import FormulaLabel
from boostgui.workspace import Workspace
from core.base.typeset import Line, Math

# A longer text scrolls, so that the views keep the rest.
MOST_OF_THE_HEIGHT = 0.4
_TWO_COLUMNS_FROM = 130  # characters
_TYPE = 1.08
_MARGINS = QMargins(10, 2, 8, 6)


class LessonPanel(QFrame):
    moved = Signal(int)
    answer_wanted = Signal()
    screen_wanted = Signal()
    file_wanted = Signal()
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Lesson")
        self._workspace = workspace
        self.title, self.lesson, self.place = ElidedLabel(), ElidedLabel(), label(faint=True)
        self.lesson.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.lesson.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.restore = button(
            "Back to this screen", "Show what the text is about again", self.screen_wanted.emit
        )
        self.back = button("‹ Back", "The step before (Page Up)", lambda: self.moved.emit(-1))
        self.on = button(
            "Next ›", "The next step. Page Down shows the answer first.", lambda: self.moved.emit(1)
        )
        self.end = button("×", "Close the lesson", self.closed.emit)
        self.end.setAccessibleName("Close the lesson")
        self._header = header = row(
            self.title, self.lesson, self.restore, self.back, self.place, self.on, self.end
        )
        header.setStretch(0, 3)
        header.setStretch(1, 2)

        self.text, self.question, self.answer = (
            FormulaLabel(workspace, workspace.theme, _TYPE) for _ in range(3)
        )
        self.note = label(wrap=True)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note.setMargin(4)
        self.find_file = button("Find it…", "Say where the missing file is now", self.file_wanted.emit)
        self._columns = row(column(self.text, None, gap=0), self._question_card(), gap=0)
        self._content = QWidget()
        self._content.setLayout(column(row(self.note, self.find_file), self._columns))
        self._scroller = described(QScrollArea(widgetResizable=True), "The lesson's text")
        self._scroller.setToolTip("")
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(self._content)
        layout = column(header, self._scroller, gap=0)
        layout.setContentsMargins(_MARGINS)
        self.setLayout(layout)
        self._content.installEventFilter(self)
        workspace.theme_changed.connect(self._restyle)
        self._restyle()

    def _question_card(self) -> QWidget:
        # The answer's room is kept, so that the views stand still when it appears.
        policy = self.answer.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.answer.setSizePolicy(policy)
        self.answer.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._card, self._stripe = QWidget(), QFrame()
        self._stripe.setFixedWidth(3)
        self._card.setLayout(row(self._stripe, column(self.question, self.answer, None, gap=3), gap=8))
        self.reveal = described(
            QPushButton("Show the answer", self._card), "Show the answer", "Or press Page Down"
        )
        self.reveal.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.reveal.clicked.connect(self.answer_wanted)
        self._card.installEventFilter(self)
        return self._card

    def show_place(self, lesson: str, title: str, index: int, steps: int) -> None:
        self.title.setText(title or lesson)
        self.lesson.setText(lesson if title else "")
        self.place.setText(f"{index + 1} / {steps}")
        self.back.setEnabled(index > 0)
        self.on.setEnabled(index + 1 < steps)
        self._scroller.verticalScrollBar().setValue(0)

    def show_lines(self, text: Line, question: Line, answer: Line) -> None:
        self.text.set_line(_joined(text))
        self.question.set_line(_joined(question))
        self.answer.set_line(_joined(answer and ("Answer: ", *answer)))
        self.text.setVisible(bool(text))
        self._card.setVisible(bool(question))
        self._fit()

    def show_answer(self, *, shown: bool, waiting: bool) -> None:
        self.answer.setVisible(shown)
        self.reveal.setVisible(waiting)
        if shown:
            bar = self._scroller.verticalScrollBar()
            bar.setValue(bar.maximum())

    def show_note(self, text: str, *, findable: bool) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))
        self.find_file.setVisible(findable)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)  # its height sets the limit

    def _fit(self) -> None:
        wide = self.width() > _TWO_COLUMNS_FROM * self.text.fontMetrics().averageCharWidth()
        direction = QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        self._columns.setDirection(direction)
        self._columns.setSpacing(16 if wide else 6)
        for index in range(2):
            self._columns.setStretch(index, int(wide))
        needed = self._content.heightForWidth(self._scroller.width())
        frame = self._header.sizeHint().height() + _MARGINS.top() + _MARGINS.bottom()
        most = int(MOST_OF_THE_HEIGHT * self.window().height()) - frame
        # A bar that came by itself would narrow the text, and so stay needed.
        policies = Qt.ScrollBarPolicy
        self._scroller.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOn if needed > most else policies.ScrollBarAlwaysOff
        )
        self._scroller.setFixedHeight(max(0, min(needed, most)))
        self.reveal.move(self.answer.pos())

    def _restyle(self) -> None:
        theme = self._workspace.theme
        for each in (self.text, self.question, self.answer):
            each.set_theme(theme)
        for widget in (self.lesson, self.place, self.note):
            widget.setFont(theme.font(0.9 if theme.large else 1))
        for control in (self.restore, self.back, self.on, self.end, self.find_file, self.reveal):
            control.setFont(theme.font(0.8 if theme.large else 1))
        self.title.setFont(theme.font(_TYPE, bold=True))
        self.lesson.setVisible(not theme.large)
        self.reveal.adjustSize()
        self.answer.setMinimumHeight(self.reveal.height())
        accent, warning, ink = (theme.colour(name).name() for name in ("accent", "warning", "ink"))
        self._stripe.setStyleSheet(f"background: {accent}")
        self.note.setStyleSheet(f"background: {warning}; color: {ink}")


def _joined(line: Line) -> Line:
    """A formula is a picture, and a line could break before its full stop: so the stop goes into it."""
    pieces = list(line)
    for index, (formula, words) in enumerate(pairwise(line)):
        if isinstance(formula, Math) and isinstance(words, str) and words.startswith(tuple(".,:;")):
            pieces[index : index + 2] = Math(f"{formula.latex}{{{words[0]}}}"), words[1:]
    return tuple(pieces)
