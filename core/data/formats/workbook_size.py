"""calamine allocates the whole rectangle around a sheet's cells, so its extent is measured first."""

import io
import re
import zipfile
from typing import IO
from xml.parsers import expat

from core.base.errors import InputError
from core.data import limits
from core.data.cells import listed
from core.data.formats.content import Content
from core.data.formats.packing import files_in

_MAX_XML_BYTES = 3 * limits.MAX_BYTES  # markup takes more room than the values
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]*?\s)?r=["']([A-Z]+)(\d+)["'][^>]*+(?<!/)>""")
_ROOMY_CELLS = 5_000_000
_BLOCK = 1 << 22


def check_extent(content: Content) -> None:
    name = content.name
    with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
        members = files_in(archive)
        if "content.xml" not in members and not any(each.startswith("xl/") for each in members):
            raise InputError(
                f"{name} is a zip archive. Unpack it and choose one of its files: {listed(members, 6)}."
            )
        limits.check_bytes(name, sum(each.file_size for each in archive.infolist()), _MAX_XML_BYTES)
        for member in members:
            if member == "content.xml":
                with archive.open(member) as file:
                    _OpenDocument(name).measure(file)
            elif member.endswith(".xml") and "sheet" in member.lower():
                with archive.open(member) as file:
                    _measure_excel(name, file)


def _measure_excel(name: str, file: IO[bytes]) -> None:
    rows, columns, filled, rest = 0, 0, 0, b""
    while block := file.read(_BLOCK):
        text = rest + block
        rest = text[max(text.rfind(b">") + 1, len(text) - 1000) :]
        if cells := _FILLED_CELL.findall(text):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
            filled += len(cells)
            limits.check_shape(name, rows, columns)
    if rows * columns > max(_ROOMY_CELLS, 100 * filled):
        raise InputError(
            f"{name} is too large: a sheet with only {filled:,} values reaches to row {rows:,} and column "
            f"{columns:,}. Delete the stray cells far from the table."
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[-8:])))


class _OpenDocument:
    """Rows and cells may say that they repeat. Empty ones at the end cost nothing."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._row = self._column = self._width = self._earlier = self._cells = 0

    def measure(self, file: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(file)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._row, self._width, self._earlier, self._cells = 0, 0, self._earlier + self._cells, 0
        elif tag == "table:table-row":
            self._row, self._column = self._row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "office:value" in attributes:
                self._width = max(self._width, self._column)
                self._cells = self._row * self._width
                limits.check_shape(self._name, self._row + self._earlier // self._width, self._width)
