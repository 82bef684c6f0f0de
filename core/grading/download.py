"""The submissions in a folder, as a course platform downloads it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from core.base.errors import InputError
from core.grading.copying import is_litter

MOST_SUBMISSIONS = 5000
TABLE = "grades.csv"
# Each platform puts all files side by side, with who handed them in before their own names.
_PLATFORMS = (
    r"(?P<key>(?P<student>.+)_\d+)_assignsubmission_[a-z]+_?(?P<own>.*)",  # Moodle
    r"(?P<key>.+_(?P<student>[^_]+)_attempt_\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|\.txt)",  # Blackboard
    # Canvas, which also numbers a file that is handed in again. Its files' ids are long.
    r"(?P<key>(?P<student>[^\W\d_A-Z]+\d*)(?:_LATE|_late)?_\d+)_\d{4,}_"
    r"(?P<own>.+?)(?:-\d+(?=\.\w+$))?(?P<end>\.\w+)?",
)


@dataclass(frozen=True)
class HandedIn:
    """A file, a folder or an archive, or the several that a platform lists for one student."""

    name: str
    student: str  # empty unless the platform names one
    parts: Mapping[str, Path]  # by the names that the student gave them


@dataclass(frozen=True)
class Download:
    submissions: tuple[HandedIn, ...]
    left_out: tuple[str, ...]

    @property
    def note(self) -> str:
        return f"Left out, as no submission: {', '.join(self.left_out)}." if self.left_out else ""


def read_download(folder: Path, results: Path | None = None) -> Download:
    """`results` is where the feedback will go, which may be in the folder."""
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except NotADirectoryError:
        raise InputError(
            f"{folder.name} is a file. Choose the folder that holds the submissions; "
            "if this is the course platform's archive, unpack it first."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if results:
        refuse_feedback_in(folder, results)
    groups: dict[str, list[Path]] = defaultdict(list)
    left_out = []
    for path in entries:
        if is_litter(path.name) or (results and results.resolve() == path.resolve()):
            left_out.append(_printable(path.name))
        else:
            groups[named["key"] if (named := _named(path)) else f"/{path.name}"].append(path)
    if not groups:
        raise InputError(f"There is no submission in {folder}.")
    if len(groups) > MOST_SUBMISSIONS:
        raise InputError(f"{folder} has {len(groups):,} submissions, and the limit is {MOST_SUBMISSIONS:,}.")
    return Download(tuple(_handed_in(key, paths) for key, paths in groups.items()), tuple(left_out))


def refuse_feedback_in(folder: Path, results: Path) -> None:
    """It may have a folder beside the submissions, but must not change or hide one."""
    folder, results = folder.resolve(), results.resolve()
    if results.is_relative_to(folder):
        in_use = results.is_dir() and any(results.iterdir()) and not (results / TABLE).is_file()
        if results.parent != folder or in_use:
            raise InputError("The feedback cannot go among the submissions. Give it a folder of its own.")


def _named(path: Path) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(pattern, path.name) for pattern in _PLATFORMS)), None)


def _handed_in(key: str, paths: list[Path]) -> HandedIn:
    parts, student, own_files = {}, "", []
    for path in paths:
        own = ""
        if named := _named(path):
            own, student = (named["own"] or "") + (named.groupdict().get("end") or ""), named["student"]
        own_files += [path] * bool(own)
        parts[own if own.strip(".") and own not in parts else path.name] = path
    named_by = own_files or paths  # not by Blackboard's receipt
    return HandedIn(_printable(named_by[0].name if len(named_by) == 1 else key), _printable(student), parts)


def _printable(name: str) -> str:
    """Linux allows bytes in a name that are no text."""
    return name.encode(errors="replace").decode()
