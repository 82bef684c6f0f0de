"""The files of a submission: one file or notebook, or a folder of them."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path

from core.base import validate
from core.base.errors import InputError
from core.base.files import first_bytes
from core.base.remedies import via
from core.process.user_code import read_source

CASE_SECONDS = 10.0
SUFFIXES = (".py", ".ipynb", ".m")
MOST_FILES, MOST_BYTES = 200, 50_000_000  # of code; as many bytes again of data are copied
_MOST_ENTRIES = 5_000
_NOT_THEIRS = re.compile(r"\..*|__MACOSX|__pycache__|site-packages|node_modules")


@dataclass(frozen=True, eq=False)
class CodeFile:
    """Read once, so that editing the code during a run cannot mix two versions."""

    path: Path
    sources: dict[Path, bytes]  # by their paths in the folder

    @classmethod
    def read(cls, path: Path) -> "CodeFile":
        if path.is_dir():
            folder = path
            files = [each for each in _files_in(path) if each.suffix.lower() in SUFFIXES]
            if not files:
                raise InputError(f"There is no file of code ({', '.join(SUFFIXES)}) in {path}.")
        elif path.suffix.lower() in SUFFIXES:
            folder, files = path.parent, [path, *(_called_from(path) if _is_matlab(path) else ())]
        else:
            raise InputError(
                f"{path.name} is not a Python or MATLAB file, a notebook or a folder. For another language, "
                "check its "
                f"table of results instead {via('results')}."
            )
        if (
            len(files) > MOST_FILES
            or sum(each.stat().st_size for each in files if each.exists()) > MOST_BYTES
        ):
            raise InputError(
                f"{path.name} is over the limit of {MOST_FILES} files or {MOST_BYTES // 10**6} MB of code."
            )
        sources = {each.relative_to(folder): read_source(each) for each in files}
        return cls(Path(os.path.abspath(path)), sources)  # noqa: PTH100  a link keeps its own name

    @property
    def in_matlab(self) -> bool:
        """Of a folder with two languages, the one that has more to say of boosting."""
        said = {False: -1, True: -1}
        for name, source in self.sources.items():
            said[_is_matlab(name)] += 1 + len(re.findall(rb"(?i)boost|stump|weak|alpha", source))
        return said[True] > said[False]

    @property
    def files(self) -> list[Path]:
        """Those in the language that is checked."""
        in_matlab = self.in_matlab
        return [name for name in self.sources if _is_matlab(name) == in_matlab]

    @property
    def credit(self) -> str:
        return f"{self.path.name} (SHA-256 {sha256(b''.join(self.sources.values())).hexdigest()[:12]})"

    def copy_to(self, scratch: Path) -> None:
        """With the rest of its folder; for a single file, with the neighbours that it names."""
        folder = self.path if self.path.is_dir() else self.path.parent
        others = (
            _files_in(folder) if self.path.is_dir() else _named_in(b" ".join(self.sources.values()), folder)
        )
        room = MOST_BYTES
        for each in sorted(others, key=lambda file: file.suffix not in SUFFIXES):
            with suppress(OSError):
                if (size := each.stat().st_size) <= room:
                    room -= size
                    shutil.copyfile(each, _made_way(scratch / each.relative_to(folder)))
        for name, source in self.sources.items():
            _made_way(scratch / name).write_bytes(source)


def time_limit(seconds: float) -> float:
    validate.real_number(seconds, "The time limit", 0, 1_000_000, exclude="least")
    return seconds


def _is_matlab(path: Path) -> bool:
    return path.suffix.lower() == ".m"


def _called_from(path: Path) -> list[Path]:
    """MATLAB finds a function by the name of its file."""
    beside = {each.stem: each for each in islice(path.parent.glob("*.m"), _MOST_ENTRIES) if each.is_file()}
    found = [path]
    for file in found:
        code = re.sub(rb"%.*", b"", first_bytes(file, 10**6)).decode("latin-1")
        local = re.findall(r"\bfunction\b[^(\n]*?(\w+) *\(", code)
        called = sorted(set(re.findall(r"(?<=@)\w+|\w+(?= *\()", code)).difference(local) & beside.keys())
        found += [beside[name] for name in called if beside[name] not in found]
    return found[1:]


def _made_way(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _files_in(folder: Path) -> list[Path]:
    def walk() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            theirs = [] if "pyvenv.cfg" in names else sorted(folders)
            folders[:] = [name for name in theirs if not _NOT_THEIRS.fullmatch(name)]
            yield from (Path(parent, name) for name in sorted(names) if not _NOT_THEIRS.fullmatch(name))

    return [each for each in islice(walk(), _MOST_ENTRIES) if each.is_file()]


def _named_in(text: bytes, folder: Path) -> list[Path]:
    found: list[Path] = []
    with suppress(OSError):
        left = [
            each for each in islice(folder.iterdir(), _MOST_ENTRIES) if not _NOT_THEIRS.fullmatch(each.name)
        ]
        while named := [each for each in left if _is_named(each, text)]:
            left = [each for each in left if each not in named]
            found += [file for each in named for file in (_files_in(each) if each.is_dir() else [each])]
            text = b" ".join(each.read_bytes() for each in named if each.suffix == ".py" and each.is_file())
    return [each for each in found if each.is_file()]


def _is_named(path: Path, text: bytes) -> bool:
    """In an import, or in a string."""
    stem, name = (re.escape(os.fsencode(each)) for each in (path.stem, path.name))
    imported = path.suffix in ("", ".py") and re.search(rb"(from|import) [\w., ]*\b%s\b" % stem, text)
    return bool(imported or re.search(rb"""['"/]%s['"/\\]""" % name, text))
