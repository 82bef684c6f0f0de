"""Small controls, each with a tooltip and an accessible name, and text that stays text."""

import html
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

AnyWidget = TypeVar("AnyWidget", bound=QWidget)

_PROGRESS_STEPS = 200  # each new value repaints the window on the spot


def rich(text: str) -> str:
    """For whatever Qt or pyqtgraph reads as HTML: tooltips, axis labels, text items."""
    return f'<span style="white-space: pre-wrap">{html.escape(text)}</span>'


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def described(widget: AnyWidget, name: str, tip: str = "") -> AnyWidget:
    widget.setAccessibleName(name)
    widget.setToolTip(rich(tip or name))
    return widget


def label(text: str = "", *, wrap: bool = False, faint: bool = False) -> QLabel:
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    if faint:
        widget.setForegroundRole(widget.palette().ColorRole.PlaceholderText)
    return widget


def paragraph() -> QLabel:
    """Text that wraps, can be selected, and never widens the window."""
    widget = label(wrap=True)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


def button(text: str, tip: str, clicked: Callable[[], object], *, checkable: bool = False) -> QToolButton:
    widget = described(QToolButton(autoRaise=True), text, tip)
    widget.setText(text)
    widget.setCheckable(checkable)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: clicked())
    return widget


def push_button(text: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    """For a dialog, where Return must not press it."""
    widget = described(QPushButton(text, autoDefault=False), text.replace("&", ""), tip)
    widget.clicked.connect(lambda: clicked())
    return widget


def menu_button(text: str, tip: str) -> tuple[QToolButton, QMenu]:
    widget = described(button(text, tip, lambda: None), tip)
    menu = QMenu(widget, toolTipsVisible=True)
    widget.setMenu(menu)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setStyleSheet("QToolButton::menu-indicator { image: none; }")
    return widget, menu


def _box(
    direction: QBoxLayout.Direction, items: Iterable[QWidget | QBoxLayout | None], gap: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item)
        else:
            box.addLayout(item)
    return box


def row(*items: QWidget | QBoxLayout | None, gap: int = 6) -> QBoxLayout:
    """None stands for stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: QWidget | QBoxLayout | None, gap: int = 4) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap)


class ElidedLabel(QLabel):
    """One line that never widens the window. Its tooltip has the whole text."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(text and rich(text))

    def fitted(self) -> str:
        """As it is painted."""
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), self.fitted())


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__(textVisible=False, maximum=_PROGRESS_STEPS)
        described(self, "Progress")

    def display(self, share: float | None) -> None:
        """None shows that work of unknown length is under way."""
        self.setMaximum(0 if share is None else _PROGRESS_STEPS)
        self.setValue(round(_PROGRESS_STEPS * (share or 0)))


class DropDown(QComboBox):
    """As wide as so many characters, however long its entries."""

    def __init__(self, characters: int) -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=characters)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long entry in the middle of a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width() - 2
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it, above all on a trackpad, must choose nothing."""
        event.ignore()


class Choice(DropDown):
    """A list of (value, title). Showing a value never counts as choosing it."""

    def __init__(self, chosen: Callable[..., object], characters: int = 10) -> None:
        super().__init__(characters)
        self._options: list[tuple[object, str]] = []
        self.currentIndexChanged.connect(lambda index: chosen(self._options[index][0]))

    def offer(self, options: Iterable[tuple[object, str]]) -> None:
        if (options := list(options)) != self._options:
            self._options = options
            with QSignalBlocker(self):
                self.clear()
                self.addItems([title for _, title in options])

    def display(self, value: object) -> None:
        values = [each for each, _ in self._options]
        with QSignalBlocker(self):
            self.setCurrentIndex(values.index(value) if value in values else -1)


class _NumberField:
    """Showing a value never counts as typing it, and nor does scrolling past."""

    def _set_up(self: Any, changed: Callable[..., object]) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setKeyboardTracking(False)
        self.setMinimumWidth(70)
        self.valueChanged.connect(changed)

    def display(self: Any, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self: Any, event: QWheelEvent) -> None:
        QAbstractSpinBox.wheelEvent(self, event) if self.hasFocus() else event.ignore()


class WholeNumber(_NumberField, QSpinBox):
    def __init__(self, least: int, most: int, changed: Callable[..., object]) -> None:
        super().__init__(minimum=least, maximum=most)
        self._set_up(changed)

    def set_most(self, most: int) -> None:
        with QSignalBlocker(self):
            self.setMaximum(most)


class RealNumber(_NumberField, QDoubleSpinBox):
    """Shows no more decimals than the value has, after a point as everywhere in the window."""

    def __init__(self, least: float, most: float, step: float, changed: Callable[..., object]) -> None:
        super().__init__(decimals=6, singleStep=step)
        # A German locale would take the point in 0.5 for a mark between thousands, and read 5.
        self.setLocale(QLocale.c())
        self.setRange(least, most)
        self._set_up(changed)

    def textFromValue(self, value: float) -> str:
        return f"{value:.{self.decimals()}f}".rstrip("0").rstrip(".")

    def validate(self, text: str, position: int) -> Any:
        """The system's own decimal mark, and the minus sign of the window's numbers, count as well."""
        return super().validate(text.replace(QLocale().decimalPoint(), ".").replace("−", "-"), position)
