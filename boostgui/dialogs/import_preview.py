"""The import dialog's table, with each column's role."""

import math
from functools import partial

from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTableView, QWidget

from boostgui.dialogs.import_session import OUTCOMES, ImportSession
from boostgui.theme import Theme
from boostgui.widgets.controls import Choice, column, described, label, row
from boostgui.widgets.table import Cells, TableView
from core.base import wording
from core.data.cells import number_text, to_number
from core.data.inspection import Inspection
from core.data.kinds import is_numeric
from core.data.label_guess import is_quantity
from core.data.table import Role, Table

_ROLES: tuple[Role, ...] = ("number", "category", "label", "target", "ignore")
_MOST_LISTED = 500  # in the list of labels; any other column takes the role in the table
_MOST_FITTED = 300
_MOST_ROWS = 1000


class ImportPreview(QWidget):
    def __init__(self, session: ImportSession, theme: Theme) -> None:
        super().__init__()
        self._session, self._theme = session, theme
        self._shown: Table | None = None
        self.label = Choice(self._choose_outcome, 16)
        self.kind = Choice(lambda role: session.set_role(self._outcome(), role))
        self.kind.offer([("label", "classes"), ("target", "a number")])
        self.label.setPlaceholderText("choose the label")
        self.cut = QLineEdit(placeholderText="no cut")
        self.cut.setFixedWidth(5 * self.fontMetrics().height())
        self.cut.editingFinished.connect(self._set_cut)
        self.role = Choice(self._set_role)
        self.role.offer((role, role) for role in _ROLES)
        self.which = Choice(session.show_test, 12)
        self.which.offer([(False, "training set"), (True, "test set")])
        self.which.hide()
        self.table = TableView(
            theme, "Preview", f"Up to {_MOST_ROWS:,} rows. Select columns to change their role."
        )
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectColumns)
        self.table.setFrameShape(QTableView.Shape.StyledPanel)
        self.table.selectionModel().selectionChanged.connect(self._show_role)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setFixedHeight(2 * self.fontMetrics().height() + theme.px(10))
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_menu)
        controls = row(
            label("Predict"),
            described(self.label, "Label", "The column to predict"),
            label("as"),
            described(self.kind, "Kind of label", "Predict its values as classes, or as a number"),
            label("Cut at"),
            described(
                self.cut, "Cut", "Make two classes of a numeric label: up to this is −1, above it is +1"
            ),
            label("   Selected"),
            described(self.role, "Role", "The role of the columns that are selected in the table"),
            None,
            described(self.which, "Table shown", "Show the training set or the test set, and its layout"),
        )
        self.setLayout(column(controls, self.table, gap=6))

    def refresh(self) -> None:
        session = self._session
        table, found = session.table, session.found
        self.which.setVisible(bool(session.source.test_file or (found and found.test)))
        self.which.display(session.shows_test)
        self.table.show_cells(self._cells(table) if table else Cells())
        if table is not self._shown:
            self._shown = table
            self._fit_columns()
        self._show_labels(found)
        self._show_cut()
        self._show_role()

    def _roles(self) -> tuple[Role, ...]:
        found = self._session.found
        return found.roles.roles if found and found.roles and not self._session.shows_test else ()

    def _cells(self, table: Table) -> Cells:
        roles, found = self._roles(), self._session.found
        reasons = found.roles.reasons if found and found.roles and roles else {}
        tints: dict[Role, QColor] = {
            **dict.fromkeys(OUTCOMES, self._theme.colour("accent", 0.16)),
            "ignore": self._theme.colour("faint", 0.22),
        }

        def tip(index: int) -> str:
            why = f"\n{roles[index].capitalize()}, because {reasons[index]}." if index in reasons else ""
            return f"Column {index + 1}: {table.columns[index].name}{why}"

        return Cells(
            min(table.rows, _MOST_ROWS),
            len(table.columns),
            lambda line, index: wording.shorten(table.columns[index].written(line), 60),
            lambda index: (
                wording.shorten(table.columns[index].name, 24) + (f"\n({roles[index]})" if roles else "")
            ),
            tip,
            lambda _, index: tints.get(roles[index]) if roles else None,
            lambda line: str(line + 1 if table.lines is None else table.lines[line]),
        )

    def _fit_columns(self) -> None:
        cells, advance = self.table.cells, self.fontMetrics().horizontalAdvance
        for index in range(min(cells.columns, _MOST_FITTED)):
            texts = [
                *cells.title(index).split("\n"),
                "(category)",
                *(cells.text(line, index)[:24] for line in range(min(cells.rows, 20))),
            ]
            self.table.setColumnWidth(index, max(map(advance, texts)) + self._theme.px(16))

    def _show_labels(self, found: Inspection | None) -> None:
        columns = found.table.columns if found else ()
        chosen = self._outcome()
        likely = found.roles.candidates[:_MOST_LISTED] if found and found.roles else ()
        listed = dict.fromkeys([*likely, *range(min(len(columns), _MOST_LISTED)), *chosen])
        self.label.offer(
            (
                index,
                wording.shorten(columns[index].name, 30)
                + (f"  ({columns[index].distinct:,} values)" if index in likely else ""),
            )
            for index in listed
        )
        self.label.display(chosen[0] if chosen else None)
        self.label.setEnabled(bool(columns))
        self.kind.display("target" if self._session.source.read.target else "label")
        self.kind.setEnabled(bool(chosen) and is_numeric(columns[chosen[0]]))

    def _outcome(self) -> list[int]:
        found = self._session.found
        return found.roles.having(*OUTCOMES) if found and found.roles else []

    def _choose_outcome(self, index: int) -> None:
        """A measured quantity is a number to predict, until the user says otherwise."""
        found = self._session.found
        self._session.set_role(
            [index], "target" if found and is_quantity(found.table.columns[index]) else "label"
        )

    def _show_cut(self) -> None:
        cut = self._session.source.read.cut
        self.cut.setText("" if cut is None else number_text(cut))
        roles = self._session.found.roles if self._session.found else None
        self.cut.setEnabled(bool(roles and roles.having(*OUTCOMES)))

    def _set_cut(self) -> None:
        text = self.cut.text().strip()
        cut = to_number(text.replace(QLocale().decimalPoint(), ".")) if text else None
        if not text or (cut is not None and math.isfinite(cut)):
            self._session.set_cut(cut)
        self._show_cut()

    def _selected(self) -> list[int]:
        selection = self.table.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        return sorted({index for part in parts for index in range(part.left(), part.right() + 1)})

    def _show_role(self) -> None:
        roles = self._roles()
        present = {roles[index] for index in self._selected() if index < len(roles)}
        self.role.setEnabled(bool(present))
        self.role.display(next(iter(present)) if len(present) == 1 else None)

    def _set_role(self, role: Role) -> None:
        self._session.set_role(self._selected(), role)

    def _show_menu(self, place: QPoint) -> None:
        header = self.table.horizontalHeader()
        index = header.logicalIndexAt(place)
        if index < 0 or not self._roles():
            return
        if index not in self._selected():
            self.table.selectColumn(index)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for role in _ROLES:
            menu.addAction(role, partial(self._set_role, role))
        menu.popup(header.mapToGlobal(place))
