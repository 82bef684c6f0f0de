"""The left side of the report dialog: what the report holds, and the user's own words."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)

from boostgui.dialogs.report_curves import curves_button
from boostgui.dialogs.report_session import ReportSession
from boostgui.widgets.controls import (
    ElidedLabel,
    button,
    column,
    described,
    menu_button,
    menu_text,
    rich,
    row,
)
from core.reports.chapter import Numbered, numbered
from core.saving.report_outline import Place

_MOST_LETTERS = 200
_MOST_PARTS_IN_SIGHT = 8
_LINES = 3  # of a comment that is in use


def _give_lines(box: QWidget, lines: int) -> None:
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 12)


class ReportForm(QWidget):
    looked_at = Signal(int)  # an exhibit's place in the report, or −1 for its start

    def __init__(self, session: ReportSession, add_saved: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._keys: list[Hashable] = []
        self.comments: dict[str, QPlainTextEdit] = {}  # by label, such as "Figure 1"
        self.buttons: dict[str, list[QToolButton]] = {}  # likewise
        self.title = self._line("title", "Title", "The report's title")
        self.author = self._line("author", "Name", "Your name, for the first page and the footer")
        self.parts = described(QListWidget(), "Contents", "Tick what the report holds, in the order you want")
        self.parts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.parts.itemChanged.connect(self._ticked)
        self.own_data = QCheckBox("Presets use the window's &data")
        described(self.own_data, "Own data", "Run the presets on the data and classes in the main window")
        self.own_data.setChecked(session.outline.own_data)
        self.own_data.toggled.connect(session.use_own_data)
        self.add = button("Add saved…", "Add a saved experiment to this report", add_saved)
        self.curves = curves_button(session)
        self.removed, menu = menu_button("Bring back ▾", "The figures and tables that you have removed")
        menu.aboutToShow.connect(partial(self._list_removed, menu))
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        heading, self.introduction = self._box(
            "Introduction", session.words.introduction, -1, lambda text: session.set_words(introduction=text)
        )
        self._listed, content = column(gap=2), QWidget()
        content.setLayout(column(heading, self.introduction, self._listed, None, gap=2))
        self._scroller.setWidget(content)
        names = QFormLayout()
        names.addRow("&Title", self.title)
        names.addRow("&Name", self.author)
        layout = column(
            self.parts,
            row(self.own_data, None, self.add),
            self._scroller,
            row(self.curves, None, self.removed),
            gap=6,
        )
        layout.insertLayout(0, names)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        session.outline_changed.connect(self._list_parts)
        session.chapters_changed.connect(self._list_comments)
        self._list_parts()
        self._list_comments()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QWidget):
            _give_lines(watched, _LINES)
            self._scroller.ensureWidgetVisible(watched)
            self.looked_at.emit(watched.property("exhibit"))
        return False

    def _line(self, field: str, name: str, tip: str) -> QLineEdit:
        line = described(QLineEdit(getattr(self._session.words, field)), name, tip)
        line.setMaxLength(max(_MOST_LETTERS, len(line.text())))
        line.textChanged.connect(lambda text: self._session.set_words(**{field: text}))
        return line

    def _list_parts(self) -> None:
        outline = self._session.outline
        parts = outline.parts
        self.title.setPlaceholderText(self._session.usual_title)
        if list(parts) == self._keys:
            return
        self._keys = list(parts)
        with QSignalBlocker(self.parts):
            self.parts.clear()
            for key, part in parts.items():
                item = QListWidgetItem(part.label, self.parts)
                item.setToolTip(rich(part.about))
                item.setCheckState(
                    Qt.CheckState.Checked if key in outline.chosen else Qt.CheckState.Unchecked
                )
        rows = min(len(parts), _MOST_PARTS_IN_SIGHT)
        self.parts.setFixedHeight(rows * self.parts.sizeHintForRow(0) + 2 * self.parts.frameWidth() + 2)

    def _ticked(self, item: QListWidgetItem) -> None:
        self._session.tick(self._keys[self.parts.row(item)], item.checkState() == Qt.CheckState.Checked)

    def _list_comments(self) -> None:
        session, places = self._session, self._session.outline.places()
        while self._listed.count():
            old = self._listed.takeAt(0).widget()  # type: ignore[union-attr]
            assert old
            old.hide()
            old.deleteLater()
        self.comments = {}
        self.buttons = {}
        for index, each in enumerate(numbered(session.chapters)):
            place = places[each.section]
            text = session.outline.comments.get(place, {}).get(each.name, "")
            changed = partial(session.set_comment, place, each.name)
            heading, box = self._box(f"{each.label}: {each.exhibit.title}", text, index, changed)
            self.buttons[each.label] = self._buttons(each, place)
            entry = QWidget()
            entry.setLayout(column(row(heading, *self.buttons[each.label], gap=0), box, gap=2))
            self._listed.addWidget(entry)
            self.comments[each.label] = box
        self.removed.setEnabled(any(session.outline.arrangement(place).removed for place in places))
        chain = [each for label, box in self.comments.items() for each in (*self.buttons[label], box)]
        for earlier, later in pairwise([self.introduction, *chain]):
            self.setTabOrder(earlier, later)

    def _buttons(self, item: Numbered, place: Place) -> list[QToolButton]:
        """Up, down and remove."""
        session = self._session
        names = list(session.chapters[item.section].exhibits)
        passes = any(each.key == item.name for each in session.outline.arrangement(place).views)
        buttons = [
            button("↑", f"Move {item.label} up", partial(self._move, item, -1)),
            button("↓", f"Move {item.label} down", partial(self._move, item, 1)),
            button("×", f"Remove {item.label}", partial(session.set_removed, place, item.name, True)),
        ]
        buttons[0].setEnabled(item.name != names[0] or (passes and item.section > 0))
        buttons[1].setEnabled(item.name != names[-1] or (passes and item.section + 1 < len(session.chapters)))
        for each, verb in zip(buttons, ("Move up", "Move down", "Remove"), strict=True):
            each.setAccessibleName(f"{verb}: {item.label}")
        return buttons

    def _move(self, item: Numbered, by: int) -> None:
        """The focus goes with it, so that it can be moved on."""
        before = [each.label for each in numbered(self._session.chapters)].index(item.label)
        self._session.move(item, by)
        for each in list(numbered(self._session.chapters))[before + by : before + by + 1]:
            if each.name == item.name:
                self.buttons[each.label][by > 0].setFocus()
                QTimer.singleShot(
                    0,
                    self.comments[each.label],
                    partial(self._scroller.ensureWidgetVisible, self.comments[each.label]),
                )

    def _list_removed(self, menu: QMenu) -> None:
        menu.clear()
        session = self._session
        for place, section in zip(session.outline.places(), session.outline.sections(), strict=True):
            for name in session.outline.arrangement(place).removed:
                title = menu_text(session.parts.title(section, name))
                menu.addAction(title, partial(session.set_removed, place, name, False))

    def _box(
        self, title: str, text: str, exhibit: int, changed: Callable[[str], None]
    ) -> tuple[ElidedLabel, QPlainTextEdit]:
        heading, box = ElidedLabel(), described(QPlainTextEdit(text), title, f"Your own words. {title}")
        heading.setText(title)
        heading.setMinimumHeight(heading.fontMetrics().height() + 6)
        heading.setAlignment(Qt.AlignmentFlag.AlignBottom)
        box.setPlaceholderText("Your comment, if any. Formulas go in $…$ or $$…$$.")
        box.setTabChangesFocus(True)
        _give_lines(box, _LINES if text else 1)
        box.setProperty("exhibit", exhibit)
        box.installEventFilter(self)
        box.textChanged.connect(lambda: changed(box.toPlainText()))
        return heading, box
