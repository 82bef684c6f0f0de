"""What an audience sees of a presented screen."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollBar, QSlider, QTableView

from boostgui.actions.presenting import present
from boostgui.widgets.controls import ElidedLabel
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot


def in_the_hall(gui, size=(1024, 768)):
    present(gui.window)
    gui.settle()
    gui.window.resize(*size)
    gui.settle()
    assert gui.workspace.theme.large and gui.window.size().toTuple() == size


def in_sight(window, *kinds):
    found = [each for kind in kinds for each in window.centralWidget().findChildren(kind)]
    return [each for each in found if each.isVisible() and each.height()]


def box_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def texts(window):
    return [each for each in in_sight(window, QLabel) if each.text()]


def line_heights(window):
    """In pixels, by what is written."""
    heights = {each.text(): QFontMetricsF(each.font()).height() for each in texts(window)}
    for legend in in_sight(window, Legend):
        heights[legend.accessibleName()] = QFontMetricsF(legend.font()).height() * legend._zoom
    for plot in in_sight(window, Plot):
        for axis in map(plot.axis, ("left", "bottom")):
            heights[axis.title] = QFontMetricsF(axis.label.font()).height()
            heights[f"ticks of {axis.title}"] = QFontMetricsF(axis.style["tickFont"]).height()
    return heights


def layout_faults(window):
    """What is cut short, lies on something else, or comes near the edge. A large table may scroll."""
    parts = [*texts(window), *in_sight(window, Legend, Plot, QSlider, QAbstractButton)]
    inner, faults = window.rect().adjusted(*[edge := window.height() // 50] * 2, -edge, -edge), []
    for index, part in enumerate(parts):
        name = part.text() if isinstance(part, QLabel) else part.accessibleName() or type(part).__name__
        if not inner.contains(box_of(part)):
            faults.append(f"at the edge: {name}")
        if any(box_of(part).intersects(box_of(other)) for other in parts[:index]):
            faults.append(f"overlaps: {name}")
        if _is_cut(part):
            faults.append(f"cut: {name}")
    scrolled = (each.parent().parent() for each in in_sight(window, QScrollBar))
    return faults + [f"scrolls: {each}" for each in scrolled if not isinstance(each, QTableView)]


def _is_cut(part):
    if isinstance(part, Plot):
        return any(axis._written.split() != axis.title.split() for axis in map(part.axis, ("left", "bottom")))
    if isinstance(part, ElidedLabel):
        return "…" in part.fitted()
    if isinstance(part, Legend):
        shown, metrics = [pair for pair in part.in_sight() if pair[0].text], part.fontMetrics()
        return [key for key, _ in shown] != [key for key in part.keys if key.text] or any(
            metrics.horizontalAdvance(key.text) + part._sample_width(key) > box.width() for key, box in shown
        )
    if isinstance(part, QLabel) and part.wordWrap():
        return part.heightForWidth(part.width()) > part.height()
    return isinstance(part, QLabel) and part.fontMetrics().horizontalAdvance(part.text()) > part.width()
