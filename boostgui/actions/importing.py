"""Every way of bringing a table in. They all lead to the import dialog."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QSettings, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from boostgui.widgets.controls import menu_text, rich
from boostgui.widgets.files import ask_for_file
from boostgui.window import Window
from core.data.load import is_file
from core.data.source import PASTED, DataSource

_MOST_RECENT = 10


def install(window: Window) -> None:
    keys = QKeySequence.StandardKey
    opening = window.action(
        "File", "&Open…", "Open a data file or a saved experiment", partial(_choose, window), keys.Open
    )
    window.data.add_button(opening)
    recent = window.submenu("File", "Open &recent")
    recent.aboutToShow.connect(partial(_fill_recent, window, recent))
    window.action(
        "Data", "Paste a &table", "Use cells copied from a spreadsheet", partial(_paste, window), keys.Paste
    )
    window.action(
        "Data", "&Import settings…", "Change how the open table is read", partial(_revise, window), "Ctrl+I"
    )
    window.openers.append(partial(_open, window))
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(window))


def recent_files() -> list[str]:
    found = QSettings().value("recent", [], list)
    return [each for each in found if isinstance(each, str)] if isinstance(found, list) else []


def last_file() -> str:
    return next(iter(recent_files()), "")


def remember_file(path: str | Path) -> None:
    name = str(Path(path).absolute())
    QSettings().setValue("recent", [name, *(each for each in recent_files() if each != name)][:_MOST_RECENT])


def _show(window: Window, source: DataSource) -> None:
    from boostgui.dialogs.importing import ImportDialog  # not needed for the first picture

    for earlier in window.findChildren(ImportDialog):
        earlier.reject()
    dialog = ImportDialog(window.workspace, source, window)
    if is_file(source.name):
        dialog.accepted.connect(partial(remember_file, source.name))
    dialog.show()


def _open(window: Window, path: Path) -> bool:
    _show(window, DataSource(str(path.absolute())))
    return True


def _choose(window: Window) -> None:
    if name := ask_for_file(window, "Open", beside=last_file()):
        window.open_path(Path(name))


def _fill_recent(window: Window, menu: QMenu) -> None:
    menu.clear()
    for path in map(Path, recent_files()):
        action = menu.addAction(
            menu_text(f"{path.name}  ({path.parent.name})"), partial(window.open_path, path)
        )
        action.setToolTip(rich(str(path)))
    if menu.isEmpty():
        menu.addAction("No files yet").setEnabled(False)
    else:
        menu.addSeparator()
        menu.addAction("Clear this list", lambda: QSettings().remove("recent"))


def _revise(window: Window) -> None:
    source = window.workspace.experiment.data
    if is_file(source.name) or source.name == PASTED:
        _show(window, source)
    else:
        window.workspace.told.emit("Open or paste a table first: this data is not read from one.")


def _paste(window: Window) -> None:
    _take(window, *_offered(QGuiApplication.clipboard().mimeData()))


def _offered(data: QMimeData | None) -> tuple[list[Path], str]:
    """The files, and the text. A link to the web is neither."""
    if data is None:
        return [], ""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths, "" if data.hasUrls() else data.text()


def _take(window: Window, paths: list[Path], text: str) -> None:
    if paths:
        window.open_path(paths[0])
        if len(paths) > 1:
            window.workspace.told.emit(f"Opened {paths[0].name}. Add labels or a test set in the dialog.")
    elif text.strip():
        _show(window, DataSource(PASTED, pasted=text))
    else:
        window.workspace.told.emit("There is no table to paste. Copy some cells first.")


class _Drops(QObject):
    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and isinstance(window, Window)):
            return False
        paths, text = _offered(event.mimeData())
        if paths or "\n" in text.strip():
            # Never a move, after which the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                # Later, since the program that the file came from waits until this returns.
                QTimer.singleShot(0, window, partial(_take, window, paths, text))
        return True
