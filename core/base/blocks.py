"""Working through a large table a few rows at a time, so that scratch arrays stay small."""

from collections.abc import Iterator

_BLOCK_CELLS = 1 << 20


def row_blocks(rows: int, columns: int, cells: int = _BLOCK_CELLS) -> Iterator[slice]:
    step = max(1, cells // max(1, columns))
    return (slice(start, start + step) for start in range(0, rows, step))
