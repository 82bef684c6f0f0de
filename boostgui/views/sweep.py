"""Which settings? Vary some, watch them come in, and click one to use it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from boostgui.status import with_controls
from boostgui.views.base import View
from boostgui.widgets.beside import Beside
from boostgui.widgets.controls import column, described, label, menu_button, paragraph
from boostgui.widgets.plot_marks import PanelPlot
from boostgui.widgets.plot_picture import PictureWidget
from core.analysis.moment import Moment
from core.analysis.pictures.sweep import Grid, current_cell, heat_map, sweep_curves
from core.analysis.words import tuning as words
from core.base.errors import InputError
from core.evaluation.settings import Evaluation
from core.evaluation.sweep import BestCell, Sweep
from core.evaluation.tuning import Tuning, Varied, variable_options, with_settings
from core.model.target import TWO_CLASSES, Target
from core.rules.parts import VOTE

_INVITATION = "Choose a setting under “Vary”. Each of its values is then tried on the same replicates."
_FIELD_PIXELS = 230


class SweepView(View):
    shows_replicates = True

    def build(self) -> None:
        self.vary, self.menu = menu_button("Vary ▾", "The settings to try several values of")
        self.menu.aboutToShow.connect(self._fill_menu)
        tip = "Also choose inside each replicate. That gives an honest estimate, for five times the work."
        self.nested = described(QCheckBox("Nested"), "Nested cross-validation", tip)
        self.nested.clicked.connect(lambda: self._try(replace(self._tuning, nested=self.nested.isChecked())))
        self.controls = [self.vary, self.nested]
        self._form = QWidget()
        self._grid = QGridLayout(self._form)
        self._grid.setVerticalSpacing(2)
        self._grid.setContentsMargins(8, 2, 8, 2)
        self.fields: dict[str, QLineEdit] = {}
        self._laid_out: object = None
        self._complaint = ""
        self._sweep: Sweep | None = None
        self.map, self.curves = (PictureWidget(self.theme, for_export=self.for_export) for _ in range(2))
        self.map.pressed.connect(self._press_map)
        self.curves.pressed.connect(self._press_curves)
        self.map.setToolTip("Click a cell to use its settings")
        self.curves.setToolTip("Click a curve to use its settings")
        self._pictures = Beside((self.map, 1), (self.curves, 1))
        self.invitation = label(_INVITATION, wrap=True, faint=True)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.invitation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.verdict = paragraph()
        self.verdict.setContentsMargins(8, 0, 8, 4)
        layout = column(self._form, self._pictures, self.invitation, self.verdict, gap=0)
        for growing in (self._pictures, self.invitation):
            layout.setStretchFactor(growing, 1)
        self.setLayout(layout)

    def draw(self, moment: Moment) -> str:
        result = moment.result
        self._show(sweep := result.sweep)
        if sweep is None:
            return ""
        current, width, height = current_cell(result), self.room.width(), self.room.height()
        mapped, stacked = len(sweep.tuning.vary) > 1, self._pictures.stacks_in(self.room)
        both = mapped and (height > self.theme.px(620) if stacked else width > self.theme.px(900))
        self.map.setVisible(mapped)
        self.curves.setVisible(both or not mapped)
        if mapped:
            metrics = self.fontMetrics()
            lines = (height - self.theme.px(150)) // (1 + (both and stacked)) // metrics.height()
            across = width // (1 + (both and not stacked)) - self.theme.px(30)
            letters = across // metrics.horizontalAdvance("0") - max(map(len, Grid.of(sweep).down))
            self.map.show_picture(heat_map(sweep, current, max(3, lines), letters))
        if both or not mapped:
            self.curves.show_picture(sweep_curves(sweep, current))
        done = sum(sweep.has_finished(cell.run) for cell in sweep.cells)
        return words.whose(result) + f"; {done:,} of {len(sweep.cells):,} tried" * (not sweep.swept)

    def draw_without_result(self) -> str:
        """Settings that cannot work must stay within reach."""
        if not self._tuning:
            return super().draw_without_result()
        self._show(None)
        return ""

    @property
    def _tuning(self) -> Tuning:
        return self.workspace.experiment.tuning

    @property
    def _target(self) -> Target:
        return self.workspace.task.target if self.workspace.task else TWO_CLASSES

    def _show(self, sweep: Sweep | None) -> None:
        self._sweep = sweep
        self.nested.setChecked(self._tuning.nested)
        self._show_fields()
        self._pictures.setVisible(sweep is not None)
        self.invitation.setVisible(sweep is None)
        self.invitation.setText("" if self._tuning else _INVITATION)
        sentences = [words.best(sweep), words.nested(sweep), *sweep.notes] if sweep else []
        if sweep and sweep.swept and not (sweep.tuning.nested or self.for_export):
            sentences.append("Tick “Nested” for an honest estimate.")
        self.verdict.setText(self._complaint or " ".join(filter(None, sentences)))
        self.verdict.setToolTip(words.nested_choices(sweep) if sweep else "")

    def _show_fields(self) -> None:
        vary, across = self._tuning.vary, max(1, self.room.width() // self.theme.px(_FIELD_PIXELS))
        self._form.setVisible(bool(vary) and self.at_desk)
        if (wanted := ([each.name for each in vary], across)) != self._laid_out:
            self._laid_out, self.fields, self._complaint = wanted, {}, ""
            for widget in self._form.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                self._grid.removeWidget(widget)
                widget.blockSignals(True)
                widget.hide()
                widget.deleteLater()
            for at, each in enumerate(vary):
                title, (row, place) = each.option.title, divmod(at, across)
                field = described(QLineEdit(), f"{title}: values", "The values to try, with commas between")
                field.editingFinished.connect(partial(self._typed, each.name))
                self.fields[each.name] = field
                self._grid.addWidget(label(title), row, 2 * place)
                self._grid.addWidget(field, row, 2 * place + 1)
        for each in vary:
            if not (field := self.fields[each.name]).isModified() and field.text() != each.text(", "):
                field.setText(each.text(", "))
                field.setCursorPosition(0)

    def _fill_menu(self) -> None:
        """Only what has an effect under some rule and learner in the sweep."""
        boosting, target = self.workspace.experiment.boosting, self._target
        varied = [each.name for each in self._tuning.vary]
        offered = {"algorithm", *varied}
        for settings in self._tuning.combinations():
            each = with_settings(boosting, settings, target)
            offered |= {
                *each.applicable(target),
                *["learner"] * (len(each.rule(target).learners or "..") > 1),
            }
        self.menu.clear()
        for name, option in variable_options().items():
            if name in offered:
                action = self.menu.addAction(option.title, partial(self._toggle, name))
                action.setCheckable(True)
                action.setChecked(name in varied)

    def _toggle(self, name: str) -> None:
        vary = self._tuning.vary
        others = tuple(each for each in vary if each.name != name)
        try:
            new = Varied.proposed(name, self.workspace.experiment.boosting, self._target)
            self._try(replace(self._tuning, vary=(*vary, new) if others == vary else others))
        except InputError as error:
            self._complain(error)

    def _typed(self, name: str) -> None:
        if not (field := self.fields[name]).isModified():
            return
        try:
            typed = Varied.parsed(name, field.text())
            vary = tuple(typed if each.name == name else each for each in self._tuning.vary)
            tuning = replace(self._tuning, vary=vary)
        except InputError as error:
            self._complain(error)
        else:
            field.setModified(False)
            self._try(tuning)

    def _complain(self, error: InputError) -> None:
        self._complaint = with_controls(str(error))
        self.answered.emit()

    def _try(self, tuning: Tuning) -> None:
        workspace, self._complaint = self.workspace, ""
        experiment = replace(workspace.experiment, tuning=tuning)
        if (
            tuning
            and experiment.evaluation.protocol == "all"
            and not (workspace.task and workspace.task.test)
        ):
            experiment = replace(experiment, evaluation=Evaluation("cv"))
            workspace.told.emit(
                "Settings are judged on held-out rows, so this is now 5-fold cross-validation."
            )
        workspace.open(experiment, workspace.view)

    def _press_map(self, x: float, y: float, plot: PanelPlot) -> None:
        if sweep := self._sweep:
            self._adopt(sweep.best_round(sweep.cells[Grid.of(sweep).cell_at(x, y)]))

    def _press_curves(self, x: float, y: float, plot: PanelPlot) -> None:
        if sweep := self._sweep:
            choices = [each for each in map(sweep.best_round, sweep.cells) if each]
            place = plot.nearest([each.round for each in choices], [each.value for each in choices], x, y)
            if place is None:
                curves = [sweep.curve(each.cell) for each in choices]
                heights = [curve[min(max(round(x), 1), len(curve)) - 1] for curve in curves]
                place = plot.nearest([x] * len(heights), heights, x, y)
            self._adopt(None if place is None else choices[place])

    def _adopt(self, choice: BestCell | None) -> None:
        """The cursor goes to its best round. The later rounds stay, so that the sweep stays as it is."""
        workspace = self.workspace
        if choice:
            workspace.remember()
            experiment = replace(workspace.experiment, boosting=choice.cell.boosting, placed=())
            workspace.open(experiment, replace(workspace.view, round=choice.round, step=VOTE))
            workspace.told.emit(f"Now using {words.choice_name(choice)}.")
