"""A banner with answers to choose from."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QPushButton

from boostgui.widgets.banner import Banner
from boostgui.widgets.controls import push_button
from boostgui.workspace import Workspace


class Question(Banner):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Question", lambda: self.hide())
        self.answers: dict[str, QPushButton] = {}

    def ask(self, text: str, answers: Mapping[str, Callable[[], object]], colour: str = "warning") -> None:
        """An answer takes the question away. `colour` is one of the theme's."""
        for old in self.answers.values():
            old.hide()
            old.deleteLater()
        self.answers = {
            name: push_button(name, name, partial(self._answer, answers[name])) for name in answers
        }
        for widget in self.answers.values():
            self._buttons.addWidget(widget)
        self._say(text, colour)

    def _answer(self, slot: Callable[[], object]) -> None:
        self.hide()
        slot()
