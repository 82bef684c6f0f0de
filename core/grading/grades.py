"""Check many submissions side by side, so that whatever one does costs only its own row."""

import os
import tempfile
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from core.base.errors import InputError
from core.base.remedies import without_remedies
from core.check.code import CASE_SECONDS, time_limit
from core.check.findings import Assessment, Finding
from core.check.submission import check_submission
from core.grading.copying import Refused, ScratchCopy
from core.grading.download import HandedIn
from core.process import progress
from core.process.threads import on_threads

NO_SANDBOX = "This is no sandbox: the students' code runs with your own rights, and can reach your files."
_MOST_AT_ONCE = 4  # since each may take its limit of memory
_CALLS_IN_ALL = 18  # a submission's time, in time limits of one call
_PART = "submission"


@dataclass(frozen=True)
class Grade:
    student: str
    assessment: Assessment

    @classmethod
    def of(cls, handed_in: HandedIn, *findings: Finding) -> "Grade":
        return cls(handed_in.student, Assessment(handed_in.name, findings))

    @classmethod
    def unchecked(cls, handed_in: HandedIn, why: str) -> "Grade":
        return cls.of(handed_in, _unchecked(why))

    @property
    def reason(self) -> str:
        """The first thing that kept it from being right."""
        found = self.assessment
        lacking = [each for each in found.of_kind("skipped") if not each.optional]
        for each in (*found.of_kind("failed"), *found.of_kind("unchecked"), *lacking):
            words = each.cause if each.cause and each.kind == "failed" else each.title
            return " ".join((words if each.part in (_PART, "file") else f"{each.part}: {words}").split())
        return ""


def grade_all(
    submissions: Sequence[HandedIn], seconds: float = CASE_SECONDS
) -> Generator[tuple[int, Grade], None, None]:
    """Yield each with its index, as it is done. `seconds` limits each call of the code."""
    time_limit(seconds)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    total = len(submissions)
    grades = on_threads(
        lambda job, _: [(job[0], _grade(job[1], seconds))], enumerate(submissions), min(cores, _MOST_AT_ONCE)
    )
    progress.report(f"Graded 0 of {total}", 0)
    with closing(grades):
        for done, graded in enumerate(grades, 1):
            yield graded
            progress.report(f"Graded {done} of {total}", done / total)


def _grade(handed_in: HandedIn, seconds: float) -> Grade:
    copy, allowed = ScratchCopy(), _CALLS_IN_ALL * seconds
    due = time.monotonic() + allowed

    def watch_clock(*_: object) -> None:
        if time.monotonic() > due:
            raise _OutOfTime

    try:
        with tempfile.TemporaryDirectory(prefix="boostgui-", ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch, "submission")
            folder.mkdir()
            for name, source in handed_in.parts.items():
                copy.add(source, folder / name)
            with progress.also_watched_by(watch_clock):
                findings = _findings(_innermost(folder), seconds)
    except _OutOfTime:
        findings = (_unchecked(f"It was stopped after {allowed:g} s in all. Check it by itself."),)
    except Refused as error:
        findings = (_unchecked(f"Refused. {error}"),)
    except Exception as error:
        findings = (_unchecked(f"boostgui could not check it ({type(error).__name__}: {error!s:.200})."),)
    notes = [Finding("note", _PART, each) for each in copy.left_out]
    return Grade.of(handed_in, *findings, *notes)


def _findings(path: Path, seconds: float) -> tuple[Finding, ...]:
    try:
        return check_submission(path, seconds).findings
    except InputError as error:
        return (_unchecked(without_remedies(str(error)).replace(str(path), "it")),)


class _OutOfTime(BaseException):
    """Not an Exception, so that it is not taken for a fault of the code."""


def _innermost(path: Path) -> Path:
    while path.is_dir() and len(entries := list(path.iterdir())) == 1:
        path = entries[0]
    return path


def _unchecked(why: str) -> Finding:
    return Finding("unchecked", _PART, why)
