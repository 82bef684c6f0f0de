"""The left side of the report dialog: what the report holds, and the user's own words."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from boostgui.dialogs.report_session import ReportSession
from boostgui.widgets.controls import ElidedLabel, button, column, described, rich, row
from core.reports.chapter import numbered

_MOST_LETTERS = 200
_MOST_PARTS_IN_SIGHT = 7


class ReportForm(QWidget):
    looked_at = Signal(int)  # an exhibit's place in the report, or −1 for its start

    def __init__(self, session: ReportSession, add_saved: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._keys: list[Hashable] = []
        self.comments: dict[str, QPlainTextEdit] = {}  # by label, such as "Figure 1"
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
        layout = column(self.parts, row(self.own_data, None, self.add), self._scroller, gap=6)
        layout.insertLayout(0, names)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        session.outline_changed.connect(self._list_parts)
        session.chapters_changed.connect(self._list_comments)
        self._list_parts()
        self._list_comments()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QWidget):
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
        for index, each in enumerate(numbered(session.chapters)):
            place = places[each.section]
            text = session.outline.comments.get(place, {}).get(each.name, "")
            changed = partial(session.set_comment, place, each.name)
            heading, box = self._box(f"{each.label}: {each.exhibit.title}", text, index, changed)
            self._listed.addWidget(heading)
            self._listed.addWidget(box)
            self.comments[each.label] = box
        for earlier, later in pairwise([self.introduction, *self.comments.values()]):
            self.setTabOrder(earlier, later)

    def _box(
        self, title: str, text: str, exhibit: int, changed: Callable[[str], None]
    ) -> tuple[ElidedLabel, QPlainTextEdit]:
        heading, box = ElidedLabel(), described(QPlainTextEdit(text), title, f"Your own words. {title}")
        heading.setText(title)
        heading.setMinimumHeight(heading.fontMetrics().height() + 6)
        heading.setAlignment(Qt.AlignmentFlag.AlignBottom)
        box.setPlaceholderText("Your comment, if any")
        box.setTabChangesFocus(True)
        box.setFixedHeight(3 * box.fontMetrics().lineSpacing() + 12)
        box.setProperty("exhibit", exhibit)
        box.installEventFilter(self)
        box.textChanged.connect(lambda: changed(box.toPlainText()))
        return heading, box
