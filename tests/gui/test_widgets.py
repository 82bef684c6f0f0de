import time
from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QLocale, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPixmapCache, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import Choice, RealNumber
from boostgui.widgets.curtain import Curtain
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot import Plot
from boostgui.widgets.throttle import Throttle

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


@pytest.fixture
def plot(qtbot):
    plot = Plot(Theme(), "x", "y")
    qtbot.addWidget(plot)
    plot.resize(260, 200)
    plot.show()
    return plot


def laid_out(plot):
    for _ in range(2):
        plot.grab()
        QApplication.processEvents()


def test_equal_axes_come_to_rest_at_every_width(qapp):
    """Finer numbers widen the axis, which shrinks the plot, which then has room for coarser numbers only."""
    plot = Plot(Theme(), "x", "y")
    plot.show()
    plot.set_range((-1.3, 1.3), (-1.1, 1.1))
    plot.set_shape(1.3 / 1.1)
    for width in range(190, 290, 4):
        plot.resize(width, 300)
        boxes = []
        for _ in range(6):
            plot.grab()
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            boxes.append(plot.box.geometry())
        assert boxes[-1] == boxes[-2], width
    plot.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def numbers_on(plot, side):
    """Each with its box in the plot."""
    laid_out(plot)
    axis, image = plot.axis(side), QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return {text: axis.mapRectToScene(box) for box, _, text in axis.generateDrawSpecs(painter)[2]}


def test_a_dot_is_painted_where_its_values_say(plot):
    plot.dots("#ff0000", 9).setData([30], [-2])
    plot.set_range((0, 40), (-10, 0))
    laid_out(plot)
    frame = plot.box.sceneBoundingRect()
    place = QPointF(frame.left() + 0.75 * frame.width(), frame.top() + 0.2 * frame.height())
    assert plot.grab().toImage().pixelColor(place.toPoint()).name() == "#ff0000"


@pytest.mark.parametrize("span", [(-1e7, 1e7), (1.7e9, 1.7e9 + 3), (1e12, 1e12 + 3), (0, 3e-9), (0, 1e5)])
def test_an_axis_has_numbers_that_differ_and_are_neither_cut_nor_touching(plot, span):
    plot.resize(420, 200)
    plot.set_range(span, span)
    boxes = list(numbers_on(plot, "bottom").values())
    assert len(boxes) >= 2 and len(numbers_on(plot, "left")) >= 2
    assert all(one.right() < other.left() for one, other in pairwise(boxes))
    assert boxes[0].left() >= 0 and boxes[-1].right() <= plot.width() + 1e-6


@pytest.mark.parametrize(
    ("span", "texts"),
    [
        ((5.2, 6.4), ["200,000", "500,000", "1e6", "2e6"]),
        ((-5.1, -3.9), ["1e−5", "2e−5", "5e−5", "0.0001"]),
        ((-400.1, -399.6), ["1e−400", "2e−400"]),
    ],
)
def test_a_log_axis_names_the_steps_between_its_powers(plot, span, texts):
    plot.axis("left").setLogMode(True)
    plot.set_range((0, 1), span)
    assert list(numbers_on(plot, "left")) == texts


def test_a_long_title_stays_text_and_inside_the_plot(plot):
    plot.set_labels(*["<b>a</b> & " + "very long " * 9] * 2)
    laid_out(plot)
    across, up = (plot.axis(side).label for side in ("bottom", "left"))
    assert across.toPlainText().startswith("<b>a</b> & ") and up.toPlainText().startswith("<b>a</b> & ")
    assert -5 < across.sceneBoundingRect().left() < across.sceneBoundingRect().right() < plot.width() + 1
    assert -1 < up.sceneBoundingRect().top() < up.sceneBoundingRect().bottom() < plot.height() + 5


def test_a_plot_takes_a_trackpad_for_a_mouse(plot):
    plot.line("ink").setData([0, 1], [0, 1])
    laid_out(plot)
    assert not plot.viewport().testAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)


