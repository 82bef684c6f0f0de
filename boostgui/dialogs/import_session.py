"""The state of one import: the source as the user has set it, and what reading it gave."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from boostgui.status import Failure
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.data.dataset import Dataset
from core.data.formats.parts import PartError
from core.data.inspection import Inspection, inspect
from core.data.read_settings import Layout, ReadSettings
from core.data.source import DataSource
from core.data.split_column import held_out_value, rarest_value
from core.data.table import Role, Table
from core.data.task import class_groups
from core.evaluation.settings import Evaluation

OUTCOMES: tuple[Role, Role] = ("label", "target")
_LISTS: dict[Role, str] = {"ignore": "ignore", "number": "numbers", "category": "categories"}


class ImportSession(QObject):
    changed = Signal()
    progressed = Signal(str, object)

    def __init__(self, workspace: Workspace, source: DataSource, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self.source = workspace, source
        self.found: Inspection | None = None
        self.problem: str | None = None
        self.parts: tuple[str, ...] = ()  # the main file's sheets or variables, known even if one fails
        self.shows_test = False
        experiment = workspace.experiment
        same = experiment.data == source
        self.sides = (experiment.negative, experiment.positive) if same else ((), ())

    @property
    def busy(self) -> bool:
        return self._workspace.jobs.busy(self)

    @property
    def dataset(self) -> Dataset | None:
        return self.found.dataset if self.found and self.found.source == self.source else None

    @property
    def table(self) -> Table | None:
        """The one that is on show."""
        if self.found is None:
            return None
        return self.found.test if self.shows_test else self.found.table

    @property
    def layout(self) -> Layout:
        return self.source.read.test_layout if self.shows_test else self.source.read.layout

    def start(self) -> None:
        work = partial(inspect, self.source, self.found)
        job = Job(work, self._failed, self._receive, self.changed.emit, self.progressed.emit)
        self._workspace.jobs.start(self, job)
        self.changed.emit()

    def cancel(self) -> None:
        self._workspace.jobs.cancel(self)

    def show_test(self, shown: bool) -> None:
        self.shows_test = shown
        self.changed.emit()

    def change(self, **fields: Any) -> None:
        source = replace(self.source, **fields)
        if source != self.source:
            self.source = source
            self.start()

    def change_read(self, **fields: Any) -> None:
        self.change(read=replace(self.source.read, **fields))

    def change_layout(self, field: str, value: Any) -> None:
        # The first example is found anew below another header.
        fields = {field: value, "first_row": None} if field == "header" else {field: value}
        layout = replace(self.layout, **fields)
        if self.shows_test:
            self.change_read(test_layout=layout)
        elif field in ("decimal", "first_row"):
            self.change_read(layout=layout)
        else:
            self.change(read=replace(self._without_roles(), layout=layout), image_shape=None)

    def change_file(self, field: str, path: str | None) -> None:
        if field == "labels_file":
            self.change(labels_file=path, read=self._without_roles())
        elif field == "test_file":
            self.shows_test = False
            self.change(
                test_file=path, test_labels_file=None, read=replace(self.source.read, test_layout=Layout())
            )
        else:
            self.change(**{field: path})

    def _without_roles(self) -> ReadSettings:
        """Roles name columns, which are about to change."""
        return replace(
            self.source.read,
            label=None,
            target=None,
            ignore=(),
            numbers=(),
            categories=(),
            test_where=None,
            cut=None,
            weights=None,
        )

    def set_role(self, columns: Sequence[int], role: Role, cut: float | None = None) -> None:
        """`cut` goes with a new label."""
        if not (self.found and columns):
            return
        read, table = self.source.read, self.found.table
        names = [table.columns[index].name for index in (columns[:1] if role in OUTCOMES else columns)]
        given = set(names)
        fields: dict[str, Any] = {
            field: (
                *(name for name in getattr(read, field) if name not in given),
                *(names if each == role else ()),
            )
            for each, field in _LISTS.items()
        }
        # One column is predicted, as classes or as a number.
        label, target = (
            names[0] if role == kind else None if role in OUTCOMES or name in given else name
            for kind, name in zip(OUTCOMES, (read.label, read.target), strict=True)
        )
        if read.test_where and read.test_where[0] in given and role != "ignore":
            fields["test_where"] = None
        if read.weights in given and role != "ignore":
            fields["weights"] = None
        self.change_read(label=label, target=target, cut=read.cut if label == read.label else cut, **fields)

    def set_cut(self, cut: float | None) -> None:
        """A cut belongs to one column, so a guessed label becomes the chosen one."""
        labels = self.found.roles.having(*OUTCOMES) if self.found and self.found.roles else []
        if self.found and labels and cut != self.source.read.cut:
            self.change_read(label=self.found.table.names[labels[0]], target=None, cut=cut)

    def set_test_rows(self, index: int | None, value: str | None = None) -> None:
        """The rows with this value in this column. Without a value, the likeliest one."""
        if index is None or self.found is None:
            self.change_read(test_where=None)
            return
        read, column = self.source.read, self.found.table.columns[index]
        others = {
            field: tuple(name for name in getattr(read, field) if name != column.name)
            for field in ("numbers", "categories")
        }
        value = value or held_out_value(column) or rarest_value(column)
        self.change_read(test_where=(column.name, value), **others)

    def set_sides(self, negative: tuple[str, ...], positive: tuple[str, ...]) -> None:
        self.sides = negative, positive
        self.changed.emit()

    def groups(self) -> tuple[tuple[str, ...], ...]:
        """The classes behind each label, −1 first. Raises InputError where a side has none."""
        return class_groups(self.dataset, self.sides[1], self.sides[0]) if self.dataset else ()

    def hand_over(self) -> None:
        negative, positive = self.sides
        now = self._workspace.experiment
        revised = (now.data.name, now.data.pasted) == (self.source.name, self.source.pasted)
        evaluation = honest_evaluation(self.dataset) if self.dataset and not revised else now.evaluation
        if revised and self.dataset and self.dataset.test and now.evaluation == Evaluation("cv"):
            evaluation = Evaluation()
        self._workspace.choose_data(
            self.source, self.dataset, positive=positive, negative=negative, evaluation=evaluation
        )

    def _receive(self, found: Inspection) -> None:
        self.found, self.problem, self.parts = found, found.problem, found.table.parts
        if found.dataset and not {*self.sides[0], *self.sides[1]} <= set(found.dataset.classes):
            self.sides = (), ()

    def _failed(self, error: Exception) -> None:
        self.found, self.problem = None, Failure.of(error, "data").text
        if isinstance(error, PartError):
            self.parts = error.parts
        elif not isinstance(error, InputError | MemoryError):
            self._workspace.report(error)
        self.changed.emit()


def honest_evaluation(dataset: Dataset) -> Evaluation:
    """So that the first number seen is about rows that the model has not seen."""
    folds = Evaluation("cv")
    return Evaluation() if dataset.test or len(dataset.rows.codes) < folds.folds else folds
