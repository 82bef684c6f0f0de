"""The file of a lecture that is being edited. Neither the lecturer's words nor anyone else's are lost."""

import hashlib
import os
import re
import threading
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from core.base.errors import InputError
from core.base.files import checksum, write_bytes
from core.experiment import Experiment
from core.lessons.lecture import open_lesson
from core.lessons.lesson import LESSON_FILE, Lesson
from core.lessons.library import SUFFIX
from core.saving.document import Opened, with_guesses_written_out
from core.saving.named_files import with_experiments


def file_stem(title: str) -> str:
    """As much of a lecture's title as every system takes in a file's name."""
    return " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", title).split())[:60].strip(". ") or "My lecture"


def free_path(folder: Path, title: str) -> Path:
    """For a new lecture of about this title."""
    paths = (folder / f"{file_stem(title)}{f' {number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class LectureFile:
    """Set `wanted`, and call `save` on any thread."""

    def __init__(self, path: Path, opened: Opened[Lesson], seen: str | None) -> None:
        """`seen` is the checksum of the file that was read, and None for one that is still to be written."""
        self.path, self.checksums, self.wanted = path, dict(opened.checksums), opened.record
        self._saved, self._seen = opened.record if seen else None, seen
        self._explicit: dict[Experiment, Experiment] = {}
        self._lock = threading.Lock()

    @classmethod
    def read(cls, path: Path) -> "LectureFile":
        seen = checksum(str(path))  # first, so that a change in between counts as someone else's
        return cls(path, open_lesson(path), seen)

    @property
    def saved(self) -> bool:
        return self._saved is self.wanted

    def newer(self) -> "LectureFile | None":
        """What another program has made of the file, if it has changed it."""
        with self._lock:
            return self.read(self.path) if self._changed_elsewhere() else None

    def save(self, spare_folders: Sequence[Path]) -> str:
        """Where the file cannot be written, a copy takes its place, and the answer says so."""
        with self._lock:
            lesson, path = self.wanted, self.path
            if self.saved:
                return ""
            try:
                if self._changed_elsewhere():
                    raise InputError(f"{path.name} was changed by another program, and is left as it is.")
                if os.path.lexists(path) and not os.access(path, os.R_OK | os.W_OK):
                    raise InputError(f"{path.name} is read-only.")
                self._write(lesson, path)
            except InputError as error:
                for folder in (path.parent, *spare_folders):
                    try:
                        self._write(
                            lesson, free_path(folder, f"{path.name.removesuffix(SUFFIX)[:50]} (copy)")
                        )
                    except InputError:
                        continue
                    return f"{error} Your work goes on in {self.path}."
                raise
            return ""

    def save_as(self, path: Path) -> None:
        with self._lock:
            self._write(self.wanted, path)

    def _changed_elsewhere(self) -> bool:
        return checksum(str(self.path)) not in (None, self._seen)

    def _write(self, lesson: Lesson, path: Path) -> None:
        explicit = with_experiments(lesson, self._written_out)
        content = LESSON_FILE.encode(explicit, path.parent, self._checksum)
        write_bytes(Path(os.path.realpath(path)), content)  # a link stays a link
        self.path, self._saved, self._seen = path, lesson, hashlib.sha256(content).hexdigest()

    def _written_out(self, experiment: Experiment) -> Experiment:
        if experiment not in self._explicit:
            self._explicit[experiment] = with_guesses_written_out(experiment)
        return self._explicit[experiment]

    def _checksum(self, name: str) -> str | None:
        """The earlier screens were made from the data as it was then."""
        self.checksums[name] = self.checksums.get(name) or checksum(name)
        return self.checksums[name]
