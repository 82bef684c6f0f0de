"""A report's figures and tables as plain data, which another process can draw and typeset."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from core.analysis.held_out import HeldOut, finally_held_out
from core.analysis.moment import Moment
from core.base.errors import InputError
from core.base.exact import Exact
from core.base.table import ValueTable
from core.check.beside import OwnCurves
from core.evaluation.importance import Importance
from core.experiment.result import Result
from core.experiment.view_state import ViewState

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Printed = str | Exact  # users' text is never an Exact


@dataclass(frozen=True, eq=False)
class Study:
    """What one section of a report is made from."""

    result: Result
    view: ViewState
    own: OwnCurves | None = None

    @cached_property
    def moment(self) -> Moment:
        """The model on all rows after its last round, in exact numbers where they are short."""
        view = ViewState(notation=self.view.notation, axes=self.view.axes, exact=True)
        return Moment(self.result, self.result.fit, view)

    @property
    def round(self) -> int:
        """The one that is judged. In a project it is the cursor's, as that of the model that is saved."""
        experiment, last = self.result.experiment, self.result.method.rounds
        return min(self.view.round or last, last) if experiment.is_project or experiment.tuning else last

    @cached_property
    def judged(self) -> Moment:
        return replace(self.moment, view=replace(self.moment.view, round=self.round))

    @cached_property
    def held_out(self) -> HeldOut | None:
        return finally_held_out(self.result, self.round)

    @cached_property
    def importance(self) -> Importance | None:
        """Measured now, unless the run has done so. None where its held-out rows cannot be shuffled."""
        try:
            empty = self.result.importance_after(self.round)
        except InputError:
            return None
        measured = self.result.importance if self.round == self.result.method.rounds else None
        return measured or empty.fill()

    @property
    def test_curve(self) -> str:
        return self.result.plan.test_curve(self.view.bootstrap_error)


@dataclass(frozen=True)
class PrintedTable:
    """A table as it is printed. The first row is its heading."""

    rows: Sequence[Sequence[Printed]]
    alignment: str  # l, c or r for each column


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A figure has a `drawing`, and a table a `sheet`."""

    title: str  # a few words, for the report dialog
    caption: str
    numbers: ValueTable | None = None  # at full precision
    sheet: PrintedTable | None = None
    drawing: Callable[[], "Figure"] | None = None
    half_width: bool = False
    images: Mapping[str, bytes] = field(default_factory=dict)  # by suffix, once drawn

    @property
    def kind(self) -> str:
        return "Table" if self.sheet else "Figure"


def printable(text: str) -> str:
    """Without control characters and half characters, which no font has and XML forbids."""
    return "".join(each if each.isprintable() or each in "\n\u200c\u200d" else " " for each in text)
