"""The window's layout and menus. What the menus do is added by the features."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QMainWindow, QMenu, QScrollArea, QWidget

from boostgui.panels.boosting import BoostingPanel
from boostgui.panels.cursor import CursorBar
from boostgui.panels.data import DataPanel
from boostgui.panels.evaluation import EvaluationPanel
from boostgui.panels.rivals import RivalsPanel
from boostgui.panels.run import RunPanel
from boostgui.panels.sliders import SliderBar
from boostgui.views.stage import Stage
from boostgui.widgets.controls import column, rich, row
from boostgui.widgets.message import Message
from boostgui.widgets.toast import Toast
from boostgui.workspace import Workspace

Keys = str | QKeySequence.StandardKey

_MENUS = ("File", "Data", "Run", "Round", "Lessons", "View", "Help")
_SIDEBAR_CHARACTERS = 36
_SLIDE_MARGINS = (10, 12, 10, 12)  # text and plots keep some more at their sides
_LEAST_SLIDE = (640, 480)


class Window(QMainWindow):
    closing = Signal()
    lesson_started = Signal(object)  # its player
    rescaled = Signal()  # it has another size, or is on a screen with other pixels

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setWindowTitle("boostgui")
        self.workspace = workspace
        workspace.setParent(self)
        self.installEventFilter(self)
        self.menus = {name: self.menuBar().addMenu(f"&{name}".replace("&Round", "R&ound")) for name in _MENUS}
        for menu in self.menus.values():
            menu.setToolTipsVisible(True)
        # Each is asked in turn, and says whether it has dealt with the file, or with a click of the clicker.
        self.openers: list[Callable[[Path], bool]] = []
        self.clickers: list[Callable[[int], bool]] = []

        self.data = DataPanel(workspace, "Data", "data")
        self.boosting = BoostingPanel(workspace, "Boosting", "boosting")
        self.evaluation = EvaluationPanel(workspace, "Evaluation", "evaluation")
        self.rivals = RivalsPanel(workspace)
        self.run = RunPanel(workspace)
        self.sidebar = self._sidebar([self.data, self.boosting, self.evaluation, self.rivals])
        self.cursor_bar = CursorBar(workspace)
        self.sliders = SliderBar(workspace, self.cursor_bar.jump)
        self.stage = Stage(workspace, self.sliders, self.cursor_bar)
        self.message = Message(workspace, "window")
        self.banners = column(self.message, gap=0)  # above the views, also when presenting

        self.around_stage = column(self.stage, gap=0)  # a lesson's text joins it here
        self.around_stage.setStretch(0, 1)
        below_banners = QWidget()
        below_banners.setLayout(self.around_stage)
        main = column(self.banners, below_banners, gap=0)
        main.setStretch(1, 1)
        self.body = row(self.sidebar, main, gap=0)
        self.body.setStretch(1, 1)
        self._centre = QWidget()
        self._centre.setLayout(self.body)
        self.setCentralWidget(self._centre)
        self.toast = Toast(workspace, self)
        self.stage.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.stage.setFocus()
        workspace.status_changed.connect(self._reveal_problem)
        workspace.theme_changed.connect(self._frame)

    def action(
        self,
        menu: str | QMenu,
        text: str,
        tip: str,
        slot: Callable[[], object],
        *keys: Keys,
        checked: Callable[[], bool] | None = None,
    ) -> QAction:
        """A menu entry whose keys also work while the menus are hidden. `checked` makes it a switch."""
        action = QAction(text, self, toolTip=rich(tip), checkable=checked is not None)
        action.setShortcuts([each for key in keys for each in sequences(key)])
        action.triggered.connect(lambda: slot())
        menu = self.menus[menu] if isinstance(menu, str) else menu
        menu.addAction(action)
        self.addAction(action)
        if checked:
            menu.aboutToShow.connect(lambda: action.setChecked(checked()))
        return action

    def submenu(self, menu: str | QMenu, title: str) -> QMenu:
        """Made when it is first asked for."""
        menu = self.menus[menu] if isinstance(menu, str) else menu
        if (submenu := menu.findChild(QMenu, title)) is None:
            submenu = menu.addMenu(title)
            submenu.setObjectName(title)
            submenu.setToolTipsVisible(True)
        return submenu

    def open_path(self, path: Path) -> None:
        any(opener(path) for opener in self.openers)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Not `event`: an exception from painting would pass up through it, and crash PySide."""
        if event.type() in (QEvent.Type.DevicePixelRatioChange, QEvent.Type.Resize):
            self.rescaled.emit()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.cursor_bar.pause()
        self.closing.emit()
        self.hide()
        self.workspace.jobs.shut_down()

    def _sidebar(self, panels: Sequence[QWidget]) -> QWidget:
        content = QWidget()
        content.setLayout(column(*panels, None, gap=0))
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(content)
        sidebar = QWidget()
        sidebar.setLayout(column(self._scroller, self.run, gap=0))
        sidebar.setFixedWidth(max(262, _SIDEBAR_CHARACTERS * self.fontMetrics().averageCharWidth()))
        return sidebar

    def _frame(self) -> None:
        theme = self.workspace.theme
        self.body.setContentsMargins(*(theme.px(each) * theme.large for each in _SLIDE_MARGINS))
        # A slide's type follows the window's size, and so must not hold it up.
        self._centre.setMinimumSize(*(_LEAST_SLIDE if theme.large else (0, 0)))

    def _reveal_problem(self) -> None:
        if self.workspace.problem:
            for message in self._scroller.findChildren(Message):
                if message.isVisible():
                    self._scroller.ensureWidgetVisible(message)


def sequences(key: Keys) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
