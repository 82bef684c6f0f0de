"""This round's tree, and for the node pointed at, why its split won."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from boostgui.views.base import NoPicture, View, needs_rounds
from boostgui.views.tree_drawing import TreeDrawing
from boostgui.widgets.beside import Beside, stacked
from boostgui.widgets.controls import row
from boostgui.widgets.legend import Legend
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot_picture import PictureWidget
from core.analysis.diagrams import round_diagram
from core.analysis.geometry.plane import padded_range
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Dots, Guide, Key, Line, Marks, Panel, Picture, Scale
from core.analysis.round_tree import round_tree
from core.analysis.split_choice import GainCurve, gain_curves
from core.analysis.words import narration, phrases, trees
from core.base import wording
from core.base.palette import CURVES, LOSS_COLOUR
from core.learners.grower import Limits

_MOST_PLOTS = 3
_PLOT_WIDTH = 200
_FORMULA_WIDTH = 640
_PLOTS_SHARE = 0.38
_QUICK_CELLS = 50_000
_GAMMA = CURVES["test"].colour, 1.5, (4, 3)


class RoundTreeView(View):
    def build(self) -> None:
        self.formula, self.legend = self.formula_label(), Legend(self.theme)
        self.formula.setContentsMargins(8, 0, 8, 0)
        self.drawing = TreeDrawing(self.theme)
        self.drawing.pointed.connect(lambda node: self.workspace.set_view(node=node))
        self.pictures = [PictureWidget(self.theme, for_export=self.for_export) for _ in range(_MOST_PLOTS)]
        self._why, self._plots = QWidget(), QWidget()
        plots = row(*self.pictures, gap=0)
        for index in range(_MOST_PLOTS):
            plots.setStretch(index, 1)
        self._plots.setLayout(plots)
        self._why.setLayout(stacked(self.legend, self._plots, grows=self._plots))
        share = round(100 * _PLOTS_SHARE)
        self._both = Beside((self.drawing, 100 - share), (self._why, share), widest_stack=1.9)
        self.setLayout(stacked(self._both, self.formula, grows=self._both))
        change = self.workspace.set_view
        self.tree = LongChoice(
            "Class", "The class whose tree is shown", lambda at: change(tree=at, node=None), 9
        )
        self.feature = LongChoice(
            "Feature", "Show this feature beside the best", lambda at: change(feature=at), 10
        )
        self.controls = [self.tree, self.feature]

    def draw(self, moment: Moment) -> str:
        fit, t, number, task = moment.fit, moment.t, moment.tree_number, moment.task
        needs_rounds(moment, t)
        if moment.round is None:
            raise NoPicture(f"{wording.capitalised(fit.method.rule.question())} Step on with →.")
        slow = task.problem.X.size > _QUICK_CELLS
        key = fit, t, number, moment.view.exact
        diagram = self.computed("diagram", key, partial(round_diagram, moment), slow=slow)
        node, explained = moment.node or 0, round_tree(fit, t, number).objective is not None
        self.drawing.show_tree(diagram, moment.node)
        self._why.setVisible(explained)
        self.feature.setEnabled(False)
        if explained:
            self._draw_gains(moment, node, slow)
        # Its height must not follow its words, or the tree would move under the mouse.
        lines = 2.8 if self.room.width() > self.theme.px(_FORMULA_WIDTH) else 5.2
        self.formula.setFixedHeight(round(lines * self.formula.fontMetrics().height()))
        self.formula.set_line(narration.node(moment, node) if explained else ())
        several = len(moment.round.trees) > 1
        self.tree.setEnabled(several)
        if several:
            self.tree.display(
                task, len(task.groups), lambda at: f"Class {phrases.class_label(task, at)}", number
            )
        whose = f", class {phrases.class_label(task, number)}" if several else ""
        size = "" if self.theme.large else f": {moment.tree}"
        return f"{fit.name}, round {t:,}{whose}{size}" + "; dashed: pruned" * diagram.any_pruned

    def _draw_gains(self, moment: Moment, node: int, slow: bool) -> None:
        fit, t, number, features = moment.fit, moment.t, moment.tree_number, moment.task.dataset.features
        width = self.room.width() * (1 if self._both.stacks_in(self.room) else _PLOTS_SHARE)
        most = int(np.clip(width // self.theme.px(_PLOT_WIDTH), 1, _MOST_PLOTS))
        grown, limits = round_tree(fit, t, number), Limits.of(fit.method.options)
        work = partial(gain_curves, grown, limits, node, most, moment.feature)
        curves = self.computed("gains", (fit, t, number, node, most, moment.feature), work, slow=slow)
        splits, least = bool(grown.tree.below(node)), fit.method.options.get("gamma", 0)
        taken = grown.gain(node) if splits else None
        for index, picture in enumerate(self.pictures):
            picture.setVisible(index < len(curves))
        levels = np.concatenate([[0, least], *(each.gains for each in curves)])
        up = Scale("gain", padded_range(np.append(levels, 1.1 * np.nanmax(levels))))
        for index, curve in enumerate(curves):
            marks = _marks(curve, least, float(grown.tree.threshold[node]), taken if index == 0 else None)
            across = Scale(wording.short_feature(features[curve.feature], 22), padded_range(curve.edges[:-1]))
            self.pictures[index].show_picture(
                Picture("", [Panel(across, Scale("", up.span) if index else up, marks)])
            )
        hint = moment.node is None and self.at_desk
        self.legend.set_keys(_keys(moment, node, curves, taken, least) + [Key("point at any node")] * hint)
        if curves and len(features) > most:
            self.feature.setEnabled(True)
            self.feature.display_names(
                features, curves[-1].feature if moment.feature is None else moment.feature
            )


def _marks(curve: GainCurve, least: float, threshold: float, taken: float | None) -> Marks:
    marks: Marks = {
        "gain": Line(curve.edges.repeat(2)[1:-1], curve.gains.repeat(2), LOSS_COLOUR, 2, smooth=False)
    }
    if least:
        marks["least"] = Guide(least, *_GAMMA, upright=False)
    if taken is not None:
        place = np.clip([threshold], curve.edges[0], curve.edges[-2:].mean())
        marks["taken"] = Dots(place, np.array([taken]), "ink", 19, "*")
    return marks


def _keys(moment: Moment, node: int, curves: list[GainCurve], taken: float | None, least: float) -> list[Key]:
    if not curves:
        return [Key("No split of this leaf's rows is allowed.")]
    if taken is None:
        keys = [Key("what splitting this leaf would gain", LOSS_COLOUR)]
    else:
        gain = trees.node_number(moment.fit, moment.exact, "gain", moment.t, moment.tree_number, node).text
        keys = [Key(f"{'taken' if node else 'first split'}: gain {gain}", "ink", marker="*")]
        if "features_per_split" in moment.fit.method.options and any(
            each.best > taken * (1 + 1e-6) for each in curves
        ):
            keys.append(Key("a better feature was not drawn"))
    return keys + [Key(f"γ = {least:g}", _GAMMA[0], _GAMMA[2], width=_GAMMA[1])] * bool(least)
