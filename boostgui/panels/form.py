"""A panel of settings, each bound to a field of the experiment."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFormLayout, QWidget

from boostgui.widgets.controls import Choice, RealNumber, WholeNumber, described, label
from boostgui.widgets.message import Message
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.base.records import with_value
from core.experiment import Experiment
from core.model.target import TWO_CLASSES, Target

When = Callable[[Experiment], object]


class Form(QWidget):
    """A setting is named by its path in Experiment, and shown only `when` it applies."""

    def __init__(self, workspace: Workspace, title: str, place: str) -> None:
        super().__init__(accessibleName=title)
        self.workspace, self._place = workspace, place
        self.fields: dict[str, Any] = {}  # by path
        self._updates: list[Callable[[Experiment], object]] = []
        self.rows = QFormLayout(self, verticalSpacing=4, horizontalSpacing=8)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self.rows.setContentsMargins(10, 8, 10, 2)
        heading = label(title)
        heading.setFont(workspace.theme.font(bold=True))
        self.rows.addRow(heading)
        self.build()
        self.message = Message(workspace, place)
        self.rows.addRow(self.message)
        workspace.settings_changed.connect(self.refresh)
        self.refresh()

    def build(self) -> None:
        raise NotImplementedError

    @property
    def target(self) -> Target:
        return self.workspace.task.target if self.workspace.task else TWO_CLASSES

    def refresh(self) -> None:
        for update in self._updates:
            update(self.workspace.experiment)

    def change(self, path: str, value: object) -> None:
        try:
            experiment = self.changed(with_value(self.workspace.experiment, path, value), path)
        except InputError as error:
            self.workspace.report(error, self._place)
        else:
            self.workspace.set_experiment(experiment)
        self.refresh()

    def changed(self, experiment: Experiment, path: str) -> Experiment:
        """Override to let other settings follow the one just changed."""
        return experiment

    def add(
        self,
        title: str,
        field: QWidget | QBoxLayout,
        when: When | None = None,
        update: Callable[[Experiment], object] | None = None,
    ) -> None:
        """With no title, the field takes the whole width."""
        self.rows.addRow(title, field) if title else self.rows.addRow(field)
        index = self.rows.rowCount() - 1
        if name := self.rows.labelForField(field):
            # Lines up the fields of all the panels.
            name.setMinimumWidth(self.fontMetrics().horizontalAdvance("Flipped labels"))

        def refresh(experiment: Experiment) -> None:
            applies = when is None or bool(when(experiment))
            if applies != self.rows.isRowVisible(index):
                self.rows.setRowVisible(index, applies)
            if applies and update:
                update(experiment)

        self._updates.append(refresh)

    def whole(
        self,
        title: str,
        path: str,
        limits: tuple[int, int],
        tip: str,
        when: When | None = None,
        usual: Any = None,
    ) -> WholeNumber:
        """`usual` gives, from the experiment, the value to show where the field is None."""
        field = WholeNumber(*limits, partial(self.change, path))
        self._bind(title, path, field, tip, when, usual)
        return field

    def real(
        self,
        title: str,
        path: str,
        limits: tuple[float, float, float],
        tip: str,
        when: When | None = None,
        usual: Any = None,
    ) -> RealNumber:
        """`limits` are the least, the most and the step."""
        field = RealNumber(*limits, partial(self.change, path))
        self._bind(title, path, field, tip, when, usual)
        return field

    def choice(
        self,
        title: str,
        path: str,
        options: Iterable[tuple[object, str]],
        tip: str,
        when: When | None = None,
        usual: Any = None,
    ) -> Choice:
        field = Choice(partial(self.change, path))
        field.offer(options)
        self._bind(title, path, field, tip, when, usual)
        return field

    def switch(self, title: str, path: str, tip: str, when: When | None = None) -> QCheckBox:
        field = self.fields[path] = described(QCheckBox(title), title, tip)
        field.clicked.connect(lambda: self.change(path, field.isChecked()))
        self.add("", field, when, lambda experiment: field.setChecked(attrgetter(path)(experiment)))
        return field

    def _bind(self, title: str, path: str, field: Any, tip: str, when: When | None, usual: Any) -> None:
        def update(experiment: Experiment) -> None:
            value = attrgetter(path)(experiment)
            field.display(usual(experiment) if value is None and usual else value)

        self.fields[path] = described(field, title or tip, tip)
        self.add(title, field, when, update)
