"""A field for a typed formula."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit


class ExpressionEdit(QLineEdit):
    """It takes effect on Enter or on leaving. A mistyped text stays, so that it can be mended."""

    def __init__(self, changed: Callable[[str], object]) -> None:
        super().__init__()
        self.setMinimumWidth(70)
        self._displayed: str | None = None
        self.editingFinished.connect(lambda: changed(self.text()))

    def display(self, value: str) -> None:
        if value != self._displayed:
            self._displayed = value
            if value != self.text():
                self.setText(value)
                self.setCursorPosition(0)
