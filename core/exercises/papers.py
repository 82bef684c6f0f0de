"""What the sheets and solutions of both kinds are made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from core.analysis.pictures.marks import Guide, Key, Labels, Marks, Panel, Picture, Scale
from core.base import wording
from core.base.exact import fraction
from core.exercises.working import Rows
from core.reports.chapter import Chapter
from core.reports.exhibit import Exhibit, Printed, PrintedTable
from core.reports.figures import FULL_WIDTH, Plate, images_of
from core.reports.pages import typeset
from core.reports.prose import line_of
from core.reports.settings import Report, Section

ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Passage:
    """Under one heading. Each figure or table comes with the words after it. Words may hold formulas."""

    heading: str
    exhibits: Sequence[tuple[Exhibit, str]] = ()
    statements: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Paper:
    introduction: str
    passages: Sequence[Passage]

    def pdf(self, title: str, footer: str) -> bytes:
        chapters, sections = [], []
        for place, passage in enumerate(self.passages):
            exhibits = {str(at): _drawn(each) for at, (each, _) in enumerate(passage.exhibits)}
            statements = {name: line_of(words) for name, words in passage.statements.items()}
            chapters.append(Chapter((place,), passage.heading, statements, (), exhibits))
            sections.append(
                Section(comments={str(at): each for at, (_, each) in enumerate(passage.exhibits)})
            )
        report = Report(title, introduction=self.introduction, sections=tuple(sections))
        return typeset(report, chapters, footer=footer).pdf


def _drawn(exhibit: Exhibit) -> Exhibit:
    """A report's other formats would take most of the time."""
    if exhibit.drawing is None:
        return exhibit
    return replace(exhibit, images=images_of(exhibit.drawing, ["pdf"]))


def table(
    caption: str, lines: Sequence[Sequence[Printed | Fraction | int]], half_width: bool = False
) -> Exhibit:
    """The first line and the first column name the others."""
    rows = [
        [fraction(Fraction(each)) if isinstance(each, Fraction | int) else each for each in line]
        for line in lines
    ]
    return Exhibit(
        "", caption, sheet=PrintedTable(rows, "l" + "c" * (len(rows[0]) - 1)), half_width=half_width
    )


def figure(caption: str, pictures: Sequence[Picture], height: float) -> Exhibit:
    return Exhibit("", caption, drawing=Plate(pictures, (FULL_WIDTH, height)))


def squared_paper(
    places: Sequence[Sequence[int]],
    dots: Marks,
    keys: Sequence[Key],
    titles: Sequence[str],
    ends: Sequence[int],
) -> Exhibit:
    """The named points on a grid from 0 to `ends`, to draw on."""
    x, y = np.array(places, np.float64).T
    lines: Marks = {
        f"{axis} {at}": Guide(at, "#e3e5e9", 0.8, upright=not axis)
        for axis, end in enumerate(ends)
        for at in range(1, end)
    }
    marks = lines | dots | {"labels": Labels(x, y, np.full(len(x), 18.0), point_names(len(x)))}
    across, up = (Scale(title, (0, end), whole=True) for title, end in zip(titles, ends, strict=True))
    plate = Plate([Picture("", [Panel(across, up, marks, grid=False)], keys)], (FULL_WIDTH / 2 - 0.1, 2.9))
    return Exhibit("", "The points.", drawing=plate, half_width=True)


def data_table(rows: Rows, columns: Sequence[str], last: Iterable[Printed | int]) -> Exhibit:
    lines = [[name, *row[:-1], y] for name, row, y in zip(point_names(len(rows)), rows, last, strict=True)]
    return table("The data.", [["Point", *columns], *lines], half_width=True)


def point_names(count: int) -> list[str]:
    return [f"#{row + 1}" for row in range(count)]


def indexed(symbol: str, t: int) -> str:
    return symbol + wording.subscript(t)


def latex(value: Fraction | int) -> str:
    return fraction(Fraction(value)).latex


def decimals(value: Fraction | None) -> str:
    """A threshold."""
    return wording.threshold(-np.inf if value is None else float(value))
