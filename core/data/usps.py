"""The USPS digits. They have no stated licence, so they are downloaded on first use, not shipped."""

import hashlib
import io
import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import platformdirs

from core.base.errors import InputError
from core.base.files import replacing
from core.base.numeric import Floats
from core.data.dataset import Dataset, Rows
from core.model.encoder import Encoder
from core.process.progress import POLL_SECONDS, report

if TYPE_CHECKING:
    from requests import RequestException

ADDRESS = "https://hastie.su.domains/ElemStatLearn/datasets/"
# Of the values, not the bytes: copies differ in how they write the numbers.
CHECKSUMS = {
    "zip.train.gz": "2cc216e7da7dd0cd381c17183347bb4a9f06630c9512abdc6401a855ae8d575a",
    "zip.test.gz": "74bb82c5a296d6087871338c6bb8058fdb0af287a5b31a17f025c74abaea877f",
}
SIDE = 16
_TIMEOUT_SECONDS = 10
_MOST_BYTES = 50_000_000
_PAUSES_SECONDS = (1, 3)  # before the second try, and the third


class Usps:
    def __call__(self, name: str) -> Dataset:
        tables = [_table(file) for file in CHECKSUMS]
        train, test = (Rows(table[:, 1:].copy(), table[:, 0].astype(np.int64)) for table in tables)
        pixels = tuple(f"pixel ({row + 1}, {column + 1})" for row in range(SIDE) for column in range(SIDE))
        digits = tuple(map(str, range(10)))
        return Dataset(
            name, train, digits, Encoder.of_numbers(pixels), "digit", test, (SIDE, SIDE), ("6",), ("5",)
        )


def cache_folder() -> Path:
    return platformdirs.user_cache_path("boostgui")


def is_downloaded() -> bool:
    """Whether both files are there, so that no download is needed. They are not read."""
    return all(_copies(file, *_own_folders(), cache_folder()) for file in CHECKSUMS)


def _own_folders() -> tuple[Path, ...]:
    folder = os.environ.get("BOOSTGUI_DATA")
    return (Path(folder), Path(folder) / "usps") if folder else ()


def checksum(table: Floats) -> str:
    with np.errstate(all="ignore"):
        return hashlib.sha256(np.rint(1000 * table).astype("<i2").tobytes()).hexdigest()


def _table(file: str) -> Floats:
    report(f"Reading {file}")
    for path in _copies(file, *_own_folders()):
        if (table := _verified(path, file)) is None:
            raise InputError(f"{path} does not hold the values of USPS's {file}. Replace it or remove it.")
        return table
    for path in _copies(file, cache_folder()):
        if (table := _verified(path, file)) is not None:
            return table
    return _download(file)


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


def _download(file: str) -> Floats:
    from requests import RequestException

    with replacing(cache_folder() / file) as scratch:
        for pause in (*_PAUSES_SECONDS, None):
            try:
                _fetch(file, scratch)
                break
            except RequestException as error:
                cause, may_pass = _diagnosis(error)
                if pause is None or not may_pass:
                    raise _by_hand(f"The download of {file} failed: {cause}.") from None
            for _ in range(round(pause / POLL_SECONDS)):
                report(f"Trying {file} again")
                time.sleep(POLL_SECONDS)
        table = _verified(scratch, file)
        if table is None:
            raise _by_hand(f"The download of {file} does not hold the right values.")
    return table


def _fetch(file: str, target: Path) -> None:
    import requests

    doing = f"Downloading {file}"
    report(doing)
    with (
        requests.get(ADDRESS + file, stream=True, timeout=_TIMEOUT_SECONDS) as reply,
        target.open("wb") as out,
    ):
        reply.raise_for_status()
        total = reply.raw.length_remaining
        for chunk in reply.iter_content(1 << 15):
            out.write(chunk)
            if out.tell() > _MOST_BYTES:
                raise _by_hand(f"The download of {file} is far too large.")
            # The total counts bytes as they travel, which may be packed.
            report(doing, reply.raw.tell() / total if total else None)


def _diagnosis(error: "RequestException") -> tuple[str, bool]:
    """Why a download failed, and whether another try may succeed."""
    from requests import exceptions

    if (reply := error.response) is not None:
        return f"the server answered with status {reply.status_code}", reply.status_code >= 500
    first: BaseException = error
    while earlier := first.__cause__ or first.__context__:
        first = earlier
    detail = getattr(first, "verify_message", None) or getattr(first, "strerror", None) or first
    for kind, cause, may_pass in (
        (exceptions.ProxyError, "the proxy that this computer is set to use did not let it through", True),
        (exceptions.SSLError, "the server's certificate could not be verified", False),
        (exceptions.Timeout, "the server did not answer in time", True),
        (exceptions.ChunkedEncodingError, "the connection broke off", True),
        (exceptions.ConnectionError, "there is no network, or the server is out of reach", True),
    ):
        if isinstance(error, kind):
            return f"{cause} ({detail})", may_pass
    return str(detail), False


def _by_hand(cause: str) -> InputError:
    return InputError(
        f"{cause} Try again, or get {' and '.join(CHECKSUMS)} from {ADDRESS} and "
        f"put them in {cache_folder()}, or in a folder that the environment variable BOOSTGUI_DATA names."
    )
