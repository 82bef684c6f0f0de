"""Which function has which role: what the check found, and the user's corrections."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from boostgui.widgets.controls import described, label

_ROLES = {
    "train": ("Stump", "Trains a stump from X, y and weights"),
    "classify": ("Its labels", "Applies a stump to examples"),
    "adaboost": ("Loop", "Boosts for some rounds"),
    "agg_class": ("Vote", "Gives the ensemble's predictions"),
}
_HOW = "Type a function or Class.method, or none, then press Check. Empty lets the check find it."


class RoleFields(QWidget):
    def __init__(self, corrected: Callable[[str, str], None]) -> None:
        super().__init__()
        self.fields: dict[str, QLineEdit] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (role, (title, job)) in enumerate(_ROLES.items()):
            field = self.fields[role] = described(QLineEdit(), f"{title} ({role})", f"{job}. {_HOW}")
            field.textEdited.connect(lambda text, role=role: corrected(role, text.strip()))
            grid.addWidget(label(title), place // 2, place % 2 * 2)
            grid.addWidget(field, place // 2, place % 2 * 2 + 1)

    def display(self, found: Mapping[str, str], chosen: Mapping[str, str]) -> None:
        for role, field in self.fields.items():
            field.setPlaceholderText(found.get(role, "not found" if found else ""))
            if field.text().strip() != chosen.get(role, ""):
                field.setText(chosen.get(role, ""))
