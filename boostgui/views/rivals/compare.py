"""Boosting beside its rivals: their boundaries, and their errors on the same replicates."""

import math
from contextlib import suppress

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from boostgui.views.base import NoPicture, Working
from boostgui.views.rivals.boundary import Boundary, GridPoints
from boostgui.views.rivals.error_bars import ErrorBars
from boostgui.views.rivals.study import StudyView, settings_of
from boostgui.widgets.beside import Beside, boxed, stacked
from boostgui.widgets.captions import warn, warning
from boostgui.widgets.legend import Legend
from core.analysis.geometry.plane import Plane
from core.analysis.geometry.plane_vote import plane_vote
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.analysis.rivals.grid import PlaneGrid
from core.analysis.rivals.studies import study_models
from core.base import wording
from core.base.palette import CURVES, SPREADS
from core.reports.comparison import BOOSTING, comparison_rows
from core.rivals import RIVALS


class _Gallery(QWidget):
    """Lays its pictures out in whichever grid makes them largest."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Boundary] = []

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange(self.shown)

    def arrange(self, shown: list[Boundary]) -> None:
        self.shown, count = shown, len(shown)
        for each in self.findChildren(Boundary):
            each.setVisible(each in shown)
        if not shown:
            return
        headings = 2 * shown[0].line_height

        def side(columns: int) -> float:
            return min(self.width() / columns / 1.1, self.height() / math.ceil(count / columns) - headings)

        columns = max(range(1, count + 1), key=side)
        rows = math.ceil(count / columns)
        width, height = (
            self.width() // columns,
            int(min(self.height() / rows, 1.2 * side(columns) + headings + 8)),
        )
        for index, each in enumerate(shown):
            top = (self.height() - rows * height) // 2 + index // columns * height
            each.setGeometry(index % columns * width, top, width, height)


class Compare(StudyView):
    shows_replicates = True

    def build_picture(self) -> None:
        self.legend, self.errors, self.notes = Legend(self.theme), ErrorBars(self.theme), warning(self.theme)
        self.gallery = _Gallery()
        self.boundaries = {name: Boundary(self.theme) for name in (BOOSTING, *RIVALS)}
        for boundary in self.boundaries.values():
            boundary.setParent(self.gallery)
        both = Beside((self.gallery, 7), (boxed(self.legend, self.errors), 4), widest_stack=2.6)
        self.picture.setLayout(stacked(both, self.notes, grows=both))

    def draw_picture(self, moment: Moment) -> str:
        result, comparison = moment.result, moment.result.comparison
        if not comparison.results:
            raise NoPicture(
                " ".join(comparison.refusals.values()) or "Tick one or more rivals in the Rivals panel."
            )
        if not result.fit.rounds:
            raise NoPicture("Nothing has been run yet.")
        sheet = self.computed(
            "sheet", moment.task, lambda: PlaneGrid.of(moment.task) if moment.task.groups else None
        )
        self.gallery.setVisible(sheet is not None)
        if sheet:
            self._draw_boundaries(moment, sheet)
        curve = result.plan.test_curve(moment.view.bootstrap_error)
        # The axis holds still while the cursor moves.
        trained, tested = comparison.curves(curve)
        summaries = filter(None, map(result.summary, (trained, tested)))
        largest = max([0.01 * bool(moment.task.groups), *(float(each.mean.max()) for each in summaries)])
        lines = comparison_rows(result, moment.curve_cursor, curve)
        self.errors.show_errors(lines, moment.view.spread, largest, described=sheet is None)
        self.legend.set_keys(
            [
                Key(result.title(trained), CURVES["train"].colour, marker="o", hollow=True),
                Key(result.title(tested), CURVES[curve].colour, marker="o"),
                *[Key("For a test error, choose a protocol under Evaluation.")]
                * (self.at_desk and not result.plan.resamples and not result.fit.test),
                *[Key(SPREADS[moment.view.spread])] * (result.plan.size > 1),
            ]
        )
        unfinished = [
            RIVALS[name].title for name in comparison.waiting if not self.workspace.jobs.busy("run")
        ]
        stopped = [f"Stopped before the last replicate: {', '.join(unfinished)}."] * bool(unfinished)
        warn(self.notes, " ".join([*comparison.refusals.values(), *comparison.notes, *stopped]))
        differs = sheet and result.subject != moment.fit.name
        return f"errors: {result.subject} · boundaries: {moment.fit.name}" if differs else result.subject

    def _draw_boundaries(self, moment: Moment, sheet: PlaneGrid) -> None:
        names, rivals = tuple(moment.result.comparison.results), moment.result.experiment.rivals
        models = self.studied(moment, settings_of(moment, *names), study_models, rivals, names, sheet)
        points = self.computed("points", moment.fit, lambda: GridPoints.of(sheet, moment.fit))
        for name, (model, vote) in models.items():
            assert vote is not None
            self.boundaries[name].show_vote(vote, points, RIVALS[name].title, str(model))
        self.gallery.arrange([self.boundaries[name] for name in (BOOSTING, *names)])
        # While a vote is worked out, the last one stays, under its own number of rounds.
        with suppress(Working):
            title, rounds = moment.fit.method.rule.title, wording.plural(moment.voted, "round")
            self.boundaries[BOOSTING].show_vote(self._boosted(moment, sheet), points, title, rounds)

    def _boosted(self, moment: Moment, sheet: PlaneGrid) -> VoteMap:
        fit, t, axes = moment.fit, moment.voted, (0, sheet.features - 1)
        plane = Plane(moment.task, axes, sheet.extent)
        vote = self.computed("plane", (fit, bool(fit.rounds)), lambda: plane_vote(fit, plane))
        return self.computed("vote", (vote, t), lambda: vote.after(t), slow=vote.is_slow(t))
