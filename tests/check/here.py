"""Judge code in this process, which is quicker than a child. It must neither hang nor crash Python."""

import sys
from pathlib import Path

from core.check.code import CodeFile
from core.check.findings import Assessment, Finding
from core.check.submission import judge_code

PROGRAMS = Path(__file__).with_name("programs")


def judged_here(path, **roles):
    sent, search_path = [], sys.path.copy()
    try:
        judge_code(sent.append, CodeFile.read(path), 10, roles, {})
    finally:
        sys.path[:] = search_path
    return Assessment(path.name, tuple(each for each in sent if isinstance(each, Finding)))
