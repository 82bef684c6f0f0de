"""`boostgui grade`."""

import argparse
import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from boostgui.cli.console import say, show
from boostgui.cli.progress import progress_bar
from core.base import wording
from core.base.errors import InputError
from core.check.code import CASE_SECONDS, time_limit
from core.grading.download import read_download
from core.grading.feedback import tally, write_feedback
from core.grading.grades import NO_SANDBOX, Grade, grade_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="each file, folder or zip archive in it is one submission; they are run, in no sandbox",
    )
    parser.add_argument("--json", action="store_true", help="print all findings as JSON, and no table")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write the table as CSV here, and a page of feedback for each"
    )
    parser.add_argument(
        "--time-limit",
        type=float,
        default=CASE_SECONDS,
        metavar="S",
        help=f"seconds per call of a student's code; default {CASE_SECONDS:g}",
    )


def execute(options: argparse.Namespace) -> int:
    seconds, out = time_limit(options.time_limit), options.out
    if out and any(path.is_file() for path in (out, *out.parents)):
        raise InputError(f"Cannot write the feedback to {out}: a file is in the way.")
    download = read_download(options.folder, out)
    say(filter(None, [NO_SANDBOX, download.note]))
    with progress_bar(), closing(grade_all(download.submissions, seconds)) as graded:
        grades = [grade for _, grade in sorted(graded)]
    if options.json:
        show(json.dumps([each.assessment.as_json() | {"student": each.student} for each in grades], indent=1))
    else:
        show(f"{_table(grades)}\n\n{tally(grades)}")
    if out:
        say([write_feedback(grades, out)])
    return 0


def _table(grades: Sequence[Grade]) -> str:
    width = min(60, max(len(each.assessment.name) for each in grades))
    lines = (
        f"{each.assessment.name:{width}}  {each.assessment.verdict:9}  {wording.shorten(each.reason, 240)}"
        for each in grades
    )
    # A student's escape codes could rewrite the other rows on a terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line).rstrip() for line in lines)
