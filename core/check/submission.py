"""Check one submission, a file, a notebook or a folder: in a child process, and in a scratch copy."""

import tempfile
from collections.abc import Generator, Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.base import wording
from core.check.code import CASE_SECONDS, CodeFile, time_limit
from core.check.findings import Assessment, Finding
from core.check.judge import judge
from core.check.loading import load_python
from core.check.octave_process import OctaveCannot
from core.check.octave_program import load_matlab
from core.check.program import FILE, Caller, Program
from core.check.watchdog import Call, DidNotReturn, Send, with_watchdog

_LOADING_FACTOR = 3  # imports are slow the first time
_MOST_LOST = 3  # functions that may end the process before the check gives up


def check_submission(path: Path, seconds: float = CASE_SECONDS, roles: Mapping[str, str] = {}) -> Assessment:
    """`seconds` limits each call of the code. A path that is no code at all is an InputError."""
    code = CodeFile.read(path)
    return Assessment(code.path.name, tuple(check_code(code, seconds, roles)))


def check_code(
    code: CodeFile, seconds: float = CASE_SECONDS, roles: Mapping[str, str] = {}
) -> Generator[Finding, None, None]:
    """A function that hangs or crashes Python ends the process, so the check starts again without it."""
    lost: dict[str, DidNotReturn] = {}
    while True:
        try:
            yield from list(with_watchdog(judge_code, code, time_limit(seconds), dict(roles), lost))
            return
        except OctaveCannot as error:
            yield Finding("unchecked", FILE, str(error))
            return
        except DidNotReturn as error:
            name = error.call.function
            if name in (FILE, *lost) or error.call.seconds is None or len(lost) == _MOST_LOST:
                yield Finding("unchecked", name, f"It {error.problem}")
                return
            lost[name] = error


def judge_code(
    send: Send, code: CodeFile, seconds: float, roles: Mapping[str, str], lost: Mapping[str, DidNotReturn]
) -> None:
    with loaded(send, code, seconds) as program, np.errstate(all="ignore"):
        for finding in judge(Caller(program, send, seconds, lost), roles):
            hung = lost.get(finding.part)
            script = hung.call.script if hung and finding.broken else finding.script
            send(replace(finding, script="" if code.in_matlab else script))
        if others := [str(name) for name in code.sources if name not in set(code.files)]:
            send(Finding("note", FILE, f"Left out, as in another language: {wording.joined(others)}."))


@contextmanager
def loaded(send: Send, code: CodeFile, seconds: float) -> Iterator[Program]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        code.copy_to(Path(scratch))
        if code.in_matlab:
            with load_matlab([Path(scratch, name) for name in code.files]) as program:
                yield program
            return
        send(Call(FILE, _LOADING_FACTOR * seconds))
        program = load_python(Path(scratch), code.files)
        send(Call(FILE))
        yield program
