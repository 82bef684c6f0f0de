"""From a DataSource to its Dataset."""

from collections.abc import Callable

from core.data.builtin import BUILT_IN
from core.data.dataset import Dataset
from core.data.points import point_set
from core.data.source import PAINTED, DataSource
from core.errors import InputError

# Called now and then with what is being done and the share done, if known. It may raise, to cancel.
Progress = Callable[[str, float | None], None]


def load(source: DataSource, progress: Progress = lambda doing, share: None) -> Dataset:
    if source.name == PAINTED:
        dataset = point_set(PAINTED, source.points)
    elif source.name in BUILT_IN:
        dataset = BUILT_IN[source.name].load(source.name, source.toy)
    else:
        raise InputError(f"There is no data set named {source.name!r}. Choose from: {', '.join(BUILT_IN)}.")
    return dataset.split_after(source.train_rows) if source.train_rows else dataset
