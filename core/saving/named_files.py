"""The files that experiments name: by relative path and checksum on disk, by absolute path in memory."""

import os
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from core.base.errors import InputError
from core.base.files import checksum
from core.data.load import with_files
from core.experiment import Experiment
from core.learners import own_file

Record = TypeVar("Record")
Inner = TypeVar("Inner")
Checksums = Mapping[str, str | None]  # SHA-256 by path; None where it is not known


def with_experiments(value: Record, change: Callable[[Experiment], Experiment]) -> Record:
    return with_each(value, Experiment, change)


def with_each(value: Record, kind: type[Inner], change: Callable[[Inner], Inner]) -> Record:
    """Change every record of this kind in another, however deep."""
    changed: Any = value
    if isinstance(value, kind):
        changed = change(value)
    elif isinstance(value, tuple):
        changed = tuple(with_each(each, kind, change) for each in value)
    elif is_dataclass(value):
        inside = {field.name: with_each(getattr(value, field.name), kind, change) for field in fields(value)}
        changed = replace(changed, **inside)
    return changed  # type: ignore[no-any-return]


def experiments_in(record: object) -> list[Experiment]:
    found: list[Experiment] = []

    def note(experiment: Experiment) -> Experiment:
        found.append(experiment)
        return experiment

    with_experiments(record, note)
    return found


def with_paths(record: Record, change: Callable[[str], str]) -> Record:
    """Rewrite every path: of data, of counts and of a weak learner's code."""

    def rewritten(experiment: Experiment) -> Experiment:
        boosting, evaluation = experiment.boosting, experiment.evaluation
        if own_file.is_file(boosting.learner):
            boosting = replace(boosting, learner=change(boosting.learner))
        if evaluation.counts_file:
            # Under another protocol it is a leftover, and its absence should stop nobody.
            used = evaluation.protocol == "counts"
            evaluation = replace(evaluation, counts_file=change(evaluation.counts_file) if used else None)
        return replace(
            experiment, data=with_files(experiment.data, change), boosting=boosting, evaluation=evaluation
        )

    return with_experiments(record, rewritten)


def paths_in(record: object) -> list[str]:
    found: dict[str, str] = {}
    with_paths(record, lambda path: found.setdefault(path, path))
    return list(found)


def code_in(record: object) -> list[str]:
    """The Python files that running it would run."""
    learners = (experiment.boosting.learner for experiment in experiments_in(record))
    return list(dict.fromkeys(filter(own_file.is_file, learners)))


def relative(path: str, folder: Path) -> str:
    """With forward slashes, which every system reads."""
    try:
        return Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    except ValueError:  # on another drive
        return Path(path).absolute().as_posix()


def absolute(path: str, folder: Path) -> str:
    try:
        usable = bool(path) and b"\0" not in os.fsencode(path)
    except UnicodeError:
        usable = False
    if not usable:
        raise InputError(f"{path!r:.60} cannot be the name of a file.")
    base = os.path.realpath(folder)
    written, portable = (os.path.normpath(Path(base, each)) for each in (path, path.replace("\\", "/")))
    return written if os.path.lexists(written) else _as_on_disk(portable)


def _as_on_disk(path: str) -> str:
    """Windows and macOS ignore case, and a name's accents may change their form on the way from a Mac."""
    anchor, *names = Path(path).parts
    found = Path(anchor)
    for name in names:
        if not os.path.lexists(found / name):
            try:
                (name,) = (each.name for each in found.iterdir() if _folded(each.name) == _folded(name))
            except (OSError, ValueError):  # none is alike, or several are
                return path
        found /= name
    return str(found)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


@dataclass(frozen=True)
class FileProblem:
    path: str
    missing: bool  # else it has changed

    def __str__(self) -> str:
        path = Path(self.path)
        if self.missing:
            return f"{path.name} is missing or cannot be read: it should be in {path.parent}."
        return f"{path.name} in {path.parent} has changed since this was saved, so results may differ."


def file_problems(checksums: Checksums) -> Iterator[FileProblem]:
    """It reads each file, so keep it off the GUI thread."""
    for path, expected in checksums.items():
        found = checksum(path)
        if found is None or expected not in (None, found):
            yield FileProblem(path, found is None)


def changed_since(paths: Iterable[str], seconds: float) -> list[str]:
    """By their times alone, which is quick. A time in the future says only that a clock is wrong."""

    def changed(path: str) -> bool:
        try:
            return seconds < Path(path).stat().st_mtime <= time.time()
        except OSError:
            return False

    return list(filter(changed, paths))
