"""The table of a class's grades, and a page of feedback for each. All that a student wrote stays text."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from core.base import wording
from core.base.palette import INKS
from core.base.table import ValueTable
from core.check.findings import MARKS, Finding, Verdict
from core.grading.copying import portable_name
from core.grading.download import TABLE
from core.grading.grades import Grade
from core.reports.exchange import write_together

INDEX = "index.html"
MEANINGS: dict[Verdict, str] = {
    "right": "The stump and the boosting were both checked, and agree with the reference.",
    "partial": "What was checked agrees with the reference, but not everything could be checked.",
    "wrong": "An answer differs from the reference, or the code failed on a valid case.",
    "unchecked": "The code could not be checked. That does not mean that it is wrong.",
}
_STYLE = f"""
body {{ font: 16px/1.45 system-ui, sans-serif; color: {INKS["ink"]}; background: {INKS["paper"]};
       max-width: 60em; margin: 2em auto; padding: 0 1em }}
h1 {{ font-size: 1.5em; margin-bottom: .3em; overflow-wrap: anywhere }}
p, pre {{ margin: 0 0 .5em }}
pre {{ font-size: .85em; background: #f3f4f6; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere }}
table {{ border-collapse: collapse; width: 100%; margin: 1.2em 0 }}
td, th {{ text-align: left; vertical-align: top; padding: .5em .8em .3em 0; border-top: 1px solid #d9dce1 }}
a {{ color: {INKS["accent"]} }}
.mark {{ display: inline-block; min-width: 4.5em; padding: 0 .5em; border-radius: 4px; text-align: center;
        font-weight: bold; white-space: nowrap; background: #f3f4f6 }}
.right, .passed {{ background: #d9f2e6 }} .wrong, .failed {{ background: #fde4e4 }}
.partial, .note {{ background: #fff3d6 }}
"""


def tally(grades: Sequence[Grade]) -> str:
    counts = Counter(each.assessment.verdict for each in grades)
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in MEANINGS if counts[verdict])
    return f"{wording.plural(len(grades), 'submission')}: {parts}."


def grades_table(grades: Sequence[Grade]) -> ValueTable:
    return ValueTable.of_columns(
        {
            "name": [_as_text(each.assessment.name) for each in grades],
            "student": [_as_text(each.student) for each in grades],
            "verdict": [each.assessment.verdict for each in grades],
            "problems": [len(each.assessment.of_kind("failed")) for each in grades],
            "reason": [each.reason for each in grades],
            "feedback": _page_names(grades),
        }
    )


def write_feedback(grades: Sequence[Grade], folder: Path) -> str:
    """All files or none. Returns a sentence that says so."""
    names = _page_names(grades)
    pages = {INDEX: _index(grades, names), **dict(zip(names, map(feedback_page, grades), strict=True))}
    files = {name: page.encode(errors="replace") for name, page in pages.items()}
    write_together("the feedback", folder, {TABLE: grades_table(grades).csv(), **files}, ())
    return f"Wrote {TABLE}, {INDEX} and {wording.plural(len(grades), 'page')} of feedback to {folder}."


def feedback_page(grade: Grade) -> str:
    """It stands alone, and tells nothing of the others."""
    found = grade.assessment
    rows = "".join(
        f'<tr><td style="width: 1%">{_mark(each.kind, MARKS[each.kind])}</td><td>{_finding(each)}</td></tr>\n'
        for each in sorted(found.findings, key=lambda each: each.kind != "failed")
    )
    verdict = f"<p>{_mark(found.verdict, found.verdict)} {MEANINGS[found.verdict]}</p>"
    return _page(grade.student or found.name, f"{verdict}\n<table>\n{rows}</table>")


def _finding(finding: Finding) -> str:
    lines = [(finding.part, finding.title), *((name.capitalize(), value) for name, value in finding.values)]
    lines += [("Likely cause", finding.cause)] * bool(finding.cause)
    blocks = filter(None, [finding.case, finding.script and f"# To try it yourself\n{finding.script}"])
    return "".join(
        [
            *(f"<p><b>{escape(lead)}:</b> {escape(text)}</p>" for lead, text in lines),
            *(f"<pre>{escape(block)}</pre>" for block in blocks),
        ]
    )


def _index(grades: Sequence[Grade], names: Sequence[str]) -> str:
    rows = "".join(
        f'<tr><td><a href="{quote(name)}">{escape(each.student or each.assessment.name)}</a></td>'
        f"<td>{_mark(each.assessment.verdict, each.assessment.verdict)}</td>"
        f"<td>{escape(each.reason)}</td></tr>\n"
        for each, name in zip(grades, names, strict=True)
    )
    heading = "<tr><th>Submission</th><th>Verdict</th><th>Reason</th></tr>"
    return _page("Grades", f"<p>{tally(grades)}</p>\n<table>\n{heading}\n{rows}</table>")


def _mark(style: str, text: str) -> str:
    return f'<span class="mark {style}">{text}</span>'


def _page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>\n{body}\n</html>\n"
    )


def _page_names(grades: Sequence[Grade]) -> list[str]:
    """Distinct also where case is ignored, and short enough for any file system."""
    taken, names = {INDEX}, []
    for grade in grades:
        stem = portable_name(grade.assessment.name).lstrip(".=+-@ ").encode()[:160].decode(errors="ignore")
        name, number = f"{stem or 'submission'}.html", 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}.html"
        taken.add(name.casefold())
        names.append(name)
    return names


def _as_text(name: str) -> str:
    """A spreadsheet would make a number or a date of a student's id, such as 00123 or 3-12."""
    return f"'{name}" if re.fullmatch(r"[-+]?\d[\d.,:/ eE+-]*", name) else name
