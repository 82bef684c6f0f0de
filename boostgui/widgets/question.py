"""A sentence with its answers, shown inline so that nothing interrupts a lecture."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from boostgui.widgets.controls import button, described, label, row
from boostgui.workspace import Workspace
from core import wording

_MOST_CHARACTERS = 900


class Question(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Question")
        self._workspace, self._colour = workspace, "warning"
        self.answers: dict[str, QPushButton] = {}
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        close = button("×", "Dismiss this message", self.hide)
        close.setAccessibleName("Dismiss")
        self._buttons = row()
        layout = row(self.text, self._buttons, close)
        layout.setStretch(0, 1)
        layout.setContentsMargins(8, 4, 2, 4)
        self.setLayout(layout)
        self.hide()
        workspace.theme_changed.connect(self._paint)

    def ask(self, text: str, answers: Mapping[str, Callable[[], object]], colour: str = "warning") -> None:
        """An answer takes the question away. `colour` is one of the theme's."""
        for old in self.answers.values():
            old.hide()
            old.deleteLater()
        self.answers = {name: described(QPushButton(name, autoDefault=False), name) for name in answers}
        for name, widget in self.answers.items():
            widget.clicked.connect(partial(self._answer, answers[name]))
            self._buttons.addWidget(widget)
        self.text.setText(wording.shorten(text, _MOST_CHARACTERS))
        self._colour = colour
        self._paint()
        self.show()

    def _answer(self, slot: Callable[[], object], *_: object) -> None:
        self.hide()
        slot()

    def _paint(self) -> None:
        colour = self._workspace.theme.colour(self._colour).name()
        self.setStyleSheet(f"{type(self).__name__} {{ background: {colour}; border-radius: 4px; }}")
