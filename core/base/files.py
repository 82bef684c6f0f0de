"""Writing a file so that a failure leaves the old one, or none."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.base.errors import InputError


def is_held(error: OSError) -> bool:
    """Windows refuses to rename or replace a file that a spreadsheet or a PDF viewer has open."""
    return isinstance(error, PermissionError) and error.filename2 is not None


def flush(path: Path) -> None:
    """Before a rename: after a power cut, the new name could otherwise stand for an empty file."""
    with path.open("rb+") as file:  # Windows flushes only what is open for writing
        os.fsync(file.fileno())


def flush_names(folder: Path) -> None:
    """After a rename. Windows and some network drives cannot, and the files are whole either way."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` only if the block succeeds."""
    scratch = path.parent / f".part-{secrets.token_hex(4)}{path.suffix}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        flush(scratch)
        scratch.replace(path)
        flush_names(path.parent)
    except OSError as error:
        hint = " If it is open in another program, close it." * is_held(error)
        raise InputError(f"Cannot write {path}: {error.strerror or error}.{hint}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def checksum(path: str) -> str | None:
    """None unless it is an ordinary file that can be read."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file.")
        if path.stat().st_size > most:
            raise InputError(f"{path.name} is too large: the limit is {most // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def first_bytes(path: Path, count: int) -> bytes:
    """Empty unless it is an ordinary file that can be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(count)
    return b""


def refuse_overwriting(path: Path, *inputs: str | Path) -> None:
    if path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs):
        raise InputError(f"{path.name} is being read, so it cannot be written too. Choose another name.")


def refuse_unwritable(path: Path) -> None:
    """Before long work, whose result would be lost."""
    folder = next((each for each in path.absolute().parents if each.exists()), path.parent)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"Cannot write {path}: {folder} is not a folder that you may write to.")
