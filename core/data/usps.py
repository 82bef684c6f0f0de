"""The USPS digits. They have no stated licence, so they are downloaded on first use, not shipped."""

import hashlib
import io
import os
from pathlib import Path

import numpy as np

from core.data.dataset import Dataset, Rows
from core.data.progress import Progress
from core.errors import InputError
from core.files import replacing
from core.numeric import Floats

ADDRESS = "https://hastie.su.domains/ElemStatLearn/datasets/"
# Of the values, not the bytes: copies differ in how they write the numbers.
CHECKSUMS = {
    "zip.train.gz": "2cc216e7da7dd0cd381c17183347bb4a9f06630c9512abdc6401a855ae8d575a",
    "zip.test.gz": "74bb82c5a296d6087871338c6bb8058fdb0af287a5b31a17f025c74abaea877f",
}
SIDE = 16
_TIMEOUT_SECONDS = 10
_MOST_BYTES = 50_000_000


class Usps:
    def __call__(self, name: str, progress: Progress) -> Dataset:
        tables = [_table(file, progress) for file in CHECKSUMS]
        train, test = (Rows(table[:, 1:].copy(), table[:, 0].astype(np.int64)) for table in tables)
        pixels = tuple(f"pixel ({row + 1}, {column + 1})" for row in range(SIDE) for column in range(SIDE))
        digits = tuple(map(str, range(10)))
        return Dataset(name, train, digits, pixels, "digit", test, frozenset(), (SIDE, SIDE), ("6",), ("5",))


def cache_folder() -> Path:
    import pooch

    return Path(pooch.os_cache("boostgui"))


def at_hand() -> bool:
    """Whether both files are there, so that no download is needed. They are not read."""
    return all(_copies(file, *_own_folders(), cache_folder()) for file in CHECKSUMS)


def _own_folders() -> tuple[Path, ...]:
    folder = os.environ.get("BOOSTGUI_DATA")
    return (Path(folder), Path(folder) / "usps") if folder else ()


def checksum(table: Floats) -> str:
    with np.errstate(all="ignore"):
        return hashlib.sha256(np.rint(1000 * table).astype("<i2").tobytes()).hexdigest()


def _table(file: str, progress: Progress) -> Floats:
    progress(f"Reading {file}", None)
    for path in _copies(file, *_own_folders()):
        if (table := _verified(path, file)) is None:
            raise InputError(f"{path} does not hold the values of USPS's {file}. Replace it or remove it.")
        return table
    for path in _copies(file, cache_folder()):
        if (table := _verified(path, file)) is not None:
            return table
    return _download(file, progress)


def _copies(file: str, *folders: Path) -> list[Path]:
    """Some browsers unpack what they download."""
    paths = (folder / name for folder in folders for name in (file, file.removesuffix(".gz")))
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (Path.is_file may raise)


def _verified(path: Path, file: str) -> Floats | None:
    from core.data.formats.content import read_content

    try:
        data = read_content(path).data
        table = np.loadtxt(io.BytesIO(data), ndmin=2, comments=None) if data.strip() else None
    except ValueError:
        return None
    return table if table is not None and checksum(table) == CHECKSUMS[file] else None


def _download(file: str, progress: Progress) -> Floats:
    import pooch
    from requests import RequestException

    fetch = pooch.HTTPDownloader(
        progressbar=_Bar(file, progress), chunk_size=1 << 15, timeout=_TIMEOUT_SECONDS
    )
    with replacing(cache_folder() / file) as scratch:
        progress(f"Downloading {file}", None)
        try:
            fetch(ADDRESS + file, str(scratch), None)
        except RequestException as error:
            status = "" if error.response is None else f" (status {error.response.status_code})"
            raise _by_hand(f"The download of {file} failed{status}.") from None
        table = _verified(scratch, file)
        if table is None:
            raise _by_hand(f"The download of {file} does not hold the right values.")
    return table


def _by_hand(cause: str) -> InputError:
    return InputError(
        f"{cause} Try again when you are online. Or get {' and '.join(CHECKSUMS)} from {ADDRESS} and "
        f"put them in {cache_folder()}, or in a folder that the environment variable BOOSTGUI_DATA names."
    )


class _Bar:
    """The part of a tqdm bar that pooch calls."""

    def __init__(self, file: str, progress: Progress) -> None:
        self._file, self._progress, self._done, self.total = file, progress, 0, 0

    def update(self, size: int) -> None:
        self._done += size
        if self._done > _MOST_BYTES:
            raise _by_hand(f"The download of {self._file} is far too large.")
        self._progress(f"Downloading {self._file}", min(self._done / self.total, 1) if self.total else None)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        """Nothing is left to clear away."""
