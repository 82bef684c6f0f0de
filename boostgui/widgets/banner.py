"""A few sentences on a coloured ground, inline, so that nothing interrupts a lecture."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from boostgui.widgets.controls import button, paragraph, row
from boostgui.workspace import Workspace
from core.base import wording

_MOST_CHARACTERS = 900


class Banner(QFrame):
    def __init__(self, workspace: Workspace, name: str, dismiss: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.hide()
        self._workspace, self._colour = workspace, "warning"
        self.text, self._buttons = paragraph(), row()
        close = button("×", "Dismiss this message", dismiss)
        close.setAccessibleName("Dismiss")
        layout = row(self.text, self._buttons, close, gap=3)
        layout.setStretch(0, 1)
        layout.setAlignment(close, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(8, 4, 2, 4)
        self.setLayout(layout)
        workspace.theme_changed.connect(self._paint)

    def _say(self, text: str, colour: str) -> None:
        self.text.setText(wording.shorten(text, _MOST_CHARACTERS))
        self._colour = colour
        self._paint()
        self.show()

    def _paint(self) -> None:
        self.text.setFont(self._workspace.theme.font())
        colour = self._workspace.theme.colour(self._colour).name()
        self.setStyleSheet(f"Banner {{ background: {colour}; border-radius: 4px; }}")
