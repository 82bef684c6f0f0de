"""The list of keys, and who made what."""

import html
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser

from boostgui.widgets.controls import column, described
from boostgui.window import Window
from core.data.builtin import BUILT_IN


def install(window: Window) -> None:
    window.action("Help", "&Keys", "List the keyboard shortcuts", partial(_show_keys, window), "?", "F1")
    about = window.action(
        "Help", "&About and credits", "The version, and the data's creators", partial(_about, window)
    )
    about.setMenuRole(QAction.MenuRole.AboutRole)
    leave = window.action("File", "&Quit", "Close boostgui", window.close, "Ctrl+Q")
    leave.setMenuRole(QAction.MenuRole.QuitRole)


def _show_keys(window: Window) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    cells = [
        f"<td align=right><b>{html.escape(action.shortcut().toString(native))}</b></td>"
        f"<td>{html.escape(action.iconText())}</td>"
        for action in window.actions()
        if action.shortcuts()
    ]
    half = (len(cells) + 1) // 2
    rows = "".join(f"<tr>{''.join(cells[row::half])}</tr>" for row in range(half))
    _show(window, "Keys", f"<table cellspacing=0 cellpadding=2>{rows}</table>")


def _about(window: Window) -> None:
    from importlib.metadata import version

    credits = "".join(
        f"<p><b>{entry.title}.</b> {html.escape(f'{entry.description} {entry.credit}')}</p>"
        for entry in BUILT_IN.values()
    )
    title = f"<h2>boostgui {version('boostgui')}</h2><p>See, teach and study boosting. MIT licence.</p>"
    _show(window, "About boostgui", f"{title}<h3>Data</h3>{credits}")


def _show(window: Window, title: str, text: str) -> None:
    for open_dialog in window.findChildren(QDialog, title):
        open_dialog.close()
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setObjectName(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = described(QTextBrowser(), title)
    page.setFont(window.workspace.theme.font(0.6 if window.workspace.theme.large else 1))
    page.setHtml(text)
    dialog.setLayout(column(page))
    dialog.resize(min(960, window.width() - 40), min(700, window.height() - 60))
    dialog.show()
