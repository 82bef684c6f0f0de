"""A message names the setting that would mend its problem, and each front end words that in its own way."""

import re
from collections.abc import Callable
from typing import Literal, get_args

Setting = Literal[
    "algorithm",
    "categories",
    "cut",
    "decimal",
    "encoding",
    "header",
    "ignore",
    "label",
    "labels_file",
    "learner",
    "missing",
    "negative",
    "nested",
    "not_missing",
    "positive",
    "protocol",
    "results",
    "target",
    "test_file",
    "test_labels_file",
    "test_where",
]

_VALUE = r'"((?:[^"\\]|\\.)*+)"'
_REMEDY = re.compile(rf" \(({'|'.join(get_args(Setting))})=(…|{_VALUE}(?:, {_VALUE})*+)\)")


def via(setting: Setting, *values: str) -> str:
    """The argument as Python's users see it: (label=…), or (algorithm="samme")."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", value) for value in values)
    written = ", ".join(f'"{each}"' for each in escaped)
    return f"({setting}={written or '…'})"


def reworded(text: str, words_for: Callable[[Setting, list[str]], str]) -> str:
    """With each remedy in other words, or left out where they are empty."""

    def replacement(match: re.Match[str]) -> str:
        values = [re.sub(r"\\(.)", r"\1", each) for each in re.findall(_VALUE, match[2])]
        words = words_for(match[1], values)  # type: ignore[arg-type]
        return words and f" ({words})"

    return _REMEDY.sub(replacement, text)


def without_remedies(text: str) -> str:
    """For where nothing can be changed, as on paper."""
    return reworded(text, lambda *_: "")
