"""A scratch copy of a submission, with its zip archives unpacked, and within limits."""

import lzma
import re
import stat
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

from core.base import wording
from core.base.errors import InputError
from core.process.progress import report

MOST_BYTES, MOST_FILES, MOST_NESTING, MOST_DEPTH = 200 * 10**6, 5000, 3, 40
_BLOCK = 1 << 20
_LITTER = re.compile(
    r"\._.*|\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini|__pycache__|\.ipynb_checkpoints|\.git|\.idea|\.vscode"
    r"|\.?venv|site-packages|\.part-[0-9a-f]{8}",
    re.IGNORECASE,
)
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class Refused(InputError):
    """None of the submission is run."""


def is_litter(name: str) -> bool:
    """What systems and editors leave about."""
    return bool(_LITTER.fullmatch(name))


class ScratchCopy:
    def __init__(self) -> None:
        self.left_out: list[str] = []  # sentences on what could have been code
        self._bytes = self._files = 0

    def add(self, source: Path, target: Path, depth: int = 0) -> None:
        """Only `source` itself may be a link, which the teacher will have made."""
        if depth > MOST_DEPTH:
            raise _too_deep()
        try:
            if depth and source.is_symlink():
                self.left_out.append(f"{target.name} is a link, which is not followed.")
            elif source.is_dir():
                self._count(1, 0)
                target.mkdir(parents=True, exist_ok=True)
                for each in sorted(source.iterdir()):
                    if not is_litter(each.name):
                        self.add(each, target / each.name, depth + 1)
            elif source.is_file():
                self._count(1, source.stat().st_size)
                self._write(lambda: source.open("rb"), target, 0)
            else:
                self.left_out.append(f"{target.name} is no ordinary file.")
        except OSError as error:
            self.left_out.append(f"{target.name} cannot be copied: {error.strerror}.")

    def _count(self, files: int, size: int) -> None:
        report()
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._bytes > MOST_BYTES:
            raise Refused(f"It comes to more than the limit of {MOST_BYTES // 10**6} MB, archives unpacked.")
        if self._files > MOST_FILES:
            raise Refused(f"It has more than the limit of {MOST_FILES:,} files.")

    def _write(self, opened: Callable[[], IO[bytes]], target: Path, nesting: int) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        target = _free(target)
        with opened() as source, target.open("xb") as copy:
            while block := source.read(_BLOCK):
                copy.write(block)
                report()
        if target.name.lower().endswith(_OTHER_ARCHIVES):
            self.left_out.append(f"{target.name} is not unpacked: only zip archives are.")
        elif target.suffix.lower() == ".zip":
            self._unpack(target, nesting + 1)
            target.unlink()

    def _unpack(self, path: Path, nesting: int) -> None:
        if nesting > MOST_NESTING:
            raise Refused(f"It has archives within archives, more than the limit of {MOST_NESTING} deep.")
        folder = _free(path.with_name(path.stem.strip(".") or "archive"))
        try:
            with _opened(path) as archive:
                members = [(each, _parts(each, path.name)) for each in archive.infolist()]
                wanted = [
                    (each, parts)
                    for each, parts in members
                    if parts and not each.filename.endswith(("/", "\\")) and not any(map(is_litter, parts))
                ]
                # zipfile gives no more of a member than it declares.
                self._count(len(wanted), sum(each.file_size for each, _ in wanted))
                for each, parts in wanted:
                    self._write(partial(_member, archive, each), folder.joinpath(*parts), nesting)
        except Refused:
            raise
        except _DAMAGE as error:
            reason = wording.shorten(getattr(error, "strerror", None) or str(error), 100)
            raise Refused(f"{path.name} cannot be unpacked: {reason}.") from None


def _opened(path: Path) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so."""
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(path)


def _parts(member: zipfile.ZipInfo, archive: str) -> list[str]:
    name = member.filename.replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".")]
    shown = wording.shorten(member.filename, 80)
    if re.match("/|[A-Za-z]:/", name) or any(not part.strip(". ") for part in parts):
        raise Refused(f"{archive} would write outside its own folder: {shown}")
    if stat.S_ISLNK(member.external_attr >> 16) and not any(map(is_litter, parts)):
        raise Refused(f"{archive} holds a link, which could lead outside its own folder: {shown}")
    if len(parts) > MOST_DEPTH:
        raise _too_deep()
    return [portable_name(part) for part in parts]


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise ValueError("it needs a password")
    # zipfile expands the others in memory without a bound, whatever size they declare.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("its compression is not Deflate, the usual one")
    return archive.open(member)


def portable_name(name: str) -> str:
    """One that Windows takes for a plain file, too."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)
    return f"_{name}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name) else name


def _free(path: Path) -> Path:
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_name(f"{path.stem}_{number}{path.suffix}")
    return free


def _too_deep() -> Refused:
    return Refused(f"It has folders within folders, more than the limit of {MOST_DEPTH} deep.")
