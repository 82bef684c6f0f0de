"""A file inside gzip, bzip2, xz or a zip archive of its own."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, Any

from core.base.errors import InputError
from core.data import limits
from core.process.progress import report

ZIP = b"PK\x03\x04"
_BLOCK = 1 << 23
_STREAMS: dict[str, tuple[bytes, Any]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9]1AY&SY", bz2.open),
    "xz": (rb"\xfd7zXZ\x00", lzma.open),
}
# zipfile raises RuntimeError for a password or an unknown method, and ValueError for a wrong offset.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def unpacked(name: str, data: bytes) -> bytes:
    """Anything else comes back as it is, such as the zip archives that workbooks and .npz files are."""
    kind = next((kind for kind, (start, _) in _STREAMS.items() if re.match(start, data)), "zip")
    if kind == "zip" and not data.startswith(ZIP):
        return data
    packed = io.BytesIO(data)
    try:
        file = _only_file(packed) if kind == "zip" else _STREAMS[kind][1](packed)
        if file is None:
            return data
        with file:
            return _within_limits(name, file, lambda: packed.tell() / len(data))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{name} is a damaged or incomplete {kind} file ({error}).") from None


def files_in(archive: zipfile.ZipFile) -> list[str]:
    """Without folders, and without the hidden files that macOS adds."""
    return [name for name in archive.namelist() if not re.search(r"[/\\]$|(?:^|/)(?:\._|\.DS_Store$)", name)]


def _only_file(packed: IO[bytes]) -> IO[bytes] | None:
    archive = zipfile.ZipFile(packed)
    names = files_in(archive)
    if len(names) != 1 or names[0].endswith((".npy", ".xml")):
        return None
    return archive.open(names[0])


def _within_limits(name: str, file: IO[bytes], share: Callable[[], float]) -> bytes:
    whole, lines, cells = io.BytesIO(), 0, 0
    while block := file.read(_BLOCK):
        lines += block.count(b"\n")
        cells += max(block.count(separator) for separator in b",;\t")
        if lines > limits.MAX_ROWS + 1000 or cells > limits.MAX_CELLS:
            raise limits.too_large(name, f"at least {lines:,} rows and {max(lines, cells):,} cells")
        limits.check_bytes(name, whole.tell() + len(block))
        whole.write(block)
        report(f"Unpacking {name}", share())
    return whole.getvalue()
