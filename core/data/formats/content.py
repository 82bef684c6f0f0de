"""A file's bytes, unpacked, and its text."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from core.base.errors import InputError
from core.base.remedies import via
from core.data import limits
from core.data.formats.lookalikes import refuse_other_format
from core.data.formats.packing import unpacked

# The first that fits wins. The library's ranking expects prose, and takes some UTF-8 tables for cp1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a]")


@dataclass(frozen=True, eq=False)
class Content:
    name: str
    data: bytes  # for a text format: UTF-8, with \n as the line end
    encoding: str | None = None  # what the text was in the file


def read_content(path: Path) -> Content:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose a file in it.")
        limits.check_bytes(path.name, path.stat().st_size)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(limits.MAX_BYTES + 1)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    limits.check_bytes(path.name, len(data))
    return Content(path.name, unpacked(path.name, data))


def as_text(content: Content, encoding: str | None = None) -> Content:
    from charset_normalizer import from_bytes

    name, data = content.name, content.data
    refuse_other_format(name, data)
    if encoding is None:
        matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
        match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
        if match is None:
            raise _not_text(name)
        encoding = match.encoding.replace("_", "-")
        # Valid UTF-8 is what the readers take, and a large file is slow to copy.
        data = data if encoding == "utf-8" else str(match).encode()
    else:
        data = _recoded(content, encoding)
    data = data.removeprefix(b"\xef\xbb\xbf").removesuffix(b"\x1a")
    start = data[:4096]
    if len(_CONTROL.findall(start)) > max(1, len(start) // 50):
        raise _not_text(name)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data or data.isspace():
        raise InputError(f"{name} is empty.")
    return Content(name, data.replace(b"\0", b" ") if b"\0" in data else data, encoding)


def _recoded(content: Content, encoding: str) -> bytes:
    try:
        return content.data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        line = content.data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{content.name} is not {encoding} text: see line {line}.") from None
    except (LookupError, ValueError):
        raise InputError(f"{encoding!r} is no encoding that can read {content.name}. Try utf-8.") from None


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is a binary file, not a table in a known format. Save it as CSV or as an Excel workbook. "
        f"If it is text, choose its encoding {via('encoding')}."
    )


@contextmanager
def damage_reported(name: str, kind: str) -> Iterator[None]:
    """Libraries for binary formats raise errors of every type on a damaged file."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"{name} cannot be read as {kind}: it is damaged or incomplete ({error}).") from None
