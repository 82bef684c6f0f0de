"""Least squares: each row's leverage, and the leave-one-out score from one fit."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtWidgets import QCheckBox

from boostgui.views.rivals.study import StudyView, change_view
from boostgui.widgets.beside import Beside, stacked
from boostgui.widgets.captions import caption, warn, warning
from boostgui.widgets.controls import described
from boostgui.widgets.legend import Legend
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot import Plot
from core.analysis.geometry.plane import padded_range
from core.analysis.geometry.sampling import some_of
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, class_keys
from core.analysis.rivals.studies import LeastSquaresStudy, study_column, study_labels
from core.base import wording
from core.base.errors import InputError
from core.base.numeric import Bools, Floats, Ints
from core.base.palette import CURVES, SPREADS
from core.evaluation.protocols import PROTOCOLS
from core.reports.comparison import with_spread

_MOST_POINTS = 3000
_REFITTED = CURVES["test"].colour


class LeastSquaresView(StudyView):
    def build_picture(self) -> None:
        theme = self.theme
        self.legend, self.facts, self.warning = Legend(theme), caption(theme), warning(theme)
        self.leverage, self.residuals = Plot(theme, "row", "leverage"), Plot(theme)
        self.leverage.axis("bottom").whole = True
        both = Beside((self.leverage, 3), (self.residuals, 2))
        self.picture.setLayout(stacked(self.legend, both, self.facts, self.warning, grows=both))
        self.target = LongChoice(
            "What to predict",
            "Predict what boosting does, or one feature from the others",
            self._choose_target,
            16,
        )
        self.refits = QCheckBox("Refit")
        self.refits.clicked.connect(lambda: change_view(self.workspace, "refits", self.refits.isChecked()))
        self.controls = [
            self.target,
            described(self.refits, "Refit", "Also refit without each row in turn, and time both ways"),
        ]
        self.study: LeastSquaresStudy | None = None

    def _choose_target(self, index: int) -> None:
        change_view(self.workspace, "regress_on", self._targets[index])

    def draw_picture(self, moment: Moment) -> str:
        experiment, view, features = (
            moment.result.experiment,
            moment.view.rivals,
            moment.task.dataset.features,
        )
        target = view.regress_on if view.regress_on in features else None
        self._targets: tuple[str | None, ...] = (None, *features)
        names = ("the labels" if moment.task.groups else moment.task.dataset.label, *features)
        self.target.display(
            features,
            len(names),
            lambda at: f"Predict {wording.shorten(names[at])}",
            self._targets.index(target),
        )
        self.refits.setChecked(view.refits)
        key = target, view.refits, experiment.rivals.intercept
        try:
            if target is None:
                study = self.studied(moment, key, study_labels, experiment.rivals, view.refits)
            else:
                study = self.studied(
                    moment, key, study_column, experiment, features.index(target), view.refits
                )
        except InputError as error:
            if target is None and not view.refits:
                raise
            # Shown here, since the pane's own line comes without the controls that mend it.
            self.study = None
            self._show_plots(False)
            warn(self.warning, str(error))
            return ""
        self._show_plots(True)
        if study is not self.study:
            self.study = study
            self._draw_study(moment, study, by_class=target is None and bool(moment.task.groups))
        whose = (
            moment.fit.name if target is None else f"{target} on all {len(study.rows):,} rows that have it"
        )
        return f"{whose} · {'with' if experiment.rivals.intercept else 'no'} intercept"

    def _show_plots(self, shown: bool) -> None:
        for part in (self.legend, self.leverage, self.residuals, self.facts):
            part.setVisible(shown)

    def _draw_study(self, moment: Moment, study: LeastSquaresStudy, *, by_class: bool) -> None:
        task, count = moment.task, len(study.rows)
        # Among very many rows, those with the most leverage and a sample of the others.
        shown = np.union1d(
            np.argsort(study.leverage)[-_MOST_POINTS // 3 :], some_of(np.arange(count), _MOST_POINTS)
        )
        classes = task.target.codes(task.problem.y[study.rows[shown]]) if by_class else None
        refitted = np.isin(shown, study.left_out.refitted)
        single = study.residuals.shape[1] == 1
        inside, outside = (
            each[shown, 0] if single else np.hypot.reduce(each[shown], axis=1)
            for each in (study.residuals, study.left_out.residuals)
        )
        mean = study.rank / count
        self._scatter(
            self.leverage,
            np.add(task.source_rows[study.rows[shown]], 1.0),
            study.leverage[shown],
            classes,
            refitted,
        )
        self.leverage.rule("ink", 1.2, (4, 3), upright=False).setPos(mean)
        self._scatter(self.residuals, inside, outside, classes, refitted)
        self.residuals.set_labels("residual rᵢ" if single else "length of residual", "rᵢ/(1 − Hᵢᵢ)")
        self.residuals.line("faint", 1).setData(*[self.residuals.box.viewRange()[0]] * 2)
        keys = [
            *(class_keys(task) if by_class else ()),
            Key(f"mean leverage {study.rank:,}/{count:,}", "ink", (4, 3), width=1.2),
        ]
        keys += [Key("refitted", _REFITTED, marker="o", hollow=True)] * bool(refitted.any())
        self.legend.set_keys(keys + [Key(f"{len(shown):,} rows shown")] * (len(shown) < count))
        self.facts.setText("\n".join(_facts(moment, study)))
        notes = [
            f"Collinear columns: rank {study.rank:,} of {study.coefficients:,}, solved by least norm."
        ] * (study.rank < study.coefficients)
        if refits := len(study.left_out.refitted):
            notes.append(f"The formula fails at leverage 1. Rows refitted instead: {refits:,}.")
        warn(self.warning, " ".join(notes))

    def _scatter(self, plot: Plot, x: Floats, y: Floats, classes: Ints | None, refitted: Bools) -> None:
        plot.wipe()
        size = 9 if len(x) <= 60 else 6
        if classes is None:
            plot.dots("accent", size).setData(x, y)
        else:
            for k in np.unique(classes).tolist():
                plot.class_dots(k, size).setData(x[classes == k], y[classes == k])
        plot.dots(_REFITTED, size + 5, hollow=True, z=8).setData(x[refitted], y[refitted])
        plot.set_range(padded_range(np.append(x, 0)), padded_range(np.append(y, 0)))


def _facts(moment: Moment, study: LeastSquaresStudy) -> Iterator[str]:
    formula = f"Σ (rᵢ / (1 − Hᵢᵢ))² = {wording.number(study.left_out.score)} from one fit"
    if race := study.race:
        refits = f"{len(study.rows):,} refits give {wording.number(race.score)}"
        formula += f" in {_duration(race.formula_seconds)} · {refits} in {_duration(race.refit_seconds)}"
    yield formula
    if errors := study.errors:
        train, test = (
            with_spread(errors.estimate(curve), moment.view.spread, 3) for curve in ("train", "test")
        )
        protocol = PROTOCOLS[moment.result.experiment.evaluation.protocol].title.lower()
        spread = f", {SPREADS[moment.view.spread]}" * (errors.replicates > 1)
        yield f"Mean squared error ({protocol}{spread}): training {train}" + f", test {test}" * bool(
            errors.estimate("test")
        )


def _duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.999 else f"{seconds:.1f} s"
