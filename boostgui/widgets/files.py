"""Asking which file to read, and where a file should go."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from core.base.errors import InputError

SAVED_EXPERIMENTS = "Saved experiments (*.json)"
LECTURE_FILES = "Lectures (*.json)"
PYTHON_FILES = "Python (*.py)"


def documents_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def ask_for_file(parent: QWidget, title: str, *, beside: str | Path | None = None, kinds: str = "") -> str:
    """Empty if the user cancels. Data files take no `kinds`, since they have every extension and none."""
    return QFileDialog.getOpenFileName(parent, title, str(Path(beside).parent) if beside else "", kinds)[0]


def ask_where_to_save(parent: QWidget, name: str) -> Path | None:
    """Starts in the folder used last, and keeps the suffix of the name proposed."""
    settings, suffix = QSettings(), Path(name).suffix
    proposed = Path(str(settings.value("export folder", "") or documents_folder())) / name
    chosen, _ = QFileDialog.getSaveFileName(
        parent, "Save", str(proposed), f"{suffix[1:].upper()} (*{suffix})"
    )
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != suffix:
        path = path.with_name(path.name + suffix)
        # The dialog has asked only about the name as it was typed.
        if path.exists():
            raise InputError(f"{path.name} exists already. To replace it, choose it by its full name.")
    settings.setValue("export folder", str(path.parent))
    return path
