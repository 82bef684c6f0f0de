"""A check's findings, laid out for reading."""

import html
from collections.abc import Iterable

from PySide6.QtGui import QFontDatabase, QFontMetrics

from boostgui.theme import Theme
from core.base.table import ValueTable, readable
from core.check.findings import MARKS, Finding, Kind

_PLAIN = "panel"
_BACKGROUNDS: dict[Kind, str] = {"note": "warning", "failed": "error", "unchecked": "warning"}


def findings_html(findings: Iterable[Finding], theme: Theme) -> str:
    width = 16 + max(map(QFontMetrics(theme.font(bold=True)).horizontalAdvance, MARKS.values()))
    rows = (
        f'<tr><td bgcolor="{theme.colour(_BACKGROUNDS.get(each.kind, _PLAIN)).name()}" align="center" '
        f'width="{width}">'
        f"<b>{MARKS[each.kind]}</b></td><td>{_body(each, theme)}</td></tr>"
        for each in findings
    )
    return f'<table width="100%" cellspacing="3" cellpadding="5">{"".join(rows)}</table>'


def table_html(table: ValueTable) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        first, *others = map(html.escape, cells)
        numbers = "".join(f'<{tag} align="right">{each}</{tag}>' for each in others)
        return f'<tr><{tag} align="left">{first}</{tag}>{numbers}</tr>'

    rows = "".join(line("td", map(readable, row)) for row in table.rows)
    return f'<table cellspacing="0" cellpadding="4">{line("th", table.columns)}{rows}</table>'


def paragraph(text: str, lead: str = "") -> str:
    return f'<p style="margin: 6px 0 0 0"><b>{html.escape(lead)}</b> {html.escape(text)}</p>'


def _body(finding: Finding, theme: Theme) -> str:
    family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()

    def fixed(text: str, colour: str) -> str:
        style = f"margin: 8px 0 0 0; white-space: pre-wrap; font-family: '{family}'; color: {colour}"
        return f'<p style="{style}">{html.escape(text)}</p>'

    parts = [f"<b>{html.escape(finding.part)}:</b> {html.escape(finding.title)}"]
    parts += [
        paragraph(value, f"{name if finding.kind == 'found' else name.capitalize()}:")
        for name, value in finding.values
    ]
    if finding.cause:
        parts.append(paragraph(finding.cause, "Likely cause:"))
    if finding.case:
        parts.append(fixed(finding.case, theme.colour("ink").name()))
    if finding.script:
        parts.append(fixed(f"# To try it yourself\n{finding.script}", theme.colour("faint").name()))
    return "".join(parts)
