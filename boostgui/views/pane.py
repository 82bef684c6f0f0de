"""A place in the window that shows one view under its title, and draws it only while it is in sight."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from boostgui.theme import Theme
from boostgui.views import VIEWS, ViewKind, shown_as
from boostgui.views.base import NoPicture, View, Working
from boostgui.views.shared_axes import share_axes
from boostgui.widgets.controls import column, label, row
from boostgui.widgets.headline import Clauses
from boostgui.widgets.throttle import TEXT_GAP_MILLISECONDS, Throttle
from boostgui.workspace import Workspace
from core.analysis.moment import Moment
from core.analysis.side_by_side import run_titles
from core.base.errors import InputError
from core.data.dataset import Dataset
from core.experiment.result import Result

_PATIENCE_MILLISECONDS = 400
_DRAG_MILLISECONDS = 400  # while a setting moves, new text would take a third of the time
_STREAM_MILLISECONDS = 150  # drawing more often would take a core from the run


def _view_class(place: Any) -> type[View]:
    if isinstance(place, str):
        module, _, name = place.partition(":")
        place = getattr(import_module(f"boostgui.views.{module}"), name)
    if isinstance(place, type):
        return place
    from boostgui.views.picture import PictureView

    return PictureView.of(place)


class Pane(QWidget):
    def __init__(
        self, workspace: Workspace, export_theme: Theme | None = None, *, of_pinned: bool = False
    ) -> None:
        """With `export_theme`, the pane follows nothing and is drawn by calling `draw`.

        One `of_pinned` shows the run beside this one. It is deaf to the mouse, which would change this run.
        """
        super().__init__()
        self.workspace, self._export_theme = workspace, export_theme
        self.name, self.of_pinned = "", of_pinned
        self._partner: Pane | None = None
        self._run_title = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, of_pinned)
        self._kind: ViewKind | None = None
        self._views: dict[object, View] = {}  # by place
        self._drawn: dict[object, Dataset] = {}  # by place: the data that each view may still hold
        self.title, self.subject = Clauses(), Clauses()
        self.subject.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.subject.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.line = label(wrap=True, faint=True)
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.setMargin(12)
        self._controls = row(gap=2)
        self.header = row(self.title, self.subject, self._controls)
        self.header.setStretchFactor(self.title, 100)  # up to its text's width
        self.header.setStretchFactor(self.subject, 1)
        self._stack = QStackedLayout()
        layout = column(self.header, gap=0)
        layout.addLayout(self._stack, 1)
        self.setLayout(layout)
        self._stack.addWidget(self.line)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMinimumSize(200, 110)
        self._throttle = Throttle(self, self._redraw)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(lambda: self._say("Working…"))
        self._restyle()
        if export_theme is None:
            workspace.picture_changed.connect(self._release_old_data)
            workspace.picture_changed.connect(self.refresh)
            workspace.curves_changed.connect(
                Throttle(self, self._follow_replicates, _STREAM_MILLISECONDS).request
            )
            workspace.settings_changed.connect(self.refresh)
            workspace.theme_changed.connect(self._restyle)

    @property
    def view(self) -> View:
        if self._place not in self._views:
            make = _view_class(self._place)
            view = self._views[self._place] = make(
                self.workspace, self._theme, self._export_theme is not None
            )
            view.answered.connect(self.refresh)
            self._stack.addWidget(view)
            for control in view.controls:
                self._controls.addWidget(control)
                control.hide()
        return self._views[self._place]

    @property
    def result(self) -> Result | None:
        return self.workspace.beside if self.of_pinned else self.workspace.result

    @property
    def moment(self) -> Moment | None:
        return self.workspace.moment_beside if self.of_pinned else self.workspace.moment

    @property
    def _place(self) -> object:
        return self._kind and self._kind.place

    @property
    def settled(self) -> bool:
        return not (self._throttle.isActive() or self._patience.isActive())

    @property
    def placeholder(self) -> str | None:
        """The line shown in place of a picture."""
        return self.line.text() if self._stack.currentWidget() is self.line else None

    def show_view(self, name: str) -> None:
        """Or its stand-in, where it does not apply to the result."""
        if self._kind and name == self.name and self.result is None:
            return  # it keeps its form until there is a result again
        name, kind = shown_as(name, self.result)
        self.title.setText(self._run_title or kind.title)
        self._fit_title()
        self.setAccessibleName(kind.title)
        if kind.place != self._place:
            self._rest()
            self.name, self._kind, self._throttle.gap = name, kind, 0
            self._throttle.stop()
            self._say("")
            self._release_old_data()
            self.refresh()

    def stand_beside(self, own: "Pane", name: str) -> bool:
        """Before `own` shows this view. The two then have the same axes, and each is titled by its run.

        It hides, and returns False, where no pinned run is to be drawn beside this one.
        """
        beside, result = None if VIEWS[name].needs_pinned else self.result, own.result
        titles = run_titles(beside, result) if beside and result else None
        self._partner, own._partner = (own, self) if titles else (None, None)
        self._run_title, own._run_title = titles or ("", "")
        if titles:
            self.show_view(name)
        self.setVisible(bool(titles))
        return bool(titles)

    def refresh(self) -> None:
        if self.isVisible() and self._export_theme is None:
            self._throttle.request()

    def draw(self, moment: Moment | None) -> None:
        view = self.view
        view.paired = self._partner is not None
        if moment:
            self._drawn.setdefault(self._place, moment.task.dataset)
        try:
            subject = view.draw_without_result() if moment is None else view.draw(moment)
        except Working:
            if not self._patience.isActive():
                self._patience.start()
        except (NoPicture, InputError) as reason:
            self._say(str(reason))
            self._show_controls(False)  # they are those of the last picture
        except Exception:
            self._say("This view could not be drawn.")
            raise
        else:
            if moment:
                self._drawn[self._place] = moment.task.dataset
            self._patience.stop()
            self.subject.setText(" · ".join(filter(None, [*self._caveats(moment), subject])))
            self._stack.setCurrentWidget(self.view)
            self._show_controls(view.at_desk and not self.of_pinned)
            if self._partner and self._partner.placeholder is None and self._partner._place == self._place:
                share_axes(view, self._partner.view)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._rest()

    def _follow_replicates(self) -> None:
        if self._place in self._views and self.view.shows_replicates:
            self.refresh()

    def _caveats(self, moment: Moment | None) -> Iterator[str]:
        workspace, partner = self.workspace, self._partner
        follows = not (self._export_theme or self.of_pinned)
        if follows and workspace.out_of_date and not workspace.jobs.busy("run"):
            yield "out of date"
        if partner and self._kind and partner._place != self._place:
            yield self._kind.title
        if self.of_pinned and moment and (own := workspace.moment) and moment.cursor != own.cursor:
            yield f"round {moment.cursor:,}"

    def _redraw(self) -> None:
        if self.name and self.isVisible():
            self.draw(self.moment)
            dragged = self.workspace.out_of_date and self.workspace.jobs.busy("run")
            self._throttle.gap = (
                _DRAG_MILLISECONDS if dragged else TEXT_GAP_MILLISECONDS
            ) * self.view.is_text

    def _fit_title(self) -> None:
        """A run's title may be long, and must not widen the pane."""
        self.title.setMaximumWidth(self.title.fontMetrics().horizontalAdvance(self.title.text()) + 2)

    def _say(self, text: str) -> None:
        self._patience.stop()
        self.line.setText(text)
        self.subject.setText("")
        self._stack.setCurrentWidget(self.line)

    def _show_controls(self, shown: bool) -> None:
        for control in self._views[self._place].controls:
            control.setVisible(shown and control.isEnabled())

    def _rest(self) -> None:
        self._patience.stop()
        if self._place in self._views:
            self._views[self._place].rest()
            self._show_controls(False)

    def _release_old_data(self) -> None:
        """A view out of sight holds what it drew last, and so would keep every row of that data in memory."""
        result = self.result
        if result:
            earlier = [place for place, dataset in self._drawn.items() if dataset is not result.task.dataset]
            self._discard([place for place in earlier if not self._views[place].isVisible()])

    def _discard(self, places: list[object]) -> None:
        for place in places:
            view = self._views.pop(place)
            self._drawn.pop(place, None)
            view.rest()
            self._stack.removeWidget(view)
            for widget in (view, *view.controls):
                widget.hide()
                widget.deleteLater()

    def _restyle(self) -> None:
        self._patience.stop()
        self._theme = self._export_theme or self.workspace.theme
        self._discard(list(self._views))
        self.setPalette(self._theme.palette())
        self.title.setFont(self._theme.font(bold=True))
        self._fit_title()
        self.title.on_slide = self.subject.on_slide = self._theme.large
        self.subject.setFont(self._theme.font())
        self.header.setSpacing(self._theme.px(6))
        self.header.setContentsMargins(self._theme.px(8), 2, 2, 0)
        # As high as with controls, which some views have and others not.
        self.subject.setFixedHeight(self.subject.fontMetrics().height() + 10)
        self.line.setFont(self._theme.font(1.1))
        self.refresh()
