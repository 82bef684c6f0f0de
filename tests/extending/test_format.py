"""A file format is a file and a line. These two are of kinds that the product otherwise turns away."""

import json
import sqlite3
from contextlib import closing

import pytest

from boostgui.actions.saving import saver_of
from boostgui.dialogs.importing import ImportDialog
from core.data import formats
from core.data.formats import FORMATS, Format
from core.data.table import Table, column_of

NAMES = ("größe", "sky", "class")
ROWS = [(row + 0.5, "uv"[row % 2], "yes" if row > 3 else "no") for row in range(10)]


def table_of(content, format, names, rows):
    return Table(content.name, format, tuple(map(column_of, names, zip(*rows, strict=True))))


def read_json_lines(content, layout):
    records = [json.loads(line) for line in content.data.splitlines()]
    return table_of(content, "JSON lines", records[0], [each.values() for each in records])


def write_json_lines(path):
    path.write_text("\n".join(json.dumps(dict(zip(NAMES, row, strict=True))) for row in ROWS))


def read_sqlite(content, layout):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(content.data)
        rows = database.execute("select * from examples")
        return table_of(content, "SQLite", [each[0] for each in rows.description], rows)


def write_sqlite(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"create table examples ({', '.join(NAMES)})")
        database.executemany("insert into examples values (?, ?, ?)", ROWS)


JSON_LINES = Format(lambda content: content.data.startswith(b"{"), read_json_lines)
SQLITE = Format(lambda content: content.data.startswith(b"SQLite format 3"), read_sqlite, binary=True)


@pytest.mark.parametrize(
    ("format", "write", "name"), [(JSON_LINES, write_json_lines, "t.json"), (SQLITE, write_sqlite, "t.db")]
)
def test_a_foreign_reader(format, write, name, gui, cli, run_json, tmp_path, monkeypatch):
    write(path := tmp_path / name)
    assert cli("run", path)[0] == 2
    monkeypatch.setattr(formats, "FORMATS", [*FORMATS, format])

    found = run_json(path, "--rounds", 1)
    assert found["data"]["features"] == ["größe", "sky = u", "sky = v"]
    assert (found["rounds"][0]["threshold"], found["rounds"][0]["epsilon"]) == (4, 0)

    gui.window.open_path(path)
    gui.settle()
    dialog = gui.window.findChild(ImportDialog)
    assert dialog.preview.table.cells.title(2) == "class\n(label)"
    dialog.session.set_role([1], "ignore")
    gui.settle()
    gui.click(dialog.open_button)

    saver_of(gui.window).write(tmp_path / "saved.json")
    gui.open("four-points")
    gui.window.open_path(tmp_path / "saved.json")
    gui.settle()
    assert (gui.workspace.dataset.name, gui.workspace.dataset.features) == (name, ("größe",))
    assert gui.workspace.result.summary("train").mean[-1] == 0
