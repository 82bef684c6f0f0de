"""What every view is made of."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.widgets.formula import FormulaLabel
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.analysis.moment import Moment
from core.experiment.result import Result

Value = TypeVar("Value")


class NoPicture(Exception):
    """Its message is the one line shown in the picture's place. An InputError is shown likewise."""


class Working(Exception):
    """The picture waits for a worker. The old one stays until then."""

    def __init__(self, share: float | None = None) -> None:
        self.share = share  # of the work that is done, if that is known


@dataclass
class _Computation:
    key: object
    slow: bool
    ready: bool = False
    value: Any = None
    error: Exception | None = None
    share: float | None = None

    def work_out(self, work: Callable[[], Any]) -> None:
        try:
            self.value = work()
        except Exception as error:
            self.error = error
        self.ready = True

    def advance(self, doing: str, share: float | None) -> None:
        self.share = share


class View(QWidget):
    """Built when shown; discarded for another theme, or for new data while hidden. It knows no other view.

    A view `for_export` is drawn off screen, and animates nothing.
    """

    answered = Signal()
    is_text = False  # it then follows a fast cursor only as often as can be read
    shows_replicates = False  # it is then drawn anew as they come in

    def __init__(self, workspace: Workspace, theme: Theme, for_export: bool) -> None:
        super().__init__(font=theme.font())
        self.workspace, self.theme, self.for_export = workspace, theme, for_export
        self.controls: list[QWidget] = []  # shown beside the title, but not in exports or presentations
        self.paired = False  # another run stands beside it, in a pane of its own
        self._answers: dict[str, _Computation] = {}
        self._lane = object()
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def draw(self, moment: Moment) -> str:
        """Show this moment, and return whose numbers they are. Read `moment.view`, not the workspace's."""
        raise NotImplementedError

    def draw_without_result(self) -> str:
        problem = self.workspace.problem
        raise NoPicture(problem.text if problem else "")

    @property
    def room(self) -> QSize:
        """The pane's size, which is known before the view is laid out. A new size draws the view again."""
        return (self.parentWidget() or self).size()

    @property
    def at_desk(self) -> bool:
        """Else it is on paper or on a slide, and shows no controls and no hints for the mouse."""
        return not (self.for_export or self.theme.large)

    @property
    def pinned(self) -> tuple[Result, ...]:
        """The runs to draw together with this one."""
        return () if self.paired else self.workspace.pinned

    @property
    def working(self) -> bool:
        return any(self.workspace.jobs.busy((self._lane, name)) for name in self._answers)

    def borrow(self, twin: "View") -> None:
        """Take what workers have worked out for another view of this kind."""
        self._answers |= {name: each for name, each in twin._answers.items() if each.slow and each.ready}

    def formula_label(self, size: float = 1.0) -> FormulaLabel:
        return FormulaLabel(self.workspace, self.theme, size)

    def computed(self, name: str, key: object, work: Callable[[], Value], *, slow: bool = False) -> Value:
        """`work`'s value, kept while `key` stays equal. Slow work runs on a worker and raises Working."""
        answer, jobs = self._answers.get(name), self.workspace.jobs
        lane: Hashable = self._lane, name
        if answer is None or answer.key != key:
            answer = self._answers[name] = _Computation(key, slow)
            jobs.cancel(lane)
            if slow:
                job = Job(
                    partial(answer.work_out, work),
                    self.workspace.report,
                    on_done=self.answered.emit,
                    on_progress=answer.advance,
                )
                jobs.start(lane, job)
            else:
                answer.work_out(work)
        if not answer.ready:
            raise Working(answer.share)
        if answer.error:
            raise answer.error
        return cast(Value, answer.value)

    def rest(self) -> None:
        """Called when the view goes out of sight, where it must cost nothing."""
        for name in self._answers:
            self.workspace.jobs.cancel((self._lane, name))
        self._answers.clear()


def needs_rounds(moment: Moment, rounds: int) -> None:
    if not moment.fit.rounds:
        raise NoPicture("Nothing has been boosted yet.")
    if not rounds:
        raise NoPicture("Nothing to show before the first round. Step on with →.")
