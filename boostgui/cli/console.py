"""All that the commands print: results on stdout, and notes on stderr."""

import errno
import io
import os
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from core.base.errors import InputError
from core.base.remedies import Setting, reworded

# Windows reports a closed pipe as an invalid argument.
_READER_GONE = (errno.EPIPE, errno.EINVAL)


def use_utf8() -> None:
    """Redirected output on Windows is cp1252, which has no ε."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def show(text: str) -> None:
    _write(sys.stdout, text)


def say(notes: Iterable[str]) -> None:
    for note in notes:
        _write(sys.stderr, reworded(note, flag_for))


def flag_for(setting: Setting, values: list[str]) -> str:
    flag = f"--{setting.removesuffix('_file').replace('_', '-')}"
    return f"{flag} {shlex.quote('='.join(values))}" if values else flag


def _write(stream: TextIO, text: str) -> None:
    """A reader such as `head` may leave early. The command goes on, for its files and its exit status."""
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # What is still in the buffer would fail again when Python exits.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        if stream is sys.stdout and error.errno not in _READER_GONE:
            raise InputError(f"Cannot write the output: {error.strerror}.") from None
