"""The sliders that a screen has chosen. They take no key, so the clicker works on while they are used."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import column, described, label, paragraph, row
from boostgui.widgets.throttle import Throttle
from boostgui.workspace import Workspace
from core.base.options import Value
from core.experiment import Experiment
from core.experiment.knobs import ROUND, Knob, knobs, why_no_slider

_CHARACTERS = 30  # that a slider and its words need


class NamedSlider(QWidget):
    def __init__(self, name: str, theme: Theme, moved: Callable[[int], None]) -> None:
        super().__init__()
        self.words = label()
        self.words.setFont(theme.font())
        self.slider = described(_Handle(Qt.Orientation.Horizontal), name, "Drag it, and the views follow")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.setPageStep(1)
        self.slider.valueChanged.connect(moved)
        knob, groove = 2 * theme.px(7), 2 * theme.px(1.5)
        accent, rule = (theme.colour(each).name() for each in ("accent", "rule"))
        self.slider.setFixedHeight(knob + 2)
        self.slider.setStyleSheet(
            f"QSlider::groove {{ height: {groove}px; background: {rule}; }}"
            f"QSlider::handle {{ width: {knob}px; margin: {(groove - knob) // 2}px 0; "
            f"border-radius: {knob // 2}px; background: {accent}; }}"
        )
        self.setLayout(row(self.words, self.slider, gap=theme.px(5)))

    def display(self, place: int, last: int, text: str, texts: Sequence[str]) -> None:
        """Room is kept for the longest of `texts`."""
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(last)
            if not self.slider.isSliderDown():
                self.slider.setValue(place)
        self.words.setText(text)
        self.words.setFixedWidth(max(map(self.words.fontMetrics().horizontalAdvance, texts)) + 2)


class _Handle(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """A hand that brushes the trackpad must change nothing."""
        event.ignore()


class SliderBar(QWidget):
    def __init__(self, workspace: Workspace, jump: Callable[[int], None]) -> None:
        super().__init__(accessibleName="Sliders")
        self._workspace, self._jump = workspace, jump
        self.sliders: dict[str, NamedSlider] = {}
        self._stops: dict[str, tuple[Value, ...]] = {}
        self._twin: Experiment | None = None  # the run beside, where it shares the setting being dragged
        self._grid, self.note = QGridLayout(), paragraph()
        self._column = column(self.note)
        self._column.insertLayout(0, self._grid)
        self.setLayout(self._column)
        self._throttle = Throttle(self, self._refresh)
        workspace.picture_changed.connect(self._throttle.request)
        workspace.settings_changed.connect(self._throttle.request)
        workspace.theme_changed.connect(self._restyle)
        self._restyle()

    @property
    def offered(self) -> dict[str, Knob]:
        workspace = self._workspace
        # Between two sets of points there is no task, and the slider in the hand must stay.
        task = workspace.task or (workspace.result.task if workspace.result else None)
        return knobs(workspace.experiment, task) if task else {}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _refresh(self) -> None:
        chosen, moment = dict.fromkeys(self._workspace.view.sliders), self._workspace.moment
        offered = self.offered if chosen else {}
        if chosen and not offered:
            return
        names = [name for name in chosen if name == ROUND or name in offered]
        if names != list(self.sliders):
            self._make(names)
        for name, slider in self.sliders.items():
            if name != ROUND:
                self._show(name, offered[name])
            elif moment:
                longest = f"round = {moment.fit.method.rounds:,}"
                slider.display(moment.cursor, moment.last, f"round = {moment.cursor:,}", [longest])
        notes = [why for name in chosen if name not in names and (why := why_no_slider(name, offered))]
        self.note.setText(" ".join(notes[:2]))
        self.note.setVisible(bool(notes))
        self.setVisible(bool(names or notes))

    def _show(self, name: str, knob: Knob) -> None:
        # The screen's own value stays a stop, wherever the handle goes.
        if not {*knob.stops} <= {*self._stops.get(name, ())} or len(self._stops[name]) > len(knob.stops) + 1:
            self._stops[name] = knob.stops
        stops, say = self._stops[name], knob.option.label
        self.sliders[name].display(
            stops.index(knob.value), len(stops) - 1, say(knob.value), [*map(say, stops)]
        )

    def _make(self, names: list[str]) -> None:
        for slider in self.sliders.values():
            self._grid.removeWidget(slider)
            slider.hide()
            slider.deleteLater()
        self.sliders, self._stops = {}, {}
        for name in names:
            moved = self._jump if name == ROUND else partial(self._turn, name)
            slider = self.sliders[name] = NamedSlider(name, self._workspace.theme, moved)
            slider.slider.sliderPressed.connect(partial(self._take_hold, name))
        self._place()

    def _place(self) -> None:
        fitting = max(1, self.width() // (_CHARACTERS * self.note.fontMetrics().averageCharWidth()))
        for index, slider in enumerate(self.sliders.values()):
            self._grid.addWidget(slider, *divmod(index, fitting))
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(place < min(fitting, len(self.sliders))))

    def _take_hold(self, name: str) -> None:
        """Decided once for a drag, so that passing the other run's value does not carry it along."""
        workspace, own = self._workspace, self.offered.get(name)
        beside, self._twin = workspace.beside, None
        if beside and own:
            twin = workspace.beside_wanted or beside.experiment
            other = knobs(twin, beside.task).get(name)
            # A run that has just been pinned shares everything, and would never come to differ.
            may_follow = twin != workspace.experiment or own.path.startswith("data.")
            if other and other.value == own.value and may_follow:
                self._twin = twin

    def _turn(self, name: str, place: int) -> None:
        if not self.sliders[name].slider.isSliderDown():
            self._take_hold(name)
        workspace, value = self._workspace, self._stops[name][place]
        if knob := self.offered.get(name):
            twin = knob.turned(self._twin, value) if self._twin else workspace.beside_wanted
            workspace.set_experiment(knob.turned(workspace.experiment, value), asked=True, beside=twin)
            self._throttle.request()

    def _restyle(self) -> None:
        theme = self._workspace.theme
        self._column.setContentsMargins(theme.px(8), theme.px(4), theme.px(8), 0)
        self._grid.setHorizontalSpacing(theme.px(18))
        self.note.setFont(theme.font())
        self.note.setStyleSheet(
            f"background: {theme.colour('warning').name()}; color: {theme.colour('ink').name()}"
        )
        self._make([])
        self._refresh()
