"""Lines of a large text by their numbers, without splitting all of it."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from core.base.numeric import Ints
from core.data import limits
from core.data.cells import clean
from core.data.formats.content import Content
from core.data.formats.splitting import split

_TOP_LINES, _LEAST_TOP_LINES, _TOP_BYTES = 500, 8, 100_000
_BLOCK = 1 << 19
_MARKS = (b"#", b"%", b"//", b"```")
_COMMENT = re.compile(rb"\n *(#+|%+|//|```)([^\n]*)")


class _MemoryStream(io.RawIOBase):
    def __init__(self, data: memoryview) -> None:
        self._rest = data

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


class TextLines:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data

    @cached_property
    def _ends(self) -> Ints:
        """Where each line ends, from line 0. Empty lines at the end are left out."""
        size = len(self.data) - len(self.data[-4096:]) + len(self.data[-4096:].rstrip(b"\n"))
        everything, found, count = np.frombuffer(self.data, np.uint8, size), [np.array([-1])], 0
        for start in range(0, size, _BLOCK):
            found.append(start + np.flatnonzero(everything[start : start + _BLOCK] == ord("\n")))
            count += len(found[-1])
            if count > limits.MAX_ROWS + 1000:
                raise limits.too_large(self.name, f"over {count:,} rows")
        return np.concatenate([*found, [size]])

    @property
    def last(self) -> int:
        return len(self._ends) - 1

    def start(self, number: int) -> int:
        return int(self._ends[number - 1]) + 1

    def line(self, number: int) -> str:
        return self.data[self.start(number) : self._ends[number]].decode(errors="replace")

    def cells(self, number: int, delimiter: str) -> list[str]:
        return split(self.line(number), delimiter)

    def stream(self, lines: range) -> io.BufferedReader:
        """These lines as a file, without a copy."""
        return io.BufferedReader(
            _MemoryStream(memoryview(self.data)[self.start(lines.start) : self.start(lines.stop)])
        )

    def lines_from(self, number: int) -> Iterator[str]:
        return (line.decode(errors="replace") for line in self.stream(range(number, self.last + 1)))

    def top(self, beyond: int = 0) -> list[str]:
        """Enough lines, after the line `beyond`, to guess from."""
        lines: list[str] = []
        stream, counted, size = io.BytesIO(self.data), 0, 0
        while counted < _TOP_LINES and (counted < _LEAST_TOP_LINES or size < _TOP_BYTES):
            line = stream.readline(limits.MAX_LINE_BYTES)
            if len(line) == limits.MAX_LINE_BYTES or len(lines) > limits.MAX_ROWS:
                raise limits.too_large(self.name, f"too many cells in line {len(lines) + 1}")
            if not line:
                break
            lines.append(line.decode(errors="replace").removesuffix("\n"))
            if len(lines) > beyond and not line.isspace():
                counted, size = counted + 1, size + len(line)
        return lines

    def with_other_count(self, numbers: Ints, delimiter: str, cells: int) -> Iterator[int]:
        """Those of the given lines that may not have this many cells."""
        if delimiter == " ":
            yield from numbers.tolist()
            return
        mark, data = delimiter.encode(), self.data
        spans = zip(
            numbers.tolist(), self._ends[numbers - 1].tolist(), self._ends[numbers].tolist(), strict=True
        )
        for number, before, end in spans:
            if data.count(mark, before + 1, end) != cells - 1 or data.find(b'"', before + 1, end) >= 0:
                yield number


def _starts_a_name(mark: str, rest: str, delimiter: str) -> bool:
    """Whether a line's # or % is part of a name, as in "# of visits", or in "# calls" beside "# texts"."""
    return delimiter != " " and (rest.lower().startswith(" of ") or f"{delimiter}{mark} " in rest)


def without_comments(content: Content, delimiter: str | None) -> tuple[TextLines, dict[int, list[str]]]:
    """Empty the comment lines. Also return the cells of the first ones, by their line numbers."""
    name, data = content.name, content.data
    if not any(mark[:1] in data for mark in _MARKS) or not _COMMENT.search(data := b"\n" + data):
        return TextLines(name, content.data), {}
    widths = Counter(
        len(split(line, delimiter or ",")) for line in TextLines(name, content.data).top() if line
    )
    width = widths.most_common(1)[0][0] if widths else 0
    comments: dict[int, list[str]] = {}
    kept, position, number, quotes = [], 0, 0, 0
    for match in _COMMENT.finditer(data):
        kept.append(data[position : match.start() + 1])
        number, quotes, position = (
            number + kept[-1].count(b"\n"),
            quotes + kept[-1].count(b'"'),
            match.start() + 1,
        )
        text = match[2].decode(errors="replace")
        # "#1,0.5,a" is a row like any other, and a quoted cell may hold such a line.
        is_row = (
            delimiter
            and (text[:1] not in ("", " ") or _starts_a_name(match[1].decode(), text, delimiter))
            and match[1] != b"```"
            and len(split(text, delimiter)) == width
        )
        if not is_row and quotes % 2 == 0:
            position = match.end()
            if delimiter and len(comments) < _TOP_LINES:
                comments[number] = list(map(clean, split(text, delimiter)))
    return TextLines(name, b"".join([*kept, data[position:]])[1:]), comments
