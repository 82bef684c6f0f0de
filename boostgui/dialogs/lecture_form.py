"""The editor's fields for one screen's words, each with its slip below it."""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QTextEdit, QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import column, described, label, paragraph

# The least number of lines, and the hint.
_FIELDS = {
    "title": (1, "The screen's one message"),
    "text": (3, r"Words, and formulas: $\alpha_t$ or $$…$$"),
    "points": (2, "One on each line. Each click shows one more."),
    "question": (1, "Something for the class to try"),
    "answer": (1, "Hidden until the next click"),
    "notes": (2, "For the presenter's screen alone"),
}


class WordsField(QTextEdit):
    """It grows with its text. The editor has one Undo for everything, so it has none of its own."""

    entered = Signal()

    def __init__(self, name: str) -> None:
        self._lines, hint = _FIELDS[name]
        super().__init__(acceptRichText=False, tabChangesFocus=True, undoRedoEnabled=False)
        self._name = name
        described(self, name.capitalize(), hint)
        self.setPlaceholderText(hint)
        self.setAcceptDrops(False)  # a dropped file is for the window to open
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    @property
    def typed(self) -> str:
        return self.document().toRawText().replace("\N{PARAGRAPH SEPARATOR}", "\n")

    def display(self, text: str) -> None:
        if text != self.typed:
            # After Undo, what follows the cursor is as it was.
            from_end = self.document().characterCount() - self.textCursor().position()
            with QSignalBlocker(self):
                self.setPlainText(text)
                cursor = self.textCursor()
                cursor.setPosition(max(0, self.document().characterCount() - from_end))
                self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._name == "title" and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def _fit(self) -> None:
        document = self.document()
        least = self._lines * self.fontMetrics().lineSpacing() + 2 * document.documentMargin()
        self.setFixedHeight(math.ceil(max(least, document.size().height())) + 2 * self.frameWidth())


class ScreenForm(QScrollArea):
    typed = Signal(str, str)  # the field's name and its text

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fields = {name: WordsField(name) for name in _FIELDS}
        self.slips = {name: paragraph() for name in _FIELDS}
        self.last_field = self.fields["text"]  # where a number is inserted
        layout = column(gap=2)
        for name, field in self.fields.items():
            for widget in (label(name.capitalize(), faint=True), field, self.slips[name]):
                layout.addWidget(widget)
            self.slips[name].hide()
            field.textChanged.connect(partial(self._typed, name))
            field.entered.connect(partial(self._entered, name))
            field.cursorPositionChanged.connect(self._follow_cursor, Qt.ConnectionType.QueuedConnection)
        layout.addStretch(1)
        content = QWidget()
        content.setLayout(layout)
        self.setWidget(content)

    def display(self, typed: Mapping[str, str]) -> None:
        for name, field in self.fields.items():
            field.display(typed[name])

    def show_slips(self, slips: Mapping[str, str]) -> None:
        for name, widget in self.slips.items():
            widget.setText(slips.get(name, ""))
            widget.setVisible(name in slips)

    def set_theme(self, theme: Theme) -> None:
        for widget in self.slips.values():
            widget.setStyleSheet(f"background: {theme.colour('error').name()}; padding: 3px")

    def _typed(self, name: str) -> None:
        self.typed.emit(name, self.fields[name].typed)

    def _entered(self, name: str) -> None:
        self.last_field = self.fields["text" if name == "title" else name]  # a title is plain text

    def _follow_cursor(self) -> None:
        if (field := self.focusWidget()) in self.fields.values() and isinstance(field, WordsField):
            place = field.pos() + field.cursorRect().center()
            self.ensureVisible(0, place.y(), 0, 3 * self.fontMetrics().height())
