"""Where the views stand: one or two above the cursor, and tabs below it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QTabBar, QToolButton, QWidget

from boostgui.views import VIEWS, offered, on_stage
from boostgui.views.kind import GROUPS, RIVALRY
from boostgui.views.pane import Pane
from boostgui.widgets.controls import button, column, described, menu_button, rich, row
from boostgui.workspace import Workspace
from core.experiment.view_state import ViewState

_USUAL = ViewState()


class Stage(QSplitter):
    def __init__(self, workspace: Workspace, *bars: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.setObjectName("stage")
        self._workspace = workspace
        self._arranged: object = None
        self.offer = offered(None)
        self.left, self.right, self.bottom = self.panes = [Pane(workspace) for _ in range(3)]
        self._buttons = [each for pane in self.panes for each in self._furnish(pane)]
        self.twin = Pane(workspace, of_pinned=True)
        self.pair = button(
            "Side by side", "Draw the first pinned run beside this one (V)", self.toggle_pair, checkable=True
        )
        self.left.header.insertWidget(self.left.header.count() - 1, self.pair)
        self.panes.append(self.twin)
        self.upper = QSplitter(childrenCollapsible=False)
        self.upper.setObjectName("side by side")
        # One widget, so that the splitter cannot make the two runs' plots differ in width.
        self._first = QWidget()
        self._first.setLayout(runs := row(self.twin, self.left, gap=0))
        for place in range(2):
            runs.setStretch(place, 1)
        self._paired = False
        for each in (self._first, self.right):
            self.upper.addWidget(each)
        self.upper.setSizes([1000, 1000])

        self.tabs = described(QTabBar(expanding=False, drawBase=False, documentMode=True), "Views")
        self.tabs.currentChanged.connect(self._tab_chosen)
        more = self._chooser(self.bottom, "Rivals ▾", "Boosting beside other methods", (RIVALRY,))
        self.bottom.title.hide()

        above, self._below = QWidget(), QWidget()
        above.setLayout(column(self.upper, *bars, gap=0))
        above.layout().setStretch(0, 1)  # type: ignore[union-attr]
        self._below.setLayout(column(row(self.tabs, more, None, gap=2), self.bottom, gap=0))
        self._below.layout().setStretch(1, 1)  # type: ignore[union-attr]
        self.addWidget(above)
        self.addWidget(self._below)
        self.setSizes([6200, 3800])
        workspace.picture_changed.connect(self._arrange)
        workspace.theme_changed.connect(self._arrange)
        workspace.settings_changed.connect(self._arrange)
        self._arrange()

    @property
    def _tab_names(self) -> list[str]:
        pinned = self._workspace.pinned
        return [
            name for name, kind in self.offer.items() if kind.tabbed and (pinned or not kind.needs_pinned)
        ]

    def shown(self) -> list[Pane]:
        return [
            pane
            for pane in (self.twin, self.left, self.right, self.bottom)
            if pane.isVisibleTo(self.window())
        ]

    def place(self, pane: Pane, name: str) -> None:
        """Show a view in one of the panes."""
        view, pane = self._workspace.view, self.left if pane is self.twin else pane
        if pane is self.bottom:
            self._workspace.set_view(tab=name, enlarged=None)
        elif view.enlarged and pane is self.left:
            self._workspace.set_view(enlarged=name)
        else:
            panes = (name, *view.panes[1:]) if pane is self.left else (*view.panes[:1], name)
            self._workspace.set_view(panes=panes, enlarged=None)

    def toggle_pair(self) -> None:
        workspace = self._workspace
        if workspace.pinned:
            workspace.set_view(side_by_side=not workspace.view.side_by_side)
        else:
            workspace.told.emit("Pin a run with P, and change a setting, to see two runs side by side.")

    def _furnish(self, pane: Pane) -> list[QToolButton]:
        enlarge = button("⤢", "Enlarge this view, or put it back", partial(self._toggle_enlarged, pane))
        enlarge.setAccessibleName("Enlarge")
        pane.header.addWidget(enlarge)
        if pane is self.bottom:
            return [enlarge]
        chooser = self._chooser(pane, "▾", "Choose the view shown here", GROUPS)
        pane.header.insertWidget(1, chooser)
        return [enlarge, chooser]

    def _chooser(self, pane: Pane, text: str, tip: str, groups: tuple[str, ...]) -> QToolButton:
        chooser, menu = menu_button(text, tip)
        menu.aboutToShow.connect(partial(self._fill, menu, pane, groups))
        return chooser

    def _fill(self, menu: QMenu, pane: Pane, groups: tuple[str, ...]) -> None:
        menu.clear()
        for group in groups:
            if len(groups) > 1:
                menu.addSection(group)
            for name, kind in self.offer.items():
                if kind.group == group:
                    menu.addAction(kind.title, partial(self.place, pane, name)).setToolTip(rich(kind.about))

    def _toggle_enlarged(self, pane: Pane) -> None:
        self._workspace.set_view(enlarged=None if self._workspace.view.enlarged else pane.name)

    def _tab_chosen(self, index: int) -> None:
        if index < len(self._tab_names):
            self._workspace.set_view(tab=self._tab_names[index])

    def _arrange(self) -> None:
        view, presenting, result = self._workspace.view, self._workspace.theme.large, self._workspace.result
        names = on_stage(view, result)
        wanted = (
            names,
            view.tab,
            view.enlarged,
            presenting,
            result,
            self._tab_names,
            self._workspace.pinned,
            self._workspace.beside,
        )
        if wanted == self._arranged:
            return
        self._arranged = wanted
        self.offer = offered(result) if result else self.offer
        self._pair_up(names[0])
        for pane, name in zip((self.left, self.right), names, strict=False):
            pane.show_view(name)
        self.right.setVisible(len(names) > 1)
        self._below.setVisible(not (presenting or view.enlarged))
        for each in self._buttons:
            each.setVisible(not presenting)
        self.bottom.show_view(view.tab if view.tab in VIEWS else _USUAL.tab)
        self._show_tabs()

    def _pair_up(self, name: str) -> None:
        workspace = self._workspace
        paired = self.twin.stand_beside(self.left, name)
        self.pair.setVisible(bool(workspace.pinned) and not workspace.theme.large)
        self.pair.setChecked(workspace.view.side_by_side)
        if paired != self._paired:
            self._paired = paired
            self.upper.setSizes([2000 if paired else 1000, 1000])

    def _show_tabs(self) -> None:
        """The last is for whichever other view was sent below."""
        names = list(dict.fromkeys([*self._tab_names, self.bottom.name]))
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(names):
                self.tabs.removeTab(len(names))
            for index, name in enumerate(names):
                if index == self.tabs.count():
                    self.tabs.addTab("")
                kind = self.offer.get(name, VIEWS[name])
                self.tabs.setTabText(index, kind.title)
                self.tabs.setTabToolTip(index, rich(kind.about))
            self.tabs.setCurrentIndex(names.index(self.bottom.name))
