"""The live plot: errors and losses against the round."""

from dataclasses import replace
from functools import partial

from boostgui.views.picture import PictureView
from boostgui.views.rarity import RarityWarning
from boostgui.widgets.controls import menu_button
from boostgui.widgets.plot_marks import PanelPlot
from core.analysis.moment import Moment
from core.analysis.pictures import curves
from core.analysis.pictures.marks import Picture
from core.analysis.traces import MILESTONES, result_traces
from core.base import wording
from core.base.palette import SPREADS

_SWITCHES = {
    "error_bars": "Error bars, not bands",
    "single_replicates": "Single replicates",
    "losses": "Losses, beneath the errors",
    "edge_bound": "exp(−2Σγ²)",
    "log_errors": "Log axis for the errors",
    "log_rounds": "Log axis for the rounds",
}


class CurvesView(PictureView):
    shows_replicates = True

    def build(self) -> None:
        super().build()
        self.options, self.menu = menu_button("Options ▾", "Error bars, single replicates, log axes")
        self.menu.aboutToShow.connect(self._fill_options)
        self.controls = [self.options]
        self.rarity = RarityWarning(self.workspace, self.theme)
        self.column.insertWidget(0, self.rarity)

    def describe(self, moment: Moment) -> Picture:
        result, view, workspace = moment.result, moment.view, self.workspace
        shown = moment.curve_cursor if view.hide_future else result.method.rounds
        options = [getattr(view, name) for name in (*_SWITCHES, "spread", "bootstrap_error", "hidden_curves")]
        others = self.pinned, list(workspace.overlays.items())
        progress = result.progress, result.complete, len(result.fit.rounds)
        key = result, progress, shown, options, others
        picture = curves.with_cursor(
            *self.computed("plot", key, partial(self._plot, moment, shown)), moment.curve_cursor
        )
        self.rarity.display(result.rarity_warning if self.at_desk else "")
        partial_run = result.fit.rounds and not result.complete and not workspace.jobs.busy("run")
        return replace(picture, subject=f"partial: {result.subject}" if partial_run else result.subject)

    def _plot(self, moment: Moment, shown: int) -> tuple[Picture, list[curves.Series]]:
        result, view = moment.result, moment.view
        series = list(curves.compared_series(result, self.pinned, view))
        for label, overlay in self.workspace.overlays.items():
            if overlay.result is result and result.chosen_metric.is_error:
                series += curves.foreign_series(
                    result, overlay.curves, curves.labelled(wording.shorten(label), result)
                )
        series = [each for each in series if each.curve not in view.hidden_curves]
        tested = result.plan.test_curve(view.bootstrap_error)
        levels = result.rival_levels(
            tested if result.chosen_metric.is_error else result.chosen_metric.test_curve
        )
        metric = result.chosen_metric if result.experiment.is_project else None
        rounds = self._rounds_in_sight(moment, shown)
        return curves.curves_picture(
            result, view, series, levels, rounds=rounds, shown=shown, metric=metric
        ), series

    def _rounds_in_sight(self, moment: Moment, shown: int) -> int:
        result = moment.result
        planned = max(each.method.rounds for each in (result, *self.pinned))
        if moment.view.hide_future:
            # The axis grows in a few jumps, so that the first rounds are not squeezed into its corner.
            return min(planned, next(rounds for rounds in MILESTONES if rounds >= max(shown, 10)))
        ended = not result.plan.resamples and result.fit.stop and not self.pinned
        return len(result.fit.rounds) if ended else planned

    def drag(self, x: float, y: float, plot: PanelPlot) -> None:
        if moment := self.workspace.moment:
            self.workspace.go_to(min(max(0, round(10**x if plot.panel.x.log else x)), moment.last))

    press = drag

    def _fill_options(self) -> None:
        menu, workspace = self.menu, self.workspace
        menu.clear()

        def add(text: str, name: str, value: object, checked: bool) -> None:
            action = menu.addAction(text, partial(workspace.set_view, **{name: value}))
            action.setCheckable(True)
            action.setChecked(checked)

        view = workspace.view
        own = workspace.result.method.curves if workspace.result else {}
        applies = {"edge_bound": "edge_bound" in own, "losses": any(each.loss for each in own.values())}
        for name, text in _SWITCHES.items():
            if applies.get(name, True):
                add(text, name, not getattr(view, name), getattr(view, name))
        if result := workspace.result:
            menu.addSeparator()
            for name in result_traces(result, view, result.chosen_metric):
                toggled = tuple(sorted({*view.hidden_curves} ^ {name}))
                add(f"Hide the {result.title(name)}", "hidden_curves", toggled, name in view.hidden_curves)
        menu.addSeparator()
        for name, text in SPREADS.items():
            add(text, "spread", name, view.spread == name)
        if workspace.result and len(workspace.result.plan.test_curves) > 1:
            menu.addSeparator()
            for name in workspace.result.plan.test_curves:
                add(workspace.result.title(name), "bootstrap_error", name, view.bootstrap_error == name)
