"""A report's folder: all of its files are written, or none."""

import re
import secrets
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from core.errors import InputError
from core.reports.chapter import numbered
from core.reports.exhibits import EXHIBITS
from core.reports.latex import latex_table
from core.reports.pages import EXPERIMENT_NAME, Pages
from core.saving.document import with_guesses_written_out
from core.saving.saved import EXPERIMENT_FILE, Saved

PDF_NAME = "report.pdf"
_EXHIBIT_FILE = re.compile(rf"(figure|table)-\d+-({'|'.join(EXHIBITS)})\.(pdf|svg|png|csv|tex)")


class ReportExists(InputError):
    """Writing would replace files, and nobody has agreed to that."""


def require_room(folder: Path, overwrite: bool) -> list[Path]:
    """The files of an earlier report, which a new one replaces."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, but a report needs a folder.")
        paths = sorted(folder.iterdir()) if folder.exists() else []
    except OSError as error:
        raise InputError(f"Cannot use the folder {folder}: {error.strerror}.") from None
    # Windows and macOS take Report.pdf for the same file.
    earlier = [
        path
        for path in paths
        if path.is_file()
        and (path.name.lower() in (PDF_NAME, EXPERIMENT_NAME) or _EXHIBIT_FILE.fullmatch(path.name.lower()))
    ]
    if earlier and not overwrite:
        name = next((path.name for path in earlier if path.name.lower() == PDF_NAME), earlier[0].name)
        raise ReportExists(f"{folder} already holds {name}.")
    return earlier


def write_report(folder: Path, saved: Saved, pages: Pages, overwrite: bool = False) -> list[str]:
    """Returns the files' names."""
    files = {EXPERIMENT_NAME: EXPERIMENT_FILE.encode(with_guesses_written_out(saved), folder)}
    for each in numbered(pages.chapters):
        exhibit, contents = each.exhibit, dict(each.exhibit.images)
        if exhibit.numbers:
            contents["csv"] = exhibit.numbers.csv()
        if exhibit.sheet:
            contents["tex"] = latex_table(exhibit.sheet, exhibit.caption).encode()
        files |= {f"{each.stem}.{suffix}": content for suffix, content in contents.items()}
    files[PDF_NAME] = pages.pdf
    try:
        _exchange(folder, require_room(folder, overwrite), files)
    except OSError as error:
        hint = (
            " Is one of its files open in another program?"
            if isinstance(error, PermissionError) and overwrite
            else ""
        )
        raise InputError(f"Cannot write the report to {folder}: {error.strerror}.{hint}") from error
    return list(files)


def _exchange(folder: Path, earlier: list[Path], files: Mapping[str, bytes]) -> None:
    """Write everything aside, then swap by renaming. Any failure undoes the steps so far."""
    with ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            undo.callback(_move_back, target, source)
            source.rename(target)

        for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            missing.mkdir(exist_ok=True)
            undo.callback(_remove_if_empty, missing)
        # Not from tempfile, whose private rights the files would inherit on Windows.
        stage = folder / f".part-{secrets.token_hex(4)}"
        undo.callback(shutil.rmtree, stage, ignore_errors=True)
        stage.mkdir()
        for name, content in files.items():
            (stage / name).write_bytes(content)
        for path in earlier:
            move(path, stage / f"old-{path.name}")
        for name in files:
            move(stage / name, folder / name)
        undo.pop_all()
    shutil.rmtree(stage, ignore_errors=True)


def _move_back(moved: Path, origin: Path) -> None:
    if not origin.exists():
        moved.rename(origin)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
