"""The import dialog's side panel: how the file is laid out, further files, and images."""

from contextlib import suppress
from functools import partial
from math import isqrt

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from boostgui.dialogs.import_files import FileChoice
from boostgui.dialogs.import_session import ImportSession
from boostgui.theme import Theme
from boostgui.widgets.controls import Choice, described, label
from core.base.errors import InputError
from core.base.wording import shorten
from core.data.cells import number_text
from core.data.dataset import sort_values
from core.data.load import is_file
from core.data.read_settings import DECIMAL_MARKS, EXAMPLES_IN, SEPARATORS

_ENCODINGS = (
    "utf-8",
    "utf-16",
    "utf-16-le",
    "cp1252",
    "cp1250",
    "cp1251",
    "mac-roman",
    "gb18030",
    "cp932",
    "cp949",
)
_MOST_LINES = 100
_MOST_LISTED = 500
_LAYOUT = {
    "part": ("Sheet or variable", "The sheet or the variable that holds the examples"),
    "encoding": ("Encoding", "Change this if accents or other scripts look wrong"),
    "separator": ("Separator", "What stands between the cells"),
    "decimal": ("Decimal mark", "Whether one and a half is written 1.5 or 1,5"),
    "header": ("Names in line", "The line of the file with the columns' names"),
    "first_row": ("Data from line", "The line of the file with the first example"),
    "examples": ("Examples in", "Whether an example is a row or a column of the file"),
}
_FILES = {
    "labels_file": ("Labels", "A file with one label per example, if they are not in the table"),
    "test_file": ("Test set", "A separate test set with the same columns"),
    "test_labels_file": ("Test labels", "A file with the test set's labels, if they are not in it"),
}


