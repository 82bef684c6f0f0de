"""Text with a separator between the cells."""

import csv
import re
from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Ints
from core.data import limits
from core.data.cells import clean, is_number, is_word
from core.data.formats.content import Content
from core.data.formats.delimited_body import SAMPLE_BYTES, Body, bad_quote
from core.data.formats.grid import with_names
from core.data.formats.heading import Heading, TextLine, find_heading, guess_decimal, thousands_notes
from core.data.formats.lookalikes import refuse_lookalike
from core.data.formats.splitting import guess_separator, records, with_double_quotes
from core.data.formats.text_lines import TextLines, without_comments
from core.data.read_settings import DECIMAL_MARKS, SEPARATORS, Layout
from core.data.table import Table

_EXCEL_HINT = re.compile(rb'"?sep=(.)"?[,;\t]*\n')
_USUAL_DECIMAL = {"semicolon": "comma"}
_MOST_JUDGED_ROWS = 1000


def read(content: Content, layout: Layout) -> Table:
    name = content.name
    if layout.separator is None:
        refuse_lookalike(name, content.data)
    separator = layout.separator or _separator(content)
    delimiter = SEPARATORS[separator]
    text, comments = without_comments(content, delimiter)
    text = TextLines(name, with_double_quotes(text.data, text.top(), delimiter))
    top = _top_lines(text, delimiter, layout)
    heading = _heading(name, top, comments, layout)
    decimal = layout.decimal or guess_decimal(name, heading.body, _USUAL_DECIMAL.get(separator), "line")
    body = Body.below(heading, text, delimiter, DECIMAL_MARKS[decimal])
    table, lines = body.parse()
    header = heading.header.cells if heading.header else None
    if header and body.has_row_names:
        header = ["", *header]
        if table.columns[0].distinct < table.rows:
            raise InputError(
                f"The header of {name} has {len(header) - 1:,} names, but line {lines[0]} has "
                f"{len(header):,} cells."
            )
    header_line = heading.header.number if heading.header else 0
    used = Layout(None, separator, decimal, header_line, body.first, None, "rows")
    columns = with_names(list(table.columns), header)
    notes = (
        *heading.notes(name, "line"),
        *_comment_notes(body, comments, header_line),
        *_quote_notes(body, lines),
    )
    if separator == "semicolon" and decimal == "point" and not layout.decimal:
        notes += thousands_notes(name, heading.body)
    return replace(table, columns=columns, named=bool(header), layout=used, lines=lines, notes=notes)


def _comment_notes(body: Body, comments: dict[int, list[str]], header: int) -> tuple[str, ...]:
    """A row whose first cell is like "# 1" cannot be told from one that was commented out."""
    for number, cells in comments.items():
        is_like_a_row = body.delimiter != " " and len(cells) == body.usual > 1 and any(map(is_number, cells))
        if number > header and is_like_a_row:
            return (
                f"Warning: line {number} of {body.text.name}, and any other that starts like it, is left out "
                "as a comment. If it is an example, put its first cell in quotation marks.",
            )
    return ()


def _quote_notes(body: Body, lines: Ints) -> tuple[str, ...]:
    """Two stray quotation marks, such as ditto marks, make one cell of all that lies between them."""
    text, delimiter = body.text, body.delimiter
    after = np.append(lines[1:], text.last + 1)
    for row in np.flatnonzero(after - lines > 1)[:_MOST_JUDGED_ROWS]:
        both = [text.line(lines[row]), text.line(lines[row] + 1)]
        counts = {len(line.split(None if delimiter == " " else delimiter)) for line in both}
        if both[0].count('"') % 2 and counts == {body.usual}:
            return (
                f"Warning: a quotation mark in line {lines[row]} of {text.name} joins it to the next, though "
                "each looks like a row. If they are, remove the mark.",
            )
    return ()


def _separator(content: Content) -> str:
    hint = _EXCEL_HINT.match(content.data)
    named = [name for name, mark in SEPARATORS.items() if hint and hint[1] == mark.encode()]
    if named:
        return named[0]
    start = content.data[: content.data.find(b"\n", SAMPLE_BYTES) + 1] or content.data
    lines = [line for line in without_comments(replace(content, data=start), None)[0].top() if line]
    # Every row may start like a comment.
    return guess_separator(lines or TextLines(content.name, content.data).top())


def _top_lines(text: TextLines, delimiter: str, layout: Layout) -> list[TextLine]:
    reader = records((f"{line}\n" for line in text.top(layout.first_row or layout.header or 0)), delimiter)
    lines, number = [], 1
    try:
        for cells in reader:
            limits.check_shape(text.name, 1, len(cells))
            joined = "".join(cells)
            cells = list(map(str.strip if joined.isascii() and joined.isprintable() else clean, cells))
            if any(cells) and not (number == 1 and _EXCEL_HINT.match(text.data)):
                lines.append(TextLine(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise bad_quote(text.name, number) from None
    return lines


def _heading(name: str, top: list[TextLine], comments: dict[int, list[str]], layout: Layout) -> Heading:
    """NumPy writes its header as a comment."""
    if layout.header in comments:
        top = sorted([*top, TextLine(layout.header, comments[layout.header])])
    heading = find_heading(name, top, layout)
    first = heading.body[0]
    last = comments.get(first.number - 1, [])
    has_names = len(set(last)) == len(last) == len(first.cells) > 1 and all(map(is_word, last))
    if layout.header is None and not heading.header and has_names:
        return replace(heading, header=TextLine(first.number - 1, last))
    return heading
