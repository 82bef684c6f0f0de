"""What a report holds, as frozen records that are saved with the experiment."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace

from core.base.errors import InputError
from core.check.given_curves import GivenCurves
from core.experiment import Experiment
from core.experiment.view_state import ViewState

MAX_VIEWS = 100  # in one section
VIEW_NAME = r"[a-z][a-z0-9-]{0,40}"


@dataclass(frozen=True)
class AddedView:
    """One of the window's views, with the runs and the cursor that it showed when it was added."""

    name: str
    experiment: Experiment
    view: ViewState = field(default_factory=ViewState)
    pinned: tuple[Experiment, ...] = ()
    number: int = 1  # tells it from the section's other views

    @property
    def key(self) -> str:
        return f"view-{self.name}-{self.number}"


@dataclass(frozen=True)
class Arrangement:
    """What the user has made of a section's figures and tables. Names are keys of EXHIBITS or of `views`."""

    views: tuple[AddedView, ...] = ()
    order: tuple[str, ...] = ()  # those not named follow, the added views last
    removed: tuple[str, ...] = ()
    heading: str = ""  # in place of the data and the rule
    curves: GivenCurves | None = None  # their own, to stand beside ours

    def __post_init__(self) -> None:
        if len(self.views) > MAX_VIEWS:
            raise InputError(f"A section of a report may have {MAX_VIEWS} added views at most.")
        if len({each.key for each in self.views}) < len(self.views):
            raise InputError("Two added views have the same name and number.")

    def applied_to(self, names: Collection[str]) -> list[str]:
        return [
            name
            for name in dict.fromkeys((*self.order, *names))
            if name in names and name not in self.removed
        ]

    def without_removed_views(self) -> "Arrangement":
        gone = {each.key for each in self.views} & set(self.removed)
        order, removed = (
            tuple(name for name in each if name not in gone) for each in (self.order, self.removed)
        )
        views = tuple(each for each in self.views if each.key not in gone)
        return replace(self, views=views, order=order, removed=removed)


@dataclass(frozen=True)
class Section:
    """One experiment in a report."""

    experiment: Experiment | None = None  # None: the saved file's own, with its view
    view: ViewState = field(default_factory=ViewState)  # notation, error bars, axes
    exhibits: tuple[str, ...] = ()  # keys of EXHIBITS; none: those that suit the experiment
    comments: Mapping[str, str] = field(default_factory=dict)  # by exhibit
    arrangement: Arrangement = field(default_factory=Arrangement)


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