class SettingsPanel(QWidget):
    def __init__(self, session: ImportSession, theme: Theme) -> None:
        super().__init__(accessibleName="How to read the file")
        self._session, self._theme = session, theme
        self._rows = QFormLayout(self, verticalSpacing=5, horizontalSpacing=8)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._heading("Layout")
        self.choices = {field: Choice(partial(session.change_layout, field), 12) for field in _LAYOUT}
        for field, (title, tip) in _LAYOUT.items():
            self._rows.addRow(title, described(self.choices[field], title, tip))
        self._heading("Values")
        tip = "More spellings of a missing value, beside ?, NA, NaN and empty cells"
        self.missing = self._add_spellings("missing", "Also missing", tip, "none, -999")
        tip = "Spellings that are values after all, such as NA for North America"
        self.not_missing = self._add_spellings("not_missing", "Not missing", tip, "NA, ?")
        self.spelling = QCheckBox("Tell Yes from yes")
        self.spelling.setChecked(session.source.read.keep_spelling)
        self.spelling.toggled.connect(lambda keep: session.change_read(keep_spelling=keep))
        tip = "Keep values apart that differ only in case, spaces or a final full stop"
        self._rows.addRow("Spelling", described(self.spelling, "Keep spellings apart", tip))
        self.image = Choice(lambda shape: session.change(image_shape=shape))
        self._rows.addRow(
            "Images", described(self.image, "Images", "Height × width, if each example is a picture")
        )
        self.pixels = Choice(lambda by_column: session.change(pixels_by_column=by_column))
        self.pixels.offer([(False, "row by row"), (True, "column by column")])
        self._rows.addRow(
            "Pixels", described(self.pixels, "Pixel order", "Change this if the images lie on their side")
        )
        self._heading("Test rows")
        self.test_column = Choice(session.set_test_rows)
        tip = "A column that says which rows are the test set"
        self._rows.addRow("Marked in", described(self.test_column, "Column that marks test rows", tip))
        self.test_value = Choice(lambda value: session.set_test_rows(self._split_column(), value))
        self._rows.addRow("By the value", described(self.test_value, "Value in the test rows"))
        self._heading("More files")
        beside = session.source.name if is_file(session.source.name) else ""
        self.files = {
            field: FileChoice(*_FILES[field], beside, partial(session.change_file, field)) for field in _FILES
        }
        for field, (title, _) in _FILES.items():
            self._rows.addRow(title, self.files[field])

    def _heading(self, text: str) -> None:
        heading = label(text)
        heading.setFont(self._theme.font(bold=True))
        heading.setContentsMargins(0, 8 * bool(self._rows.rowCount()), 0, 0)
        self._rows.addRow(heading)

    def _add_spellings(self, field: str, title: str, tip: str, example: str) -> QLineEdit:
        session = self._session
        edit = QLineEdit(", ".join(getattr(session.source.read, field)), placeholderText=f"such as {example}")
        edit.editingFinished.connect(
            lambda: session.change_read(
                **{field: tuple(filter(None, map(str.strip, edit.text().split(","))))}
            )
        )
        self._rows.addRow(title, described(edit, title, tip))
        return edit

    def refresh(self) -> None:
        source = self._session.source
        for field in self.choices:
            self._show_layout(field)
        for field, control in self.files.items():
            control.display(getattr(source, field))
        self._rows.setRowVisible(self.files["test_labels_file"], source.test_file is not None)
        self._show_images()
        self._show_test_rows()

    def _split_column(self) -> int | None:
        found, where = self._session.found, self._session.source.read.test_where
        with suppress(InputError):
            return found.table.find(where[0]) if found and where else None
        return None

    def _show_test_rows(self) -> None:
        found, where = self._session.found, self._session.source.read.test_where
        columns, chosen = found.table.columns if found else (), self._split_column()
        likely = [
            *(found.roles.splits if found and found.roles else ()),
            *([] if chosen is None else [chosen]),
        ]
        listed = dict.fromkeys([*likely, *range(min(len(columns), _MOST_LISTED))])
        self.test_column.offer([(None, "no column"), *((at, shorten(columns[at].name, 30)) for at in listed)])
        self.test_column.display(chosen)
        self._rows.setRowVisible(self.test_value, chosen is not None)
        if where and chosen is not None:
            numbers = map(number_text, columns[chosen].distinct_numbers[:_MOST_LISTED].tolist())
            values = sort_values([where[1], *columns[chosen].words[:_MOST_LISTED], *numbers])
            self.test_value.offer((value, shorten(value, 30)) for value in values)
            self.test_value.display(where[1])

    def _show_layout(self, field: str) -> None:
        session, control = self._session, self.choices[field]
        table, given = session.table, getattr(session.layout, field)
        used = getattr(table.layout, field) if table else None
        values = self._values(field)
        values += [given] * (given is not None and given not in values)
        guess = "guess" if given is not None or used is None else f"{used or 'none'} (guessed)"
        control.offer([(None, guess), *((value, str(value or "none")) for value in values)])
        control.display(given)
        # Where nothing could be read, any of them may be the cure.
        applies = bool(values) and (table is None or used is not None or given is not None)
        is_own_test = session.shows_test and session.source.test_file is None
        self._rows.setRowVisible(control, applies)
        control.setEnabled(not is_own_test)

    def _values(self, field: str) -> list[object]:
        session = self._session
        parts = (session.table.parts if session.table else ()) if session.shows_test else session.parts
        options = {
            "part": parts,
            "encoding": _ENCODINGS,
            "separator": tuple(SEPARATORS),
            "decimal": tuple(DECIMAL_MARKS),
            "header": range(_MOST_LINES),
            "first_row": range((session.layout.header or 0) + 1, _MOST_LINES + 2),
            "examples": EXAMPLES_IN,
        }
        return list(options[field])

    def _show_images(self) -> None:
        source, found = self._session.source, self._session.found
        count = len(found.roles.having("number")) if found and found.roles else 0
        heights = [height for height in range(isqrt(count), 1, -1) if count % height == 0]
        shapes = [shape for each in heights for shape in ((each, count // each), (count // each, each))]
        shapes += [source.image_shape] if source.image_shape else []
        own = found and found.table.image_shape
        unset = f"{own[0]} × {own[1]} (in the file)" if own else "no"
        self.image.offer(
            [(None, unset), *((shape, f"{shape[0]} × {shape[1]}") for shape in dict.fromkeys(shapes))]
        )
        self.image.display(source.image_shape)
        self.image.setEnabled(bool(shapes))
        self.pixels.display(source.pixels_by_column)
        self._rows.setRowVisible(self.pixels, source.image_shape is not None)
