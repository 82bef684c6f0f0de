"""Asking where a file should go."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from core.errors import InputError


def ask_where_to_save(parent: QWidget, name: str) -> Path | None:
    """Starts in the folder used last, and keeps the suffix of the name proposed."""
    settings, suffix = QSettings(), Path(name).suffix
    proposed = Path(str(settings.value("export folder", ""))) / name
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
