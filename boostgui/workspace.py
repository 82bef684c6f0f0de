"""The only mutable state. Views draw from it and change it through its methods."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from boostgui.run_job import Loaded, PanelError, Prepared, run_job
from boostgui.status import Failure, Status
from boostgui.theme import Theme
from boostgui.worker import Job, Jobs
from core.analysis.moment import Moment, shown_replicate
from core.analysis.side_by_side import view_beside
from core.base.numeric import Floats
from core.data.dataset import Dataset
from core.data.source import PAINTED, DataSource
from core.data.task import Task
from core.evaluation.fit import Fit
from core.evaluation.metrics import METRICS
from core.evaluation.sweep import SweepEvent
from core.evaluation.tuning import Tuning
from core.experiment import Experiment
from core.experiment.result import Result
from core.experiment.view_state import ViewState
from core.model.target import TWO_CLASSES, Target
from core.reports.settings import Report
from core.rules.parts import VOTE, WEIGHTS
from core.rules.stream import Block

# A new result stays out of sight for this long, so that a quick one replaces the old without a flicker.
_GRACE_MILLISECONDS = 200
_MOST_UNDOS = 500

_Replicate = tuple[Result, int | None]


@dataclass(frozen=True, eq=False)
class Overlay:
    """Curves from elsewhere, drawn over those of `result` for as long as it is shown."""

    result: Result
    curves: Mapping[str, Floats]  # means per round, by the names of core.base.palette.CURVES


class Workspace(QObject):
    settings_changed = Signal()  # the experiment, its data or its task
    picture_changed = Signal()  # the result, the view, pinned runs or overlays
    curves_changed = Signal()  # more replicates are in, and nothing else is new
    status_changed = Signal()  # the status or the problem
    theme_changed = Signal()
    write_up_changed = Signal()
    told = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.experiment, self.view, self.theme = Experiment(), ViewState(), Theme()
        self.loaded: Loaded | None = None
        self.task: Task | None = None
        self.result: Result | None = None
        self.pinned: tuple[Result, ...] = ()
        self.beside_wanted: Experiment | None = None  # what a slider has made of the first of them
        self.write_up = Report()  # the report's title, parts and comments
        self.overlays: dict[str, Overlay] = {}  # by label
        self.tool = ""  # what the mouse does on the canvas: "paint", "turn", or else select
        self.status = Status()
        self.problem: Failure | None = None
        self._incoming: Result | None = None
        self._started = self._boosting_since = 0.0
        self._incoming_beside: Result | None = None
        self._deferred = self._deferred_asked = False
        self._target_before: Target | None = None  # set until the data just chosen is read
        self._refits: dict[_Replicate, Fit] = {}
        self._undos: list[Experiment] = []
        self._redos: list[Experiment] = []
        self._last_loadable = self.experiment, self.view
        self._grace = QTimer(self, singleShot=True)
        self._grace.timeout.connect(self._end_grace)

    @property
    def dataset(self) -> Dataset | None:
        return self.loaded.dataset if self.loaded else None

    @property
    def moment(self) -> Moment | None:
        if self.result is None:
            return None
        # No view may give away the stump that the student is to find.
        view = replace(self.view, hide_future=True) if self.tool == "turn" else self.view
        return self._moment_of(self.result, view)

    @property
    def beside(self) -> Result | None:
        """The pinned run that is drawn beside this one. The canvas's tools work on one run alone."""
        return self.pinned[0] if self.view.side_by_side and self.pinned and not self.tool else None

    @property
    def moment_beside(self) -> Moment | None:
        moment, beside = self.moment, self.beside
        return self._moment_of(beside, view_beside(moment, beside)) if moment and beside else None

    @property
    def out_of_date(self) -> bool:
        return self.result is not None and self.result.experiment != self.experiment

    def set_experiment(
        self, experiment: Experiment, *, asked: bool = False, beside: Experiment | None = None
    ) -> None:
        """A cheap experiment runs by itself; a slow one waits for `run`, unless it is `asked` for.

        The first pinned run turns into `beside`, in the same frame as this run.
        """
        if experiment == self.experiment:
            return
        self.beside_wanted = beside
        same_data = experiment.data.name == self.experiment.data.name
        if self.task and experiment.data.name == PAINTED and not experiment.data.points:
            self._target_before = self.task.target  # a blank canvas may get classes or a number next
        if self._grace.isActive() and same_data:
            # Restarting at every move of the mouse would never let a run finish.
            self.experiment, self._deferred, self._deferred_asked = experiment, True, asked
        else:
            self._take(experiment)
            self._start(asked=asked)

    def choose_data(self, source: DataSource, dataset: Dataset | None = None, **changes: Any) -> None:
        """Turn to other data, read already if `dataset` is given. `changes` are fields of Experiment."""
        self.remember()
        self.tool, self.beside_wanted = "", None
        fresh = replace(self.experiment, data=source, positive=(), negative=(), placed=(), all_classes=False)
        if source.name != self.experiment.data.name:
            fresh = replace(fresh, metrics=(), balance=False)
        fresh = replace(fresh, threshold=None)
        fresh = replace(fresh, tuning=Tuning(), importance=False)
        self._target_before = self.task.target if self.task else self._target_before or TWO_CLASSES
        self._take(replace(fresh, **changes))
        self.set_view(
            round=None,
            step=VOTE,
            replicate=None,
            axes=None,
            zoom=None,
            equal_axes=None,
            selection=None,
            feature=None,
            node=None,
            trial_alpha=None,
            trial_threshold=None,
        )
        self._start(asked=False, loaded=Loaded(source, dataset) if dataset else None)

    def open(self, experiment: Experiment, view: ViewState, ready: Sequence[Moment] = ()) -> None:
        """Show a prepared screen, running it however slow unless it is the one shown.

        `ready` has it computed already: its own run's moment, and then its pinned runs'.
        """
        self.view, self._target_before, self.beside_wanted = view, None, None
        if ready:
            self._adopt(ready)
        elif experiment != self.experiment or self.out_of_date or not (self.result and self.result.complete):
            self._take(experiment)
            self._start(asked=True)
        self._picture_changed()

    def run(self) -> None:
        self._start(asked=True)

    def stop(self) -> None:
        if not self.jobs.busy("run"):
            return
        self.jobs.cancel("run")
        self._announce_deferred()
        self._end_grace()
        self._back_to_loaded()
        if self.result and not self.out_of_date:
            self.result.history.keep_finished()
        self._set_status(Status(stopped=True))
        self._picture_changed()

    def set_view(self, **changes: Any) -> None:
        view = replace(self.view, **changes)
        if view != self.view:
            self.view = view
            self._picture_changed()

    def go_to(self, round: int | None, step: int = VOTE) -> None:
        self.set_view(round=round, step=step, trial_alpha=None, node=None)

    def toggle_tool(self, tool: str) -> None:
        self.tool = "" if tool == self.tool else tool
        if self.tool == "turn" and (moment := self.moment):
            # The student sees the next round's weights, and nothing of what the weak learner makes of them.
            start = 0 if self.view.round is None else moment.voted
            self.go_to(min(start + 1, len(moment.fit.rounds)), WEIGHTS)
        self._picture_changed()

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.theme_changed.emit()

    def set_pinned(self, results: tuple[Result, ...]) -> None:
        self.pinned, self.beside_wanted = results, None
        self._picture_changed()

    def set_write_up(self, report: Report) -> None:
        self.write_up = report
        self.write_up_changed.emit()

    def set_overlay(self, label: str, overlay: Overlay | None) -> None:
        self.overlays.pop(label, None)
        if overlay:
            self.overlays[label] = overlay
        self.picture_changed.emit()

    def remember(self) -> None:
        """Call before a change that Undo should take back."""
        self._undos = [*self._undos[-_MOST_UNDOS:], self.experiment]
        self._redos = []

    def undo(self, *, redo: bool = False) -> None:
        source, target = (self._redos, self._undos) if redo else (self._undos, self._redos)
        while source and source[-1] == self.experiment:
            source.pop()
        if source:
            target.append(self.experiment)
            self.set_experiment(source.pop())

    def report(self, error: BaseException | None, place: str = "window") -> None:
        """Show an error inline; None takes it away."""
        self.problem = None if error is None else Failure.of(error, place)
        self.status_changed.emit()

    def _take(self, experiment: Experiment) -> None:
        if self.loaded and self.loaded.source == self.experiment.data:
            self._last_loadable = self.experiment, self.view
        self.experiment = experiment
        self.settings_changed.emit()

    def _adopt(self, ready: Sequence[Moment]) -> None:
        self.jobs.cancel("run")
        self._grace.stop()
        self._incoming, self._deferred = None, False
        self._drop_refits(list(self._refits))
        self._refits = {(each.result, shown_replicate(each.result, each.view)): each.fit for each in ready}
        self.result, self.pinned = ready[0].result, tuple(each.result for each in ready[1:])
        self.task = self.result.task
        self.loaded = Loaded(self.result.experiment.data, self.task.dataset)
        self.experiment = self.result.experiment
        self._take(self.experiment)
        if self.problem and not self.problem.details:
            self.report(None)
        self._set_status(Status())

    def _announce_deferred(self) -> None:
        """The panels follow a dragged setting once for each run, not for each move."""
        deferred, self._deferred = self._deferred, False
        if deferred:
            self.settings_changed.emit()

    def _start(self, *, asked: bool, loaded: Loaded | None = None) -> None:
        self._announce_deferred()
        self._incoming, self._started = None, time.monotonic()
        if self.problem and not self.problem.details:
            self.report(None)
        work = partial(
            run_job, self.experiment, loaded or self.loaded, self.task, self.result, asked, self.beside_wanted
        )
        self.jobs.start("run", Job(work, self._failed, self._receive, self._finished, self._progressed))
        self._grace.start(_GRACE_MILLISECONDS * (3 if self.tool == "paint" else 1))
        self._set_status(Status("Preparing"))

    def _receive(self, item: Any) -> None:
        if isinstance(item, Loaded):
            if item is not self.loaded:
                self.loaded, self.task = item, None
                self.settings_changed.emit()
        elif isinstance(item, Task):
            if item is not self.task:
                self.task = item
                self.settings_changed.emit()
            self._suit_rule_to(item.target)
        elif isinstance(item, Prepared):
            # While a slow experiment waits, the old result stays, unless it is about other rows.
            if item.runs or not self.result or self.result.task is not item.result.task:
                self._incoming, self._boosting_since = item.result, time.monotonic()
                self._incoming_beside = item.beside
            if not self._grace.isActive():
                self._end_grace()
        elif result := self._incoming:
            result.add(item)
            if not self._grace.isActive():
                self._progressed(result.doing, result.progress)
            if result is self.result:
                (self.curves_changed if isinstance(item, Block | SweepEvent) else self.picture_changed).emit()

    def _suit_rule_to(self, target: Target) -> None:
        """New data may ask for another rule, or another loss, as a number does after classes."""
        before, self._target_before = self._target_before, None
        if before is not None and type(before) is not type(target):
            boosting = self.experiment.boosting
            kept = boosting.algorithm if isinstance(target, boosting.rule(before).targets) else None
            metrics = tuple(name for name in self.experiment.metrics if METRICS[name].takes(target))
            balance = self.experiment.balance and target.n_classes > 0
            boosting = boosting.switched(before, kept, target)
            self.set_experiment(replace(self.experiment, boosting=boosting, metrics=metrics, balance=balance))

    def _progressed(self, doing: str, share: float | None) -> None:
        taken = time.monotonic() - max(self._started, self._boosting_since)
        self._set_status(Status(doing, share, taken * (1 - share) / share if share and taken > 0.5 else None))

    def _finished(self) -> None:
        self._set_status(Status(seconds_taken=time.monotonic() - self._started))
        self._end_grace()

    def _failed(self, error: Exception) -> None:
        self._set_status(Status())
        # A painting starts with a single class, and the canvas says what to do about that.
        unfinished = (
            self.task is None and self.experiment.data.name == PAINTED and isinstance(error, PanelError)
        )
        if not (self._deferred or unfinished):
            self.report(error, "run")
            self._back_to_loaded()
        if self.result and self.result.task is not self.task:
            self.result = None
        self._end_grace()

    def _back_to_loaded(self) -> None:
        """Data that was not read to its end leaves the earlier data in place."""
        if self.loaded and self.loaded.source != self.experiment.data:
            self.experiment, self.view = self._last_loadable
            self.settings_changed.emit()

    def _end_grace(self) -> None:
        self._grace.stop()
        self.result = self._incoming or self.result
        beside, self._incoming_beside = self._incoming_beside, None
        if beside and self._incoming and self.beside_wanted and self.pinned:
            self.pinned = (beside, *self.pinned[1:])
        self._picture_changed()
        self.status_changed.emit()
        if self._deferred:
            self._start(asked=self._deferred_asked)

    def _moment_of(self, result: Result, view: ViewState) -> Moment:
        return Moment(result, self._refits.get((result, shown_replicate(result, view)), result.fit), view)

    def _picture_changed(self) -> None:
        shown = [(each, shown_replicate(each, self.view)) for each in (self.result, self.beside) if each]
        self._drop_refits(self._refits.keys() - shown)
        for result, replicate in shown:
            if replicate is not None and (result, replicate) not in self._refits:
                fit = self._refits[result, replicate] = result.replicate_fit(replicate)
                if result.fit.rounds or self.jobs.busy("run"):
                    job = Job(fit.compute, self.report, partial(self._refitted, fit))
                    self.jobs.start((result, replicate), job)
        self.picture_changed.emit()

    def _drop_refits(self, replicates: Iterable[_Replicate]) -> None:
        for each in replicates:
            self.jobs.cancel(each)
            del self._refits[each]

    def _refitted(self, fit: Fit, batch: Any) -> None:
        fit.add(batch)
        self.picture_changed.emit()

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self.status_changed.emit()
