"""A warning above the error curves, where one class is so rare that they mislead."""

from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import paragraph, push_button, row
from boostgui.workspace import Workspace


class RarityWarning(QWidget):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__()
        self.text = paragraph()
        colour = theme.colour("warning").name()
        self.text.setStyleSheet(f"QLabel {{ background: {colour}; border-radius: 4px; padding: 3px; }}")
        self.remedy = push_button(
            "Balanced error",
            "Judge by the mean of each class's own error. “Metric” has more, such as the AUC.",
            lambda: workspace.set_experiment(workspace.experiment.judged_by("balanced-error")),
        )
        layout = row(self.text, self.remedy)
        layout.setStretch(0, 1)
        layout.setContentsMargins(8, 2, 8, 2)
        self.setLayout(layout)

    def display(self, text: str) -> None:
        self.text.setText(text)
        self.setVisible(bool(text))
