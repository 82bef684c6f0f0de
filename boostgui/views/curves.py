"""The live plot: errors and the bound against the round."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from boostgui.views.base import View
from boostgui.widgets.controls import column, menu_button
from boostgui.widgets.legend import Key, Legend
from boostgui.widgets.plot import Plot, fill_between
from core.analysis.moment import Moment
from core.analysis.traces import MILESTONES, Trace, result_traces, thinned
from core.analysis.words.differences import difference_labels
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import SPREADS, class_colour
from core.experiment.result import Result
from core.rivals import RIVALS

_MOST_SINGLES = 50
_BARS = 10
_SWITCHES = {
    "error_bars": "Error bars, not bands",
    "single_replicates": "Single replicates",
    "edge_bound": "exp(−2Σγ²)",
    "log_errors": "Log axis for the errors",
    "log_rounds": "Log axis for the rounds",
}
_OTHER_COLOURS = (1, 0, 5, 4, 6)  # places in the classes' palette


@dataclass(frozen=True)
class _Entry:
    title: str
    colour: str
    dashes: tuple[float, ...]
    trace: Trace
    width: float = 2.2


def _title(curve: str, result: Result) -> str:
    """A mean must not pass for the value of the one model that the other views show."""
    return "mean " * (result.plan.size > 1) + result.title(curve)


class CurvesView(View):
    shows_replicates = True

    def build(self) -> None:
        self.plot = Plot(self.theme, "round", "error")
        self.plot.axis("bottom").whole = True
        self.legend = Legend(self.theme)
        self.lines: dict[str, object] = {}  # by title
        self._entries: list[_Entry] = []
        self._notes: list[Key] = []
        self._log_rounds = False
        self.options, self.menu = menu_button("Options ▾", "Error bars, single replicates, log axes")
        self.menu.aboutToShow.connect(self._fill_options)
        self.controls = [self.options]
        self.setLayout(column(self.legend, self.plot, gap=0))
        self.plot.pressed.connect(self._move_cursor)
        self.plot.dragged.connect(self._move_cursor)

    def draw(self, moment: Moment) -> str:
        result, view, workspace = moment.result, moment.view, self.workspace
        shown = moment.curve_cursor if view.hide_future else result.method.rounds
        options = [getattr(view, name) for name in (*_SWITCHES, "spread", "bootstrap_error")]
        others = workspace.pinned, list(workspace.overlays.items())
        progress = result.progress, result.complete, len(result.fit.rounds)
        self.computed("plot", (result, progress, shown, options, others), partial(self._plot, moment, shown))
        at = moment.curve_cursor
        self.cursor_line.setVisible(at > 0)
        self.cursor_line.setPos(float(self._x(max(at, 1))))
        keys = [
            Key(
                f"{entry.title}  {entry.trace.text(at)}",
                entry.colour,
                entry.dashes,
                width=entry.width,
                longest=f"{entry.title}  {entry.trace.longest_text}",
            )
            for entry in self._entries
        ]
        self.legend.set_keys(keys + self._notes)
        partial_run = result.fit.rounds and not result.complete and not workspace.jobs.busy("run")
        return f"partial: {result.subject}" if partial_run else result.subject

    def _x(self, rounds: ArrayLike) -> Floats:
        x = np.asarray(rounds, np.float64)
        return np.log10(x) if self._log_rounds else x

    def _plot(self, moment: Moment, shown: int) -> None:
        result, view, plot = moment.result, moment.view, self.plot
        plot.wipe()
        self._log_rounds = view.log_rounds
        self._entries, self.lines = list(self._all_entries(moment)), {}
        rounds = self._rounds_in_sight(moment, shown)
        levels = result.rival_levels(result.plan.test_curve(view.bootstrap_error))
        self._frame(rounds, view.log_errors, list(levels.values()))
        spread = False
        for index, entry in enumerate(self._entries):
            self._draw_mean(entry, min(shown, rounds), view.log_errors)
            if entry.trace.half is not None:
                spread = True
                self._draw_spread(entry, shown, view.error_bars, view.log_errors, index)
        self._notes = [Key(f"{'bars' if view.error_bars else 'bands'}: {SPREADS[view.spread]}")] * spread
        if result.method.placed and result.plan.resamples:
            self._notes.append(Key("without the stumps placed by hand"))
        if view.single_replicates and result.plan.size > 1:
            self._draw_singles(moment, shown)
        for name, level in levels.items():
            rival = RIVALS[name]
            plot.rule(rival.colour, 1.5, (6, 3), upright=False).setPos(
                float(self._y(np.array(level), view.log_errors))
            )
            self._notes.append(Key(f"{rival.title}  {level:.3f}", rival.colour, (6, 3), width=1.5))
        if not self.for_export:
            plot.keep_pictures()
        self.cursor_line = plot.rule("accent", 1.5)

    def _rounds_in_sight(self, moment: Moment, shown: int) -> int:
        result = moment.result
        planned = max(each.method.rounds for each in (result, *self.workspace.pinned))
        if moment.view.hide_future:
            # The axis grows in a few jumps, so that the first rounds are not squeezed into its corner.
            return min(planned, next(rounds for rounds in MILESTONES if rounds >= max(shown, 10)))
        ended = not result.plan.resamples and result.fit.stop and not self.workspace.pinned
        return len(result.fit.rounds) if ended else planned

    def _all_entries(self, moment: Moment) -> Iterator[_Entry]:
        result, view = moment.result, moment.view
        pinned = [each for each in self.workspace.pinned if each.experiment != result.experiment]
        labels = difference_labels([result, *pinned]) if pinned else [""]
        for index, (run, label) in enumerate(zip([result, *pinned], labels, strict=True)):
            for name, trace in result_traces(run, view, with_spread=not index).items():
                style, title = run.style(name), _title(name, run)
                if not index:
                    yield _Entry(f"{label}: {title}" if label else title, style.colour, style.dashes, trace)
                elif name not in ("bound", "edge_bound"):
                    colour = class_colour(_OTHER_COLOURS[index - 1])
                    yield _Entry(f"{label}: {title}", colour, style.dashes, trace, 1.6)
        for label, overlay in self.workspace.overlays.items():
            for name, mean in overlay.curves.items() if overlay.result is result else ():
                title = f"{wording.shorten(label)}: {_title(name, result)}"
                yield _Entry(title, "ink", result.style(name).dashes, Trace.of(mean), 1.1)

    def _frame(self, rounds: int, log: bool, levels: list[float]) -> None:
        traces = [entry.trace for entry in self._entries]
        top = max([0.1, *levels, *(trace.top for trace in traces)])
        if log:
            low = min(
                [
                    -1.0,
                    *np.log10([each for each in levels if each > 0]),
                    *(trace.lowest_log for trace in traces),
                ]
            )
            y = (low - 0.04 * (np.log10(top) - low), np.log10(top) + 0.04 * (np.log10(top) - low))
        else:
            y = (-0.015 * top, 1.04 * top)
        self._floor = y[0] if log else 0.0
        span = np.log10(max(rounds, 2)) if self._log_rounds else rounds
        self.plot.axis("left").setLogMode(log)
        self.plot.axis("bottom").setLogMode(self._log_rounds)
        self.plot.set_range((-0.015 * span if self._log_rounds else 0, 1.015 * span), y)

    def _y(self, values: Floats, log: bool) -> Floats:
        """On a log axis, 0 lies on the lower edge."""
        return np.maximum(np.log10(np.maximum(values, 1e-300)) if log else values, self._floor)

    def _draw_mean(self, entry: _Entry, shown: int, log: bool) -> None:
        values = np.maximum(entry.trace.log10, self._floor) if log else entry.trace.mean
        kept = thinned(values[:shown], self._log_rounds)
        line = self.lines[entry.title] = self.plot.line(entry.colour, entry.width, entry.dashes, z=2)
        line.setData(self._x(kept + 1.0), values[kept])
        if len(kept) <= 12:
            self.plot.dots(entry.colour, 3.2 * entry.width).setData(self._x(kept + 1.0), values[kept])

    def _draw_spread(self, entry: _Entry, shown: int, bars: bool, log: bool, index: int) -> None:
        mean, half = entry.trace.mean, entry.trace.half
        assert half is not None
        if bars:
            # Each curve's bars stand a little aside, so that they never hide each other.
            places = (np.arange(_BARS) + 1 - 0.12 * index) / _BARS
            rounds = len(mean) ** places if self._log_rounds else len(mean) * places
            kept = np.unique(np.rint(rounds).astype(np.int64).clip(1) - 1)
            kept = kept[kept < shown]
        else:
            kept = thinned(mean[:shown], self._log_rounds)
        x, low, high = (
            self._x(kept + 1.0),
            self._y((mean - half)[kept], log),
            self._y((mean + half)[kept], log),
        )
        if not bars:
            fill_between(self.plot.area(entry.colour), x, low, high)
            return
        cap = 0.006 * np.ptp(self.plot.box.viewRange()[0])
        xs = np.column_stack([x, x, x - cap, x + cap, x - cap, x + cap]).ravel()
        ys = np.column_stack([low, high, low, low, high, high]).ravel()
        self.plot.line(entry.colour, 1.3, pairs=True).setData(xs, ys)

    def _draw_singles(self, moment: Moment, shown: int) -> None:
        result, log = moment.result, moment.view.log_errors
        rounds = np.unique(np.geomspace(1, max(shown, 1), 400).round().astype(np.int64))[:shown]
        for name in result_traces(result, moment.view, with_spread=False):
            if name in result.history.curves and name != "edge_bound":
                values = self._y(result.history.values(name, slice(_MOST_SINGLES))[:, rounds - 1], log)
                y = np.pad(values, ((0, 0), (0, 1)), constant_values=np.nan).ravel()
                x = np.tile(np.append(self._x(rounds.astype(np.float64)), 0), len(values))
                self.plot.line(
                    result.style(name).colour,
                    1 / self.theme.scale / self.theme.pixel_ratio,
                    opacity=0.22,
                    z=-5,
                ).setData(x, y)
        if result.plan.size > _MOST_SINGLES:
            self._notes.append(Key(f"thin: the first {_MOST_SINGLES}"))

    def _move_cursor(self, x: float, y: float) -> None:
        if moment := self.workspace.moment:
            self.workspace.go_to(min(max(0, round(10**x if self._log_rounds else x)), moment.last))

    def _fill_options(self) -> None:
        menu, workspace = self.menu, self.workspace
        menu.clear()

        def add(text: str, name: str, value: object, checked: bool) -> None:
            action = menu.addAction(text, partial(workspace.set_view, **{name: value}))
            action.setCheckable(True)
            action.setChecked(checked)

        view = workspace.view
        for name, text in _SWITCHES.items():
            add(text, name, not getattr(view, name), getattr(view, name))
        menu.addSeparator()
        for name, text in SPREADS.items():
            add(text, "spread", name, view.spread == name)
        if workspace.result and len(workspace.result.plan.test_curves) > 1:
            menu.addSeparator()
            for name in workspace.result.plan.test_curves:
                add(workspace.result.title(name), "bootstrap_error", name, view.bootstrap_error == name)
