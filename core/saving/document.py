"""A record as a JSON file that states its format and version, and the checksums of the files it names."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from core.base import files
from core.base.errors import InputError
from core.base.files import write_bytes
from core.data.builtin import BUILT_IN
from core.data.source import PAINTED, DataSource
from core.learners import own_file
from core.process.progress import watched_by
from core.saving import named_files
from core.saving.codec import from_data, to_data
from core.saving.named_files import Checksums, FileProblem

Record = TypeVar("Record")
Checksum = Callable[[str], str | None]  # of a path

MAX_BYTES = 50_000_000
_SHORT_LIST = re.compile(r"\[\n\s*([^\[\]{}\"]*?)\n\s*\]")


@dataclass(frozen=True)
class Opened(Generic[Record]):
    record: Record  # with absolute paths
    checksums: Checksums

    def problems(self) -> list[FileProblem]:
        return list(named_files.file_problems(self.checksums))

    def relocated(self, old: str, new: str) -> "Opened[Record]":
        """With a file found again at another place. Its checksum still has to match."""
        if old in named_files.code_in(self.record):
            own_file.require_python(new)

        def moved(path: str) -> str:
            return new if path == old else path

        checksums = {moved(path): expected for path, expected in self.checksums.items()}
        return Opened(named_files.with_paths(self.record, moved), checksums)

    def found_in(self, folder: Path) -> "Opened[Record]":
        """With each missing file that is in this folder, under its name and with its checksum."""
        opened = self
        for path, expected in self.checksums.items():
            candidate = named_files.absolute(Path(path).name, folder)
            if expected and not os.path.lexists(path) and files.checksum(candidate) == expected:
                opened = opened.relocated(path, candidate)
        return opened


@dataclass(frozen=True)
class DocumentFormat(Generic[Record]):
    noun: str  # "experiment"
    version: int
    parse: Callable[[dict[str, Any]], Record]  # from the content without "format", "version" and "files"

    @property
    def name(self) -> str:
        return f"boostgui {self.noun}"

    def encode(self, record: Record, folder: Path, checksum: Checksum = files.checksum) -> bytes:
        """For a file in that folder. By default it reads the files that the record names."""
        files = {named_files.relative(path, folder): checksum(path) for path in named_files.paths_in(record)}
        portable = named_files.with_paths(record, lambda path: named_files.relative(path, folder))
        settings = to_data(portable)
        data = {"format": self.name, "version": self.version, **settings, "files": files}
        text = json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False)
        text = _SHORT_LIST.sub(lambda match: f"[{' '.join(match[1].split())}]", text)
        # Half a character, as in a file's name that is not UTF-8, becomes its JSON escape.
        content = f"{text}\n".encode(errors="backslashreplace")
        if len(content) > MAX_BYTES:
            raise InputError(
                f"This {self.noun} would take over {MAX_BYTES // 10**6} MB. Keep its table in a data file."
            )
        try:
            self.parse(settings)  # a file that would not open must not replace one that does
        except InputError as error:
            raise InputError(f"This {self.noun} cannot be saved. {error}") from None
        return content

    def write(self, path: Path, record: Record, checksum: Checksum = files.checksum) -> None:
        write_bytes(path, self.encode(record, path.parent, checksum))

    def read(self, path: Path) -> Opened[Record]:
        """It neither runs nor reads any file that this one names."""
        data = versioned_content(path, self.name, self.version)
        with damage_named(path):
            files = from_data(dict[str, str | None], data.pop("files", {}), where="files")
            absolute = partial(named_files.absolute, folder=path.parent)
            known = {absolute(name): each for name, each in files.items()}
            record = named_files.with_paths(self.parse(data), absolute)
        return Opened(record, {name: known.get(name) for name in named_files.paths_in(record)})


def with_guesses_written_out(record: Record) -> Record:
    """So that a version that guesses otherwise still reads the same table. It reads the data again."""
    from core.data.inspection import inspect

    @cache
    def explicit(source: DataSource) -> DataSource:
        try:
            return source if source.name in (*BUILT_IN, PAINTED) else inspect(source).explicit_source()
        except InputError:  # the file has gone, which is no reason to lose the rest
            return source

    with watched_by(lambda *_: None):  # a save that has begun is finished, even if the window closes
        return named_files.with_experiments(record, lambda each: replace(each, data=explicit(each.data)))


def versioned_content(path: Path, name: str, newest: int, most_bytes: int | None = None) -> dict[str, Any]:
    """Of a file in the format with this name, without "format" and "version"."""
    data = _json_in(path, most_bytes or MAX_BYTES)
    if not isinstance(data, dict) or data.pop("format", None) != name:
        raise InputError(f'{path.name} is not a {name}: it lacks "format": "{name}".')
    version = data.pop("version", None)
    if type(version) is not int or version < 1:
        raise InputError(f"{path.name} is damaged. Its version must be a whole number from 1.")
    if version > newest:
        raise InputError(
            f"{path.name} was saved by a newer boostgui (format {version}; this one reads up to "
            f"{newest}). Update boostgui to open it."
        )
    return data


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name} is damaged. {error}") from None


def _json_in(path: Path, most_bytes: int) -> object:
    content = files.read_bytes(path, most_bytes)
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = f"Line {error.lineno:,} is not valid JSON ({error.msg})." if content else "It is empty."
        cause += " Write each backslash twice." * ("escape" in error.msg)
    except InputError as error:
        cause = str(error)
    except (ValueError, RecursionError):
        cause = "It is not JSON text in UTF-8."
    raise InputError(f"{path.name} is damaged. {cause}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"The setting {key!r:.40} is given twice.")
        entries[key] = value
    return entries
