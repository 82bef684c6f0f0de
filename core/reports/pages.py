"""A report's pages, laid out by Typst from layout.typ: as a PDF, and as pictures for the preview."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from core.base import wording
from core.reports.chapter import Chapter, Numbered, drawn_together, headings, numbered
from core.reports.exhibit import Printed, printable
from core.reports.prose import compiler_of, line_of, pieces_of
from core.reports.settings import Report

USUAL_TITLE = "Boosting report"
EXPERIMENT_NAME = "experiment.json"

# From the little LaTeX of core.rules.exact to Typst's formulas, innermost first.
_FORMULAS = (
    (r"\\sqrt\{([^{}]*)\}", r" sqrt(\1)"),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r" frac(\1, \2)"),
    (r"\\infty", " oo"),
    (r"\\", " "),
)


@dataclass(frozen=True, eq=False)
class Pages:
    chapters: Sequence[Chapter]  # with their figures drawn
    pdf: bytes
    pictures: Sequence[bytes] = ()  # PNG
    places: Sequence[tuple[int, float]] = ()  # each exhibit's page, from 1, and how far down it is


def typeset(report: Report, chapters: Sequence[Chapter], preview_ppi: float = 0, footer: str = "") -> Pages:
    chapters = drawn_together(chapters)
    figures = {
        f"{each.stem}.pdf": each.exhibit.images["pdf"] for each in numbered(chapters) if each.exhibit.images
    }
    content = _content(report, chapters) | ({"footer": footer} if footer else {})
    with compiler_of("layout.typ", content, figures) as compiler:
        pdf = compiler.compile(format="pdf")
        if not preview_ppi:
            return Pages(chapters, pdf)
        pictures = compiler.compile(format="png", ppi=preview_ppi)
        places = json.loads(compiler.query("<exhibit>", field="value"))
    return Pages(chapters, pdf, [pictures] if isinstance(pictures, bytes) else pictures, places)


def _content(report: Report, chapters: Sequence[Chapter]) -> dict[str, Any]:
    sections: list[dict[str, Any]] = [
        {
            "heading": printable(heading),
            "set_up": {
                name: pieces_of((text,) if isinstance(text, str) else text)
                for name, text in chapter.set_up.items()
            },
            "measured": chapter.measured,
            "rows": [],
        }
        for chapter, heading in zip(chapters, headings(chapters), strict=True)
    ]
    for place, section in enumerate(sections):
        if (first := [each.data for each in chapters].index(chapters[place].data)) < place:
            section["set_up"]["Data"] = [f"As in section {first + 1}."]
            for name in ("Source", "Notes"):
                if chapters[place].set_up.get(name) == chapters[first].set_up.get(name):
                    section["set_up"].pop(name, None)
    has_room = False
    for each in numbered(chapters):
        rows = sections[each.section]["rows"]
        beside = has_room and each.exhibit.half_width and bool(rows)
        if not beside:
            rows.append([])
        rows[-1].append(_exhibit(each, report.sections[each.section].comments.get(each.name, "")))
        has_room = each.exhibit.half_width and not beside
    author = printable(report.author).strip()
    made = f"Made with boostgui {version('boostgui')}; {EXPERIMENT_NAME} reproduces it."
    return {
        "title": printable(report.title).strip() or USUAL_TITLE,
        "author": author,
        "introduction": pieces_of(line_of(report.introduction)),
        "footer": f"{wording.shorten(author, 40)}  ·  {made}" if author else made,
        "sections": sections,
    }


def _exhibit(each: Numbered, comment: str) -> dict[str, Any]:
    sheet = each.exhibit.sheet
    words = {
        "label": each.label,
        "caption": printable(each.exhibit.caption),
        "comment": pieces_of(line_of(comment)),
    }
    if sheet is None:
        return words | {"image": f"{each.stem}.pdf"}
    return words | {
        "alignment": sheet.alignment,
        "rows": [[_cell(cell) for cell in row] for row in sheet.rows],
    }


def _cell(cell: Printed) -> str | dict[str, str]:
    if isinstance(cell, str):
        return printable(cell)
    if "\\" not in cell.latex:
        return cell.text
    formula = cell.latex
    for pattern, replacement in _FORMULAS:
        formula = re.sub(pattern, replacement, formula)
    return {"math": formula.strip()}
