"""Check one submission: a file, a notebook or a folder."""

from pathlib import Path

from core.check.code import CASE_SECONDS, CodeFile, check_code
from core.check.findings import Assessment


def check_submission(path: Path, seconds: float = CASE_SECONDS) -> Assessment:
    """`seconds` limits each call of the code. A path that is no code at all is an InputError."""
    return Assessment(path.name, tuple(check_code(CodeFile.read(path), seconds)))
