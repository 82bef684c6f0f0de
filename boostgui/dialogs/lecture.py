"""The lecture editor's controls, beside the views. What they do is in actions.lessons_editor."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QDockWidget, QLineEdit, QSplitter, QToolButton, QWidget

from boostgui.dialogs.lecture_form import ScreenForm
from boostgui.dialogs.lecture_list import ScreenList
from boostgui.widgets.controls import (
    ElidedLabel,
    button,
    column,
    described,
    menu_button,
    paragraph,
    rich,
    row,
)
from boostgui.widgets.question import Question
from boostgui.window import Keys, sequences
from boostgui.workspace import Workspace
from core.lessons.editing import Revision, typed_in
from core.lessons.lesson import MAX_TITLE

_WIDTH_CHARACTERS = 54


class LectureDock(QDockWidget):
    closing = Signal(QCloseEvent)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Lecture")
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.toggleViewAction().setVisible(False)
        self._workspace = workspace
        self._keys: dict[QWidget, list[tuple[QKeySequence, QAction]]] = {}
        self.title = described(QLineEdit(maxLength=MAX_TITLE), "The lecture's title")
        self.title.setPlaceholderText("The lecture's title")
        self.notice = Question(workspace)
        self.screens = ScreenList()
        self.views = described(QCheckBox("Show the views"), "Show the views", "Or else the words alone")
        self.unkept = paragraph()
        self.unkept.setText("The view has changed. To keep that, update this screen or add a new one.")
        self.form = ScreenForm()
        self.place = ElidedLabel()
        self.place.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.top, self.tools, self.extras = row(self.title, gap=0), row(gap=0), row(self.views, None, gap=0)
        self.actions_by_text: dict[str, QAction] = {}

        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for layout in (
            column(self.screens, self.unkept, self.tools, gap=2),
            column(self.extras, self.form, gap=2),
        ):
            part = QWidget()
            part.setLayout(layout)
            splitter.addWidget(part)
        splitter.setSizes([1000, 2300])
        content = QWidget()
        content.setLayout(layout := column(self.top, self.notice, splitter, self.place))
        layout.setStretch(2, 1)
        layout.setContentsMargins(4, 4, 6, 4)
        self.setWidget(content)
        self.usual_width = _WIDTH_CHARACTERS * self.fontMetrics().averageCharWidth()
        workspace.theme_changed.connect(self._restyle)
        self._restyle()

    def command(
        self, text: str, tip: str, slot: Callable[[], object], *keys: Keys, typing: bool = True
    ) -> QAction:
        """Its keys work in the list, and unless `typing` is False, in the fields too."""
        found = [each for key in keys for each in sequences(key)]
        shown = f" ({found[0].toString(QKeySequence.SequenceFormat.NativeText)})" if found else ""
        action = self.actions_by_text[text] = QAction(text, self, toolTip=rich(tip + shown))
        action.triggered.connect(lambda: slot())
        fields = (self.title, self.views, *self.form.fields.values()) if typing else ()
        for widget in (self.screens, *fields):
            self._keys.setdefault(widget, []).extend((each, action) for each in found)
            widget.installEventFilter(self)
        return action

    def display(self, revision: Revision) -> None:
        if self.title.text() != revision.lesson.title:
            self.title.setText(revision.lesson.title)
            self.title.setCursorPosition(0)
        self.screens.display(revision.lesson.steps, revision.index)
        self.form.display(typed_in(revision.step))
        self.views.setChecked(revision.step.views)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window has some of these keys too, and Qt would give them to neither."""
        asking = event.type() == QEvent.Type.ShortcutOverride
        if (
            isinstance(event, QKeyEvent)
            and isinstance(watched, QWidget)
            and (asking or event.type() == QEvent.Type.KeyPress)
        ):
            held = (
                event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            )  # a Mac's arrows count as its keypad
            pressed = QKeySequence(held.value | event.key())
            for keys, action in self._keys.get(watched, ()):
                if keys == pressed:
                    event.accept()
                    if not asking:
                        action.trigger()
                    return True
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit(event)

    def _restyle(self) -> None:
        theme = self._workspace.theme
        self.form.set_theme(theme)
        self.unkept.setStyleSheet(f"background: {theme.colour('warning').name()}; padding: 3px")


def tool(action: QAction, sign: str = "") -> QToolButton:
    widget = button(action.text(), "", action.trigger)
    widget.setText(sign or action.text())
    widget.setToolTip(action.toolTip())
    action.enabledChanged.connect(widget.setEnabled)
    return widget


def tools(text: str, tip: str, *actions: QAction) -> QToolButton:
    widget, menu = menu_button(text, tip)
    menu.addActions(actions)
    return widget
