"""The state behind the Check my code dialog: one file, its findings, and its run on the experiment."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from boostgui.status import with_controls
from boostgui.worker import Job
from boostgui.workspace import Overlay, Workspace
from core.base.errors import InputError
from core.check.code import CASE_SECONDS, CodeFile
from core.check.findings import Assessment, Finding
from core.check.own_run import EXPERIMENT_SECONDS, NOT_RUN, Event, OwnRun
from core.check.results import check_results, stated_rate
from core.check.submission import check_code
from core.check.template import write_template

LANE = "check"
CODE_SUFFIXES = (".py", ".ipynb", ".m", ".r", ".jl")  # the others are refused with advice

Check = Callable[[], Iterator[Any]]


class CheckSession(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.path: Path | None = None
        self.seconds = CASE_SECONDS
        self.roles: dict[str, str] = {}  # where the user has corrected them
        self.run: OwnRun | None = None  # for as long as its curves are shown
        self.doing = ""  # empty at rest
        self.remark = ""  # why there is no verdict
        self._findings: list[Finding] = []
        self._code: CodeFile | None = None
        self._awaits_reference = False
        self._overlay = self._bootstrap_error = ""  # the label drawn, and which test error it shows
        workspace.picture_changed.connect(self._follow_result)
        workspace.status_changed.connect(self._start_when_ready)

    @property
    def is_code(self) -> bool:
        return self.path is not None and (self.path.suffix.lower() in CODE_SUFFIXES or self.path.is_dir())

    @property
    def verdict(self) -> Assessment:
        findings = (*self._findings, *(self.run.findings if self.run else ()))
        return Assessment(self.path.name if self.path else "", findings)

    @property
    def headline(self) -> str:
        if self.path is None:
            return "No file yet"
        if self.doing:
            return f"{self.path.name}: {self.doing.lower()}…"
        if self.remark:
            return f"{self.path.name}: {'unfinished' if self._findings else 'not checked'}."
        return self.verdict.headline

    @property
    def roles_found(self) -> dict[str, str]:
        return {role: name for each in self.verdict.of_kind("found") for role, name in each.values}

    def correct_role(self, role: str, name: str) -> None:
        """For the next check. An empty name leaves the role to be found."""
        self.roles = {key: value for key, value in (self.roles | {role: name}).items() if value}

    def check(self, path: Path, *, then_run: bool = False) -> None:
        """The file is read anew each time, since it is being edited."""
        self.remove_curves()
        self._turn_to(path)
        try:
            work = self._code_check(path) if self.is_code else self._table_check(path)
        except InputError as error:
            self._end(str(error))
            return
        self._start("Checking", work, self._found, self._await_reference if then_run else self._end)

    def offer(self, path: Path, remark: str) -> None:
        """Name a file without running it."""
        self.remove_curves()
        self._turn_to(path)
        self._end(remark)

    def start_from_template(self, path: Path) -> None:
        try:
            write_template(path)
        except InputError as error:
            self._end(str(error))
        else:
            self.offer(path, "Fill in train and classify in your editor, then press Check.")

    def stop(self) -> None:
        if self.doing:
            self._end("Stopped before the end.")

    def remove_curves(self) -> None:
        if self.run and self.doing:
            self.stop()
        self.run = None
        self._show_curves()
        self.changed.emit()

    def _turn_to(self, path: Path) -> None:
        if path != self.path:
            self.roles = {}
        self.path, self._findings, self._code = path, [], None

    def _code_check(self, path: Path) -> Check:
        self._code = code = CodeFile.read(path)
        return partial(check_code, code, self.seconds, dict(self.roles))

    def _table_check(self, path: Path) -> Check:
        task, boosting = self._workspace.task, self._workspace.experiment.boosting
        if task is None:
            raise InputError("First choose, in the main window, the data that this table was made from.")
        return partial(check_results, path, task, stated_rate(boosting))

    def _start(
        self, doing: str, work: Check, on_item: Callable[[Any], None], on_done: Callable[[], None]
    ) -> None:
        self.doing, self.remark, self._awaits_reference = doing, "", False
        self._workspace.jobs.start(LANE, Job(work, self._failed, on_item, on_done))
        self.changed.emit()

    def _end(self, remark: str = "") -> None:
        self._workspace.jobs.cancel(LANE)
        self.doing, self.remark, self._awaits_reference = "", with_controls(remark), False
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._workspace.report(error)
        self._end(str(error) if isinstance(error, InputError) else "The check failed; see the main window.")

    def _found(self, finding: Finding) -> None:
        self._findings.append(finding)
        self.changed.emit()

    def _await_reference(self) -> None:
        if not self.verdict.runs:
            self._findings.append(NOT_RUN)
            self._end()
            return
        if not (self._has_reference or self._workspace.jobs.busy("run")):
            self._workspace.run()
        self.doing, self._awaits_reference = "Computing the reference curves", True
        self.changed.emit()
        self._start_when_ready()

    @property
    def _has_reference(self) -> bool:
        result = self._workspace.result
        return result is not None and result.complete and not self._workspace.out_of_date

    def _start_when_ready(self) -> None:
        workspace = self._workspace
        if not self._awaits_reference or workspace.jobs.busy("run"):
            return
        # The workspace says that it is idle just before it shows the new result.
        self._awaits_reference = False
        QTimer.singleShot(0, self, self._run_on_reference)

    def _run_on_reference(self) -> None:
        result = self._workspace.result
        if not self.doing or self._workspace.jobs.busy(LANE):
            return
        if not (result and self._code and self._has_reference):
            self._end("The experiment in the main window did not finish, so your code was not run on it.")
            return
        try:
            self.run = run = OwnRun(result, self._code, max(self.seconds, EXPERIMENT_SECONDS), self.roles)
        except InputError as error:
            self._end(str(error))
            return
        self._start("Running your code", run.compute, self._add, self._end)

    def _add(self, event: Event) -> None:
        if self.run:
            self.run.add(event)
            self._show_curves()
            self.changed.emit()

    def _show_curves(self) -> None:
        run, old = self.run, self._overlay
        self._bootstrap_error = self._workspace.view.bootstrap_error
        tested = run.reference.plan.test_curve(self._bootstrap_error) if run else "test"
        summaries = run.summaries(("train", tested, "bound")) if run else {}
        means = {name: each.mean for name, each in summaries.items()}
        self._overlay = run.label if run and means else ""
        if old and old != self._overlay:
            self._workspace.set_overlay(old, None)
        if run and means:
            self._workspace.set_overlay(self._overlay, Overlay(run.reference, means))

    def _follow_result(self) -> None:
        if self.run and self.run.reference is not self._workspace.result:
            self.remove_curves()
        elif self.run and self._bootstrap_error != self._workspace.view.bootstrap_error:
            self._show_curves()
