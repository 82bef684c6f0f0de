"""Slides on paper, a page each, laid out by Typst from slides.typ."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from core.base.palette import INKS
from core.base.typeset import Line
from core.process.progress import report
from core.reports.exhibit import printable
from core.reports.prose import compiler_of, pieces_of

Room = tuple[float, float]  # width and height, in points


@dataclass(frozen=True)
class SlidePage:
    title: str
    text: Line = ()
    points: tuple[Line, ...] = ()
    question: Line = ()
    answer: Line = ()
    notes: Line = ()
    picture: bytes = b""  # a PNG or JPEG file
    panes: int = 0  # how many views stand side by side on it


def slides_pdf(title: str, pages: Sequence[SlidePage], draw: Callable[[list[Room]], bytes]) -> bytes:
    """`draw` is given the room on each page that has views, and returns a PDF with a page for each."""
    files = {f"picture-{index}": page.picture for index, page in enumerate(pages) if page.picture}
    numbers, slides = count(1), []
    for index, page in enumerate(pages):
        report("Setting the text", index / len(pages))
        places = {
            "picture": f"picture-{index}" if page.picture else None,
            "views": next(numbers) if page.panes else None,
        }
        slides.append(_words(page) | places)
    deck = {"title": printable(title), "footer": printable(title), "accent": INKS["accent"], "slides": slides}
    with compiler_of("slides.typ", deck | {"drawn": False}, files) as compiler:
        rooms = json.loads(compiler.query("<room>", field="value"))
    files["views.pdf"] = draw([(width, height) for width, height in rooms])
    report("Making the pages")
    with compiler_of("slides.typ", deck | {"drawn": True}, files) as compiler:
        pdf: bytes = compiler.compile(format="pdf")
    return pdf


def _words(page: SlidePage) -> dict[str, Any]:
    lines = {name: pieces_of(getattr(page, name)) for name in ("text", "question", "answer", "notes")}
    points = [pieces_of(each) for each in page.points]
    return lines | {"title": printable(page.title), "points": points, "panes": page.panes}
