"""A lecture, or the rounds of a run, as a PDF with a page for each screen."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from boostgui.views import check_names, on_stage
from core.analysis.moment import Moment
from core.analysis.words.narration import explanation, headline
from core.base.errors import InputError
from core.base.files import refuse_unwritable, write_bytes
from core.experiment.result import Result
from core.lessons.lesson import Lesson, Step
from core.lessons.reading import FilledStep, step_reader
from core.process.child import call_in_child
from core.process.progress import report
from core.reports.chapter import ResultCache
from core.reports.facts import heading
from core.reports.slides import Room, SlidePage, slides_pdf
from core.rules.parts import VOTE

_TYPE_SIZE = 10


def write_slides(path: Path, lesson: Lesson, notes: bool) -> list[str]:
    """Returns what the lecturer should know of the pages."""
    refuse_unwritable(path)
    pdf, remarks = call_in_child(_slides, lesson, notes)
    write_bytes(path, pdf)
    return remarks


def write_rounds(
    path: Path, moment: Moment, pinned: tuple[Result, ...], names: tuple[str, ...], rounds: Sequence[int]
) -> None:
    refuse_unwritable(path)
    write_bytes(path, call_in_child(_rounds, moment, pinned, names, rounds))


def at_round(moment: Moment, round: int) -> Moment:
    return Moment(moment.result, moment.fit, replace(moment.view, round=round, step=VOTE, hide_future=True))


def _slides(lesson: Lesson, notes: bool) -> tuple[bytes, list[str]]:
    from boostgui.printing.press import Shot, printed

    cache, pages, shown, remarks = ResultCache(), [], [], []
    for number, step in enumerate(lesson.steps, 1):
        report(f"Computing screen {number} of {len(lesson.steps)}", (number - 1) / len(lesson.steps))
        try:
            reading, names = _read(step, cache)
        except InputError as error:
            raise InputError(f"Step {number}: {error}") from None
        if reading.absent:
            remarks.append(f"Step {number}: The run has no value for {', '.join(map(str, reading.absent))}.")
        paired = bool(names and step.view.side_by_side and step.pinned)
        pages.append(_page(reading, lesson.title, len(names) + paired, notes))
        if names:
            shown.append((reading, names))

    def scenes(rooms: list[Room]) -> Iterator[Shot]:
        for (reading, names), room in zip(shown, _counted(rooms), strict=True):
            yield Shot(reading.moments, names, room, _TYPE_SIZE)

    return slides_pdf(lesson.title, pages, lambda rooms: printed(scenes(rooms))), remarks


def _read(step: Step, cache: ResultCache) -> tuple[FilledStep, tuple[str, ...]]:
    if not (step.views or step.placeholders):
        return FilledStep(step), ()
    check_names((*step.view.panes, step.view.enlarged or step.view.tab))
    result, *pinned = map(cache.result, (step.experiment, *step.pinned))
    return step_reader(step, result, pinned)(), on_stage(step.view, result) if step.views else ()


def _page(reading: FilledStep, title: str, panes: int, notes: bool) -> SlidePage:
    step = reading.step
    return SlidePage(
        step.title or title,
        reading.line(step.text),
        tuple(map(reading.line, step.points)),
        reading.line(step.question),
        reading.line(step.answer),
        reading.line(step.notes) if notes else (),
        base64.b64decode(step.picture),
        panes,
    )


def _rounds(
    moment: Moment, pinned: tuple[Result, ...], names: tuple[str, ...], rounds: Sequence[int]
) -> bytes:
    from boostgui.printing.press import Shot, printed

    moments = [at_round(moment, each) for each in rounds]
    others = [Moment.of(each, moment.view) for each in pinned]
    pages = [SlidePage(headline(each), explanation(each), panes=len(names)) for each in moments]

    def draw(rooms: list[Room]) -> bytes:
        least = min(rooms, key=lambda room: room[1])  # so that the plots stay in place from page to page
        rooms = [least] * len(rooms)
        return printed(
            Shot((each, *(at_round(other, each.cursor) for other in others)), names, room, _TYPE_SIZE)
            for each, room in zip(moments, _counted(rooms), strict=True)
        )

    return slides_pdf(heading(moment.result), pages, draw)


def _counted(rooms: list[Room]) -> Iterator[Room]:
    for done, room in enumerate(rooms):
        report(f"Drawing figure {done + 1} of {len(rooms)}", done / len(rooms))
        yield room
