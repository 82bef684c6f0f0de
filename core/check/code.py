"""Check a file of code on small cases."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from core.base import validate
from core.base.errors import InputError
from core.base.remedies import via
from core.check.findings import Finding
from core.check.judge_boosting import judge_boosting
from core.check.judge_stump import judge_stump
from core.check.judge_vote import judge_vote
from core.check.student import FILE, StudentCode
from core.check.watchdog import DidNotReturn, Send, with_watchdog
from core.process.user_code import UserCodeError, read_source

CASE_SECONDS = 10.0
_ON_LOADING = (
    "code outside the functions, which runs when the file is loaded. "
    'Put your own experiments under if __name__ == "__main__":.'
)
_NOT_UTF8 = (
    "the file is not saved as UTF-8, so Python cannot read it. Save it as UTF-8 in your editor. "
    "(In Windows PowerShell, > writes UTF-16.)"
)
# By words in the message of a file that does not load.
_LOADING_CAUSES = {
    **dict.fromkeys(("SystemExit", "EOFError", "FileNotFoundError"), _ON_LOADING),
    **dict.fromkeys(("null bytes", "(unicode error) 'utf-8'"), _NOT_UTF8),
    "U+00A0": "no-break spaces, from code that was copied off a web page or a slide. Type plain spaces.",
}


@dataclass(frozen=True)
class CodeFile:
    """Read once, so that editing the file during a run cannot mix two versions."""

    path: Path
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "CodeFile":
        if path.suffix.lower() != ".py":
            raise InputError(
                f"{path.name} is not a Python file (.py). Export a notebook as a script; for another "
                f"language, check its table of results instead {via('results')}."
            )
        return cls(path.resolve(), read_source(path))

    @property
    def credit(self) -> str:
        return f"{self.path.name} (SHA-256 {sha256(self.source).hexdigest()[:12]})"


def time_limit(seconds: float) -> float:
    validate.real_number(seconds, "The time limit", 0, 1_000_000, exclude="least")
    return seconds


def check_code(code: CodeFile, seconds: float = CASE_SECONDS) -> Generator[Finding, None, None]:
    """Yield findings as they come. `seconds` limits each call of the code."""
    try:
        yield from with_watchdog(judge_file, code.path, code.source, time_limit(seconds))
    except DidNotReturn as lost:
        cause = _ON_LOADING if lost.call.function == FILE else ""
        yield Finding(
            "failed", lost.call.function, f"It {lost.problem}", cause=cause, script=lost.call.script
        )


def judge_file(send: Send, path: Path, source: bytes, seconds: float) -> None:
    try:
        student = StudentCode(send, path, source, seconds)
        student.require("train", "classify")
        for finding in _findings(student):
            send(finding)
    except UserCodeError as error:
        cause = next((cause for words, cause in _LOADING_CAUSES.items() if words in str(error)), "")
        send(Finding("failed", FILE, str(error), cause=cause))


def _findings(student: StudentCode) -> Iterator[Finding]:
    obstacle = ""
    for part, judge in (("train", judge_stump), ("adaboost", judge_boosting), ("agg_class", judge_vote)):
        if not student.has(part):
            yield Finding("skipped", part, "The file has no such function.")
        elif obstacle:
            yield Finding("skipped", part, f"It is checked once {obstacle} is right.")
        else:
            for finding in judge(student):
                yield finding
                # A wrong α does not matter to agg_class, which is given others.
                if finding.broken or (finding.kind == "failed" and part == "train"):
                    obstacle = "the stump" if part == "train" else part