def test_a_drag_outlasts_a_stray_click_of_the_other_button(plot):
    laid_out(plot)
    dragged = []
    plot.dragged.connect(lambda x, y: dragged.append(x))
    QTest.mousePress(plot.viewport(), LEFT, pos=QPoint(120, 60))
    QTest.mouseClick(plot.viewport(), RIGHT, pos=QPoint(120, 60))
    QTest.mouseMove(plot.viewport(), QPoint(150, 60))
    QTest.mouseRelease(plot.viewport(), LEFT, pos=QPoint(150, 60))
    QTest.mouseMove(plot.viewport(), QPoint(170, 60))
    assert len(dragged) == 1


def test_kept_pictures_are_not_stroked_again_on_a_large_screen(plot, monkeypatch):
    QPixmapCache.setCacheLimit(10240)  # Qt's own
    plot.resize(1400, 1100)
    plot.set_range((0, 1), (0, 1))
    lines, strokes = [plot.line("ink") for _ in range(3)], []
    for line in lines:
        line.setData([0, 1], [0, 1])
        monkeypatch.setattr(line, "getPath", lambda path=line.getPath: strokes.append(1) or path())
    plot.keep_pictures()
    laid_out(plot)
    assert strokes
    strokes.clear()
    plot.viewport().repaint()
    assert not strokes


@pytest.mark.parametrize(
    ("locale", "typed", "value"),
    [("de_DE", "0.5", 0.5), ("de_DE", "0,5", 0.5), ("fr_FR", "2.25", 2.25), ("en_US", "1,000.5", 1000.5)],
)
def test_a_decimal_point_is_one_in_every_locale(qtbot, request, locale, typed, value):
    request.addfinalizer(lambda usual=QLocale(): QLocale.setDefault(usual))  # noqa: B008
    QLocale.setDefault(QLocale(locale))
    changes = []
    box = RealNumber(0, 1e6, 0.1, changes.append)
    qtbot.addWidget(box)
    box.selectAll()
    QTest.keyClicks(box, typed)
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert (changes, box.text()) == ([value], str(value))


def test_scrolling_past_a_control_changes_nothing(qtbot):
    changes = []
    short, long = Choice(changes.append), LongChoice("name", "tip", changes.append)
    short.offer(enumerate("abc"))
    long.display_names(("a", "b", "c"), 0)
    for control in (short, long, RealNumber(-9, 9, 1, changes.append)):
        qtbot.addWidget(control)
        keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(
            QPointF(), QPointF(), QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, keys, phase, False
        )
        QApplication.sendEvent(control, wheel)
    assert not changes


def test_a_slow_call_ends_the_turn_also_by_a_coarse_clock(qapp, monkeypatch):
    QApplication.processEvents()
    order, owner = [], QObject()

    def slow():
        time.sleep(0.013)
        QTimer.singleShot(0, lambda: order.append("key"))

    monkeypatch.setattr(time, "monotonic", lambda now=time.monotonic(): now)  # noqa: B008
    calls = [Throttle(owner, slow), Throttle(owner, lambda: order.append("next"))]
    for each in calls:
        each.request()
    while len(order) < 2:
        QApplication.processEvents()
    assert order == ["key", "next"]


def test_slow_calls_that_ask_again_and_again_take_turns(qapp):
    order, owner = [], QObject()

    def slow(index):
        time.sleep(0.013)
        order.append(index)
        if len(order) < 12:
            for each in calls:
                each.request()

    calls = [Throttle(owner, lambda index=index: slow(index)) for index in range(4)]
    for each in calls:
        each.request()
    while any(each.isActive() for each in calls):
        QApplication.processEvents()
    assert all(set(order[start : start + 4]) == {0, 1, 2, 3} for start in range(9)), order


def test_a_window_paints_again_though_it_was_about_to_as_the_curtain_fell(qtbot):
    painted = []

    class Counting(QWidget):
        def paintEvent(self, event):
            painted.append(True)

    window = Counting()
    qtbot.addWidget(window)
    window.show()
    qtbot.waitUntil(lambda: bool(painted))
    curtain = Curtain(window, lambda: False, window)
    window.update()
    curtain.lower()
    QApplication.processEvents()
    painted.clear()
    curtain.lift()
    qtbot.waitUntil(lambda: bool(painted))
