"""What a report holds, as frozen records that are saved with the experiment."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from core.experiment import Experiment
from core.experiment.view_state import ViewState


@dataclass(frozen=True)
class Section:
    """One experiment in a report."""

    experiment: Experiment | None = None  # None: the saved file's own, with its view
    view: ViewState = field(default_factory=ViewState)  # notation, error bars, axes
    exhibits: tuple[str, ...] = ()  # keys of EXHIBITS; none: those that suit the experiment
    comments: Mapping[str, str] = field(default_factory=dict)  # by exhibit


@dataclass(frozen=True)
class Report:
    title: str = ""
    author: str = ""
    introduction: str = ""
    sections: tuple[Section, ...] = ()  # none: the saved file's experiment and its pinned runs


def topic(experiment: Experiment) -> Hashable:
    """The data that words are about. Another setting, a toy's knob or a painted point does not change it."""
    data = experiment.data
    return (
        data.name,
        data.pasted,
        data.read.layout.part,
        data.read.label,
        experiment.positive,
        experiment.negative,
    )
