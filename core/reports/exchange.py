"""Writing several files to a folder: all of them, or none."""

import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from core.base.errors import InputError
from core.base.files import flush, flush_names, is_held


def write_together(what: str, folder: Path, files: Mapping[str, bytes], outdated: Iterable[str]) -> None:
    """Files with these names are replaced, and the `outdated` ones removed."""
    earlier = [folder / name for name in dict.fromkeys((*outdated, *files))]
    try:
        _exchange(folder, earlier, files)
    except OSError as error:
        hint = (
            f" If {Path(error.filename).name} is open in another program, close it." if is_held(error) else ""
        )
        raise InputError(f"Cannot write {what} to {folder}: {error.strerror}.{hint}") from error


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
            flush(stage / name)
        for path in filter(Path.is_file, earlier):
            move(path, stage / f"old-{path.name}")
        for name in files:
            move(stage / name, folder / name)
        undo.pop_all()
    flush_names(folder)
    shutil.rmtree(stage, ignore_errors=True)


def _move_back(moved: Path, origin: Path) -> None:
    if not origin.exists():
        moved.rename(origin)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
