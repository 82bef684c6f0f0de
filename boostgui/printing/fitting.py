"""Paper does not scroll: how much room views need, and where a table or a figure should end."""

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from boostgui.views.pane import Pane

_MOST_GROWTH = 1.6  # beyond which the type would be too small
_UNLIMITED = 2**24 - 1  # Qt's own
_MARGIN = 4


def growth_for(slide: QWidget) -> float:
    """By which its size would show all of it. What would need too much stays cut."""
    least, size = slide.minimumSizeHint(), slide.size()
    needs = [least.width() / size.width(), least.height() / size.height()]
    for table in _tables(slide):
        room = table.viewport().size()
        needs.append(1 + (table.horizontalHeader().length() - room.width()) / table.width())
        needs.append(1 + (table.verticalHeader().length() - room.height()) / table.height())
    return max([1, *(1.02 * each for each in needs if 1 < each <= _MOST_GROWTH)])


def scrolls(pane: Pane) -> bool:
    return any(
        each.verticalScrollBar().maximum() or each.horizontalScrollBar().maximum() for each in _tables(pane)
    )


def end_tables_at_whole_cells(pane: Pane) -> None:
    """The pane's title then says how many are left out."""
    for table in _tables(pane):
        room = table.viewport().size()
        for header, length, noun, limit, whole in (
            (table.verticalHeader(), room.height(), "lines", table.setMaximumHeight, table.height()),
            (table.horizontalHeader(), room.width(), "columns", table.setMaximumWidth, table.width()),
        ):
            if header.length() > length and (shown := _in_sight(header, length)):
                limit(whole - length + sum(shown))
                pane.subject.setText(f"{pane.subject.text()}; {len(shown)} of {header.count():,} {noun}")


def free_tables(slide: QWidget) -> None:
    for table in _tables(slide):
        table.setMaximumSize(_UNLIMITED, _UNLIMITED)


def inked_height(picture: QImage) -> int:
    pixels = np.frombuffer(picture.constBits(), np.uint32).reshape(picture.height(), -1)
    inked = np.flatnonzero((pixels != pixels[-1, -1]).any(axis=1))
    return min(picture.height(), int(inked.max(initial=0)) + _MARGIN)


def _tables(widget: QWidget) -> list[QTableView]:
    return [each for each in widget.findChildren(QTableView) if each.isVisible()]


def _in_sight(header: QHeaderView, length: int) -> list[int]:
    """The sizes of the sections that are whole."""
    last = header.logicalIndexAt(length - 1)
    sections = range(header.logicalIndexAt(0), header.count() if last < 0 else last + 1)
    places = ((header.sectionViewportPosition(each), header.sectionSize(each)) for each in sections)
    return [size for start, size in places if 0 <= start <= length - size]
