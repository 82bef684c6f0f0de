"""Long work under a progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from boostgui.cli.console import say
from core import fast
from core.data.dataset import Dataset
from core.data.load import load
from core.data.source import DataSource
from core.evaluation.comparison import Comparison
from core.experiment.result import Result
from core.process.progress import watched_by


@contextmanager
def progress_bar() -> Iterator[None]:
    """Shown only once the work has taken a second; in a log file, less often."""
    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"
    interval = 0.1 if sys.stderr.isatty() else 2
    with tqdm(total=1000, delay=1, leave=False, bar_format=layout, mininterval=interval, miniters=0) as bar:

        def show(doing: str | None, share: float | None) -> None:
            if doing:
                bar.set_description_str(doing, refresh=False)
            if doing or share is not None:
                bar.n = int(1000 * min(share or 0, 1))
            bar.update(0)

        with watched_by(show):
            yield


def load_with_progress(source: DataSource) -> Dataset:
    with progress_bar():
        dataset = load(source)
    say(dataset.notes)
    return dataset


def compute_with_progress(result: Result | Comparison) -> None:
    with progress_bar():
        result.fill()
    if warning := isinstance(result, Result) and result.rarity_warning:
        say([f"{warning} To count each class alike, add --metric balanced-error,auc."])
    say(filter(None, [*result.notes, fast.note()]))
