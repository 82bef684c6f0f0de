"""`boostgui slides`."""

import argparse
from pathlib import Path

from boostgui.cli.console import say
from boostgui.cli.progress import progress_bar
from boostgui.cli.system_libraries import require_qt_libraries
from boostgui.printing.handout import write_slides
from core.base import wording
from core.base.errors import InputError
from core.base.files import refuse_overwriting
from core.lessons.lecture import data_problems, open_lesson
from core.lessons.library import lesson_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lesson", metavar="LESSON", help="a built-in lesson, or a lecture's file")
    add(
        "--out",
        type=Path,
        required=True,
        metavar="FILE.pdf",
        help="the file to write, a page for each screen",
    )
    add("--notes", action="store_true", help="add the presenter's notes to each page")


def execute(options: argparse.Namespace) -> int:
    source, out = lesson_path(options.lesson), options.out
    if out.is_dir() or out.suffix.lower() != ".pdf":
        raise InputError(
            f"--out must name a file that ends in .pdf, not {out}{' (a folder)' * out.is_dir()}."
        )
    opened = open_lesson(source)
    refuse_overwriting(out, source, *opened.checksums)
    problems = data_problems(opened)
    if missing := next((each for each in problems if each.missing_file), None):
        raise InputError(f"{missing} Put it back, or beside the lesson's file.")
    say(map(str, problems))
    require_qt_libraries()
    with progress_bar():
        remarks = write_slides(out, opened.record, options.notes)
    say([*remarks, f"Wrote {out}: {wording.plural(len(opened.record.steps), 'page')}."])
    return 0
