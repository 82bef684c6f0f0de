"""What the model has learnt, by the user's own columns."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from boostgui.status import with_controls
from boostgui.views.base import NoPicture, View, Working, needs_rounds
from boostgui.views.picture import PictureView
from boostgui.views.rivals.study import StudyView
from boostgui.widgets.beside import Beside
from boostgui.widgets.controls import column, described, paragraph
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot_marks import PanelPlot
from boostgui.widgets.plot_picture import PictureWidget
from core.analysis.dependence import dependence
from core.analysis.effects import row_effects, why_no_effects
from core.analysis.moment import Moment
from core.analysis.pictures.learnt import dependence_picture, importance_picture, waterfall
from core.analysis.pictures.marks import Key, Picture
from core.analysis.words import numbers, phrases
from core.analysis.words import tuning as words
from core.base.errors import InputError
from core.evaluation.importance import Importance


def _wait_for_rounds(view: View, moment: Moment) -> None:
    """Each new round would start the work afresh."""
    needs_rounds(moment, moment.voted)
    if not moment.fit.stop and any(map(view.workspace.jobs.busy, ("run", "refit"))):
        raise Working


def _lines_in(view: View, height: int) -> int:
    return max(3, (height - view.theme.px(95)) // (view.fontMetrics().height() + 2))


class Columns(StudyView):
    """Held-out importance, beside the partial dependence on the columns chosen."""

    def build_picture(self) -> None:
        self.bars, self.shape = (PictureWidget(self.theme, for_export=self.for_export) for _ in range(2))
        self.bars.pressed.connect(self._press)
        self.bars.setToolTip("Click a column to see how the score depends on it")
        self._both, self.note = Beside((self.bars, 1), (self.shape, 1)), paragraph()
        self.note.setContentsMargins(8, 0, 8, 4)
        layout = column(self._both, self.note, gap=0)
        layout.setStretch(0, 1)
        self.picture.setLayout(layout)
        self.first = LongChoice("Column", "The column that the score is shown against", self._choose_first, 8)
        self.second = LongChoice(
            "Second column", "A second one, to see them together", self._choose_second, 8
        )
        self.classes = LongChoice("Class", "The class whose score is shown", self._choose_class)
        tip = "Measure importance with every run, so that a saved experiment and its report have it"
        self.always = described(QCheckBox("Keep"), "Measure importance with every run", tip)
        self.always.clicked.connect(self._keep)
        self.controls = [self.first, self.second, self.classes, self.always]
        self._names: tuple[str, ...] = ()
        self._chosen: tuple[str, ...] = ()
        self._listed: list[str] = []

    def draw_picture(self, moment: Moment) -> str:
        fit, t, task = moment.fit, moment.voted, moment.task
        self._names = names = task.dataset.encoder.columns
        chosen = tuple(dict.fromkeys(each for each in moment.view.columns if each in names))[:2]
        self.attempt((moment.result, fit, moment.curve_cursor, chosen))
        _wait_for_rounds(self, moment)
        importance, reason = self._importance(moment)
        self._listed = [name for name, _, _ in importance.ranked()] if importance else []
        self._chosen = chosen = chosen or (next(iter(self._listed or names)),)
        shown_class = moment.view.shown_class if 0 <= moment.view.shown_class < len(task.groups) else 0
        work = partial(dependence, fit.model(t), task.problem.X, fit.sample.counts, chosen)
        try:
            found = self.computed("dependence", (fit, t, chosen), work, slow=True)
        except InputError as error:
            found, reason = None, str(error)
        if found:
            picture = dependence_picture(found, task, moment.score_factor, shown_class)
            whose = Key(f"partial dependence, {fit.name}")
            self.shape.show_picture(replace(picture, keys=[whose, *picture.keys]))
        if importance and self._listed:
            most = _lines_in(self, self.room.height() // (1 + self._both.stacks_in(self.room)))
            self._listed = self._listed[:most]
            self.bars.show_picture(importance_picture(importance, most, chosen))
        self.shape.setVisible(found is not None)
        self.bars.setVisible(bool(self._listed))
        self.note.setText(with_controls(reason))
        self.note.setVisible(bool(reason))
        self._show_controls(moment, shown_class)
        return (
            f"{words.whose(moment.result) if self._listed else fit.name}, after round {moment.curve_cursor:,}"
        )

    def _importance(self, moment: Moment) -> tuple[Importance | None, str]:
        """Or why there is none."""
        result, t = moment.result, moment.curve_cursor
        if not (importance := result.importance) or not importance.complete or t != result.method.rounds:
            try:
                empty = result.importance_after(t)
                importance = self.computed("importance", (result, t), empty.fill, slow=True)
            except InputError as error:
                return None, str(error)
        return importance, "" if importance.ranked() else words.no_importance(importance.metric.title)

    def _show_controls(self, moment: Moment, shown_class: int) -> None:
        names, task, (first, *second) = self._names, moment.task, self._chosen
        self.first.display_names(names, names.index(first))
        place = names.index(second[0]) + 1 if second else 0
        self.second.display(
            names, len(names) + 1, lambda at: f"and {names[at - 1]}" if at else "alone", place
        )
        self.second.setEnabled(len(names) > 1)
        self.classes.display(task, len(task.groups), partial(phrases.class_label, task), shown_class)
        self.classes.setEnabled(bool(second and task.target.score_shape))
        self.always.setChecked(self.workspace.experiment.importance)
        self.always.setEnabled(bool(self._listed) or self.workspace.experiment.importance)

    def _press(self, x: float, y: float, plot: PanelPlot) -> None:
        self.workspace.set_view(columns=(self._listed[min(max(round(-y), 0), len(self._listed) - 1)],))

    def _choose_first(self, at: int) -> None:
        self.workspace.set_view(columns=(self._names[at], *self._chosen[1:]))

    def _choose_second(self, at: int) -> None:
        self.workspace.set_view(columns=(self._chosen[0], *self._names[at - 1 : at]))
        self.answered.emit()

    def _choose_class(self, at: int) -> None:
        self.workspace.set_view(shown_class=at)

    def _keep(self) -> None:
        experiment = replace(self.workspace.experiment, importance=self.always.isChecked())
        self.workspace.open(experiment, self.workspace.view)


class OneRow(PictureView):
    """The waterfall of the selected row's effects."""

    def build(self) -> None:
        super().build()
        tip = "The row to explain. A click on a point or in a table also chooses one."
        self.row = LongChoice("Row", tip, lambda point: self.workspace.set_view(selection=point))
        self.controls = [self.row]

    def describe(self, moment: Moment) -> Picture:
        fit, t, point = moment.fit, moment.voted, moment.selection or 0
        _wait_for_rounds(self, moment)
        if reason := why_no_effects(fit.model(t)):
            raise NoPicture(reason)
        whole = self.computed("model", (fit, len(fit.rounds)), fit.counted_model, slow=True)
        work = partial(row_effects, replace(whole, rounds=whole.rounds[:t]), fit.row(point))
        row = self.computed("row", (fit, t, point), work, slow=True)
        self.row.display(fit, len(fit.y), partial(numbers.point_name, moment), point)
        picture = waterfall(
            row, moment.task, max(2, _lines_in(self, self.room.height()) - 2), moment.score_factor
        )
        keys = [*picture.keys, Key(words.row_verdict(fit, row, point))]
        return replace(picture, subject=f"{fit.name}, after round {t:,}", keys=keys)
