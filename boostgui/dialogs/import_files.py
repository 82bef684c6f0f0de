"""The import dialog's control for a further file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from boostgui.widgets.controls import button, described, menu_text, row
from boostgui.widgets.files import ask_for_file
from core.base import wording


class FileChoice(QWidget):
    """An optional file."""

    def __init__(self, title: str, tip: str, beside: str, chosen: Callable[[str | None], object]) -> None:
        super().__init__()
        self.choose = described(QPushButton(autoDefault=False), title, tip)
        self.choose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choose.clicked.connect(
            lambda: (name := ask_for_file(self, title, beside=beside)) and chosen(name)
        )
        self.remove = button("×", "Do without this file", lambda: chosen(None))
        self.remove.setAccessibleName(f"Remove: {title}")
        self.setLayout(row(self.choose, self.remove, gap=2))
        self.setFocusProxy(self.choose)

    def display(self, path: str | None) -> None:
        self.choose.setText(menu_text(wording.shorten(Path(path).name, 18)) if path else "Choose…")
        self.remove.setVisible(path is not None)
