"""The soft-margin SVM: its margin, support vectors and slacks, and the two objectives meeting."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QBrush, QImage, QPainter, QPen

from boostgui.views.rivals.boundary import Boundary, GridPoints
from boostgui.views.rivals.study import StudyView, kernel_words, settings_of
from boostgui.widgets.beside import Beside, stacked
from boostgui.widgets.captions import caption, warn, warning
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot, fill_between
from core.analysis.geometry.outline import level_lines
from core.analysis.geometry.plane import padded_range
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, class_keys
from core.analysis.rivals.grid import PlaneGrid
from core.analysis.rivals.studies import SvmStudy, study_svm
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import CURVES
from core.rivals.svm_dual import Dual

_PRIMAL, _DUAL, _SLACK = CURVES["test"].colour, CURVES["train"].colour, "accent"
_MARGIN_DASHES = (4, 3)


class _MarginPicture(Boundary):
    def show_svm(self, vote: VoteMap, points: GridPoints, dual: Dual) -> None:
        rows = points.among_drawn
        self._free, self._bound = points.places[dual.free[rows]], points.places[dual.bound[rows]]
        margins = {label: level_lines(vote.scores, label) for label in (-1, 1)}
        self._margins, self._slacks = [*margins[-1], *margins[1]], []
        for label, lines in margins.items():
            if lines:
                # Each slack runs from its point to the nearest place on its own class's margin.
                along = np.concatenate(lines)
                for place in points.places[(dual.bound & (dual.y == label))[rows]]:
                    self._slacks.append(np.array([place, along[((along - place) ** 2).sum(axis=1).argmin()]]))
        self.show_vote(vote, points)

    def shade(self, vote: VoteMap) -> QImage:
        """Pale within the margin, and even beyond it."""
        scores = np.where(np.abs(vote.scores) < 1, 0.01 * np.sign(vote.scores), np.sign(vote.scores))
        return super().shade(replace(vote, scores=scores))

    def paint_marks(self, painter: QPainter, size: float) -> None:
        theme = self.theme
        self._stroke(
            painter, self._slacks, theme.pen(_SLACK, 1.3, opacity=0.9 if len(self._slacks) < 60 else 0.35)
        )
        self._stroke(painter, self._margins, theme.pen("ink", 1.1, _MARGIN_DASHES))
        super().paint_marks(painter, 0.8 * size)
        self.stamp(painter, self._bound, "D", 1.25 * size + 4, theme.pen(_SLACK, 1.1), QBrush())
        self.stamp(painter, self._free, "o", 1.25 * size + 5, theme.pen("ink", 1.8), QBrush())

    def _stroke(self, painter: QPainter, lines: list[Floats], pen: QPen) -> None:
        for line in lines:
            painter.strokePath(self.onto.map(pg.arrayToQPath(*line.T)), pen)


class SvmView(StudyView):
    def build_picture(self) -> None:
        theme = self.theme
        self.legend, self.facts, self.warning = Legend(theme), caption(theme), warning(theme)
        self.margin = _MarginPicture(theme)
        self.multipliers = Plot(theme, "y f(x): short of 1 by the slack ξ", "α")
        self.objectives = Plot(theme, "steps of the solver", "objective")
        for side in ("left", "bottom"):
            self.objectives.axis(side).setLogMode(True)
        parts = Beside((self.margin, 6), (self.multipliers, 6), (self.objectives, 5))
        self.picture.setLayout(stacked(self.legend, parts, self.facts, self.warning, grows=parts))
        self.study: SvmStudy | None = None

    def draw_picture(self, moment: Moment) -> str:
        rivals = moment.result.experiment.rivals
        sheet = self.computed("sheet", moment.task, lambda: PlaneGrid.of(moment.task))
        study = self.studied(moment, settings_of(moment, "svm"), study_svm, rivals, sheet)
        if study is not self.study:
            self.study, dual = study, study.dual
            self.margin.setVisible(sheet is not None)
            self.multipliers.setVisible(sheet is None)
            if sheet and study.vote:
                self.margin.show_svm(study.vote, GridPoints.of(sheet, moment.fit), dual)
            else:
                self._draw_multipliers(dual)
            self._draw_objectives(study.approach)
            self.legend.set_keys(
                [
                    *class_keys(moment.task),
                    Key(f"0 < α < C: {dual.free.sum():,}", "ink", marker="o", hollow=True),
                    Key(f"α = C: {dual.bound.sum():,}", _SLACK, marker="D", hollow=True),
                    Key("margin", "ink", _MARGIN_DASHES, width=1.1),
                    *[Key("slack ξ", _SLACK, width=1.3)] * bool(sheet),
                    Key(f"primal {wording.number(dual.primal, 4)}", _PRIMAL, (4, 1.5)),
                    Key(f"dual {wording.number(dual.dual, 4)}", _DUAL),
                ]
            )
            slack = float(dual.ceiling @ dual.slacks) / rivals.svm_c
            self.facts.setText(
                f"margin 1/‖w‖ = {wording.number(dual.margin)} · Σξ = {wording.number(slack)} · "
                f"Σαy = {wording.number(dual.balance)} · "
                f"primal − dual = {wording.number(dual.primal - dual.dual)}"
            )
            unfinished = "The solver reached its step limit, so the objectives have not met. Try a smaller C."
            warn(self.warning, "" if study.converged else unfinished)
        return f"{moment.fit.name} · {kernel_words(rivals)} · C = {rivals.svm_c:g}"

    def _draw_multipliers(self, dual: Dual) -> None:
        """With no plane to draw in: α is C short of the margin, 0 beyond it, and free only on it."""
        plot, margins, top = self.multipliers, dual.y * dual.scores, float(dual.alpha.max())
        plot.wipe()
        plot.set_range(padded_range(np.append(margins, [0, 2])), (-0.1 * top, 1.1 * top))
        fill_between(plot.area(_SLACK, 0.08), [plot.box.viewRange()[0][0], 1], -top, 2 * top)
        plot.rule("ink", 1.1, _MARGIN_DASHES).setPos(1)
        plot.rule("ink", 1.4).setPos(0)
        for index, label in enumerate((-1, 1)):
            plot.class_dots(index, 6).setData(margins[dual.y == label], dual.alpha[dual.y == label])
        plot.dots("ink", 12, hollow=True).setData(margins[dual.free], dual.alpha[dual.free])
        plot.dots(_SLACK, 11, "D", hollow=True, z=8).setData(margins[dual.bound], dual.alpha[dual.bound])

    def _draw_objectives(self, approach: Floats) -> None:
        plot = self.objectives
        steps, primal, dual = np.log10(np.maximum(approach, 1e-300)).T
        plot.wipe()
        fill_between(plot.area("faint", 0.12), steps, dual, primal)
        plot.line(_PRIMAL, 2.2, (4, 1.5)).setData(steps, primal)
        plot.line(_DUAL, 2.2).setData(steps, dual)
        plot.dots("ink", 7).setData([steps[-1]] * 2, [primal[-1], dual[-1]])
        plot.set_range((-0.02, max(0.4, 1.04 * steps[-1])), (dual.min() - 0.2, primal.max() + 0.2))
