"""The built-in lessons. A new one is a file in assets/lessons and a name in GROUPS."""

import json
import os
import re
from pathlib import Path

from core.base.assets import ASSETS
from core.base.errors import InputError
from core.base.files import first_bytes

SUFFIX = ".lesson.json"
_FORMAT = re.compile(rb'"format":\s*"boostgui lesson"')
LECTURES = ("lecture-adaboost", "lecture-gradient")
GROUPS = (
    LECTURES,
    ("four-points", "ten-points", "two-notations", "the-bound", "stuck-at-half", "margins", "label-noise"),
    ("residuals", "losses", "shrinkage", "tree-depth", "newton", "forests"),
    ("bupa", "usps", "leave-one-out"),
    ("stumps-trees-lines", "kernels", "svm-dual", "threshold-network"),
)
LESSONS = {name: ASSETS / "lessons" / f"{name}{SUFFIX}" for group in GROUPS for name in group}


def heading(name: str) -> tuple[str, str]:
    """A built-in lesson's title and what it is about, without the cost of checking its steps."""
    data = json.loads(LESSONS[name].read_bytes())
    return data["title"], data["about"]


def lesson_path(name: str) -> Path:
    """Of a built-in name or a file."""
    if name in LESSONS:
        return LESSONS[name]
    if not os.path.isfile(name):  # noqa: PTH113 (Path.is_file may raise)
        raise InputError(
            f"There is no lesson and no file named {name!r}. Built in are: {', '.join(LESSONS)}."
        )
    return Path(name).absolute()


def is_lesson(path: Path) -> bool:
    """By its name, or by its first lines, since a second download is called "week3.lesson (1).json"."""
    name = path.name.lower()
    return name.endswith(SUFFIX) or (name.endswith(".json") and bool(_FORMAT.search(first_bytes(path, 200))))
