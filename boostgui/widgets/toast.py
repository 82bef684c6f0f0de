"""A short notice that floats over the window and goes by itself."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from boostgui.workspace import Workspace


class Toast(QLabel):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=8)
        self.hide()
        self._workspace = workspace
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        workspace.told.connect(self._tell)

    def _tell(self, text: str) -> None:
        theme, window = self._workspace.theme, self.window()
        colours = f"background: {theme.colour('ink').name()}; color: {theme.colour('paper').name()};"
        self.setStyleSheet(f"{colours} border-radius: 6px;")
        self.setFont(theme.font())
        self.setText(text)
        width = min(self.fontMetrics().horizontalAdvance(text) + 30, window.width() * 3 // 4)
        self.resize(width, self.heightForWidth(width))
        room = window.width() - width
        if theme.large:  # the title is at the upper left, and the formula along the lower edge
            self.move(room - 8, 8)
        else:
            self.move(room // 2, window.height() - self.height() - 16)
        self.show()
        self.raise_()
        self._timer.start(2500 + 40 * len(text))
