"""A saved experiment: the screen, its pinned runs and its report."""

from dataclasses import dataclass, field
from functools import partial

from core.experiment import Experiment
from core.reports.settings import Report
from core.saving.codec import from_data
from core.saving.document import Format
from core.view_state import ViewState


@dataclass(frozen=True)
class Saved:
    experiment: Experiment
    view: ViewState = field(default_factory=ViewState)
    pinned: tuple[Experiment, ...] = ()
    report: Report = field(default_factory=Report)


EXPERIMENT_FILE = Format("experiment", 1, partial(from_data, Saved))
