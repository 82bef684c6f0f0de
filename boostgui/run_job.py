"""The job that takes an experiment from its data's source to its last round."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from core.base.errors import InputError
from core.data.dataset import Dataset
from core.data.load import load
from core.data.source import DataSource
from core.data.task import Task
from core.experiment import Experiment
from core.experiment.result import Event, Result, method_of, task_of
from core.process.progress import report


@dataclass(frozen=True)
class Loaded:
    source: DataSource
    dataset: Dataset


@dataclass(frozen=True)
class Prepared:
    result: Result
    runs: bool  # else it waits for Run
    beside: Result | None = None  # finished, to take the first pinned run's place


class PanelError(InputError):
    """An error together with the panel that holds its cause."""

    def __init__(self, place: str, error: InputError) -> None:
        super().__init__(str(error))
        self.place = place


@contextmanager
def _shown_in(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise PanelError(place, error) from error


def run_job(
    experiment: Experiment,
    loaded: Loaded | None,
    known: Task | None,
    earlier: Result | None,
    asked: bool,
    beside: Experiment | None = None,
) -> Iterator[Loaded | Task | Prepared | Event]:
    """What is loaded and known already is used again where it fits, sorted features and all."""
    with _shown_in("data"):
        if loaded is None or loaded.source != experiment.data:
            loaded = Loaded(experiment.data, load(experiment.data))
        yield loaded
        task = task_of(experiment, loaded.dataset)
    if known is not None and known.dataset is task.dataset and known.groups == task.groups:
        task = known
    yield task
    with _shown_in("boosting"):
        method_of(experiment, task)
    with _shown_in("evaluation"):
        result = Result(experiment, task)
    if earlier:
        result.reuse(earlier)
    runs = asked or result.is_cheap
    with _shown_in("run"):
        twin = _finished(beside, loaded) if beside else None
    yield Prepared(result, runs, twin)
    if runs:
        with _shown_in("run"):
            yield from result.compute()


def _finished(experiment: Experiment, loaded: Loaded) -> Result:
    dataset = loaded.dataset if loaded.source == experiment.data else load(experiment.data)
    result = Result(experiment, task_of(experiment, dataset))
    for event in result.compute():
        result.add(event)
        report()
    return result
