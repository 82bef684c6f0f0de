"""A saved experiment: the screen, its pinned runs and its report."""

import codecs
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from core.base.files import first_bytes
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.learners import own_file
from core.reports.settings import Report, Section
from core.saving.codec import from_data
from core.saving.document import DocumentFormat, Opened
from core.saving.named_files import code_in

MAX_PINNED = 4


@dataclass(frozen=True)
class Saved:
    experiment: Experiment
    view: ViewState = field(default_factory=ViewState)
    pinned: tuple[Experiment, ...] = ()
    report: Report = field(default_factory=Report)

    @classmethod
    def of_report(cls, report: Report) -> "Saved":
        """The window shows its first section."""
        first = report.sections[0]
        assert first.experiment is not None
        sections = (replace(first, experiment=None, view=ViewState()), *report.sections[1:])
        return cls(first.experiment, first.view, report=replace(report, sections=sections))

    def sections(self) -> tuple[Section, ...]:
        """Those of its report, each with its experiment."""
        listed = self.report.sections or (Section(), *(Section(each, self.view) for each in self.pinned))
        return tuple(
            each if each.experiment else replace(each, experiment=self.experiment, view=self.view)
            for each in listed
        )


EXPERIMENT_FILE = DocumentFormat("experiment", 2, partial(from_data, Saved))


def with_learner(opened: Opened[Saved], learner: str) -> Opened[Saved]:
    """The user agrees to run this file, in the place of the code that the experiment names."""
    for path in code_in(opened.record):
        opened = opened.relocated(path, own_file.pick(learner))
    return opened


def is_experiment_file(path: Path) -> bool:
    """Whether it is JSON that no reader of data takes, to judge by its start."""
    from core.data.formats import format_of
    from core.data.formats.content import Content

    start = first_bytes(path, 4096)
    if EXPERIMENT_FILE.name.encode() in start and start.lstrip(codecs.BOM_UTF8 + b" \r\n").startswith(b"{"):
        return True
    return path.suffix.lower() == ".json" and not format_of(Content(path.name, start), binary=False)
