"""The largest tables that are read. Each reader checks before it allocates."""

from core.base.errors import InputError

MAX_ROWS = 10_000_000
MAX_COLUMNS = 200_000
MAX_CELLS = 100_000_000
MAX_BYTES = 1_200_000_000  # of a file, once unpacked
MAX_LINE_BYTES = 20_000_000
MAX_CLASSES = 100


def check_shape(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise too_large(name, f"{rows:,} rows × {columns:,} columns")


def check_bytes(name: str, size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise InputError(f"{name} is too large: unpacked, it takes more than the limit of {most / 1e9:g} GB.")


def too_large(name: str, size: str) -> InputError:
    return InputError(
        f"{name} is too large: it stands for {size}. The limits are {MAX_ROWS:,} rows, "
        f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
    )
