"""Which data, and which of its classes."""

from dataclasses import replace
from pathlib import PurePath

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton

from boostgui.panels.classes import ClassChoice
from boostgui.panels.form import Form, When
from boostgui.widgets.controls import Choice, described, label, rich, row
from core.base import wording
from core.base.remedies import without_remedies
from core.base.validate import MAX_SEED
from core.data.builtin import BUILT_IN
from core.data.source import MAX_TOY_SIZE, DataSource
from core.data.toys import NumberToy, Toy
from core.experiment import Experiment

_SHORT_DESCRIPTION = 90


def _toy(experiment: Experiment) -> Toy | NumberToy | None:
    entry = BUILT_IN.get(experiment.data.name)
    return entry.toy if entry else None


def _takes(setting: str) -> When:
    return lambda experiment: (toy := _toy(experiment)) and setting in toy.settings


class DataPanel(Form):
    def build(self) -> None:
        self.source = described(Choice(self._choose), "Data set", "The data to boost")
        self._top = row(self.source, gap=3)
        self._top.setStretch(0, 1)
        self.add("", self._top, update=self._show_source)
        self.about = label(wrap=True, faint=True)
        self.about.setFont(self.workspace.theme.font(0.92))
        self.add("", self.about, update=self._show_about)
        self.classes = ClassChoice(self.workspace)
        self.add("", self.classes, self._has_classes, lambda _: self.classes.refresh())
        self.whole("Rows", "data.toy.size", (2, MAX_TOY_SIZE), "Training rows to generate", _toy, self._size)
        self.real(
            "Noise",
            "data.toy.noise",
            (0, 10, 0.02),
            "SD of the noise added to x, or to a number y",
            _toy,
            self._noise,
        )
        self.real(
            "Flipped labels",
            "data.toy.flip",
            (0, 1, 0.05),
            "Share of training labels flipped",
            _takes("flip"),
        )
        self.real(
            "Outliers",
            "data.toy.outliers",
            (0, 1, 0.02),
            "Share of training values moved far",
            _takes("outliers"),
        )
        self.whole("Data seed", "data.toy.seed", (0, MAX_SEED), "Another seed draws other points", _toy)

    def add_button(self, action: QAction) -> None:
        """Beside the choice of data."""
        control = QToolButton()
        control.setAccessibleName(action.iconText())
        control.setDefaultAction(action)
        self._top.addWidget(control)

    def changed(self, experiment: Experiment, path: str) -> Experiment:
        return replace(experiment, placed=())

    def _choose(self, name: str) -> None:
        if name != self.workspace.experiment.data.name:
            self.workspace.choose_data(DataSource(name))

    def _size(self, experiment: Experiment) -> object:
        return (toy := _toy(experiment)) and toy.size

    def _noise(self, experiment: Experiment) -> object:
        return (toy := _toy(experiment)) and toy.noise

    def _has_classes(self, experiment: Experiment) -> bool:
        dataset = self.workspace.dataset
        return dataset is not None and dataset.classes != ("-1", "1") and len(dataset.classes) > 1

    def _show_source(self, experiment: Experiment) -> None:
        name = experiment.data.name
        own = [] if name in BUILT_IN else [(name, PurePath(name).name)]
        self.source.offer([*((key, entry.title) for key, entry in BUILT_IN.items()), *own])
        self.source.display(name)

    def _show_about(self, experiment: Experiment) -> None:
        dataset, task = self.workspace.dataset, self.workspace.task
        if dataset is None:
            return
        rows = len(task.problem.y if task else dataset.rows.codes)
        size = f"{wording.plural(rows, 'row')}, {wording.plural(len(dataset.features), 'feature')}"
        if task and task.test:
            size += f", {len(task.test.y):,} to test"
        # A generated set has its settings below, and needs no credit.
        credit = "" if _toy(experiment) else dataset.credit
        notes = [without_remedies(note) for note in dataset.notes]  # their controls are in the import dialog
        words = " ".join(filter(None, [dataset.description, credit, *notes]))
        self.about.setText(
            f"{size}. {wording.shorten(words, 320 if dataset.description else _SHORT_DESCRIPTION)}"
        )
        self.about.setToolTip(rich("\n".join([dataset.description, dataset.credit, *notes]).strip()))
