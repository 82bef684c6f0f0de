"""Get the compiled code in the background, and decide whether a job should wait for it."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.fast.trees.driver import leaf_of
from core.model.tree import Tree
from core.process import progress

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

# Roughly what the plain path costs, and what importing numba and reading the cache does.
_SECONDS_PER_ROUND, _SECONDS_PER_CELL, _LOADING_SECONDS = 1e-4, 6e-9, 0.5
# From here on a plain round is too long for Stop, and a plain job would outlast the compiler anyway.
_HUGE_CELLS = 10_000_000


class Loader:
    def __init__(self, on_loaded: Callable[["Kernels"], None] = lambda _: None) -> None:
        self._on_loaded = on_loaded
        self.kernels: Kernels | None = None
        self.note: str | None = None
        self._thread = threading.Thread(target=self._load, name="fast-warm-up", daemon=True)
        self._starting = threading.Lock()
        self._compiling = False
        self._plain_seconds = 0.0

    def warm_up(self, *, wait: bool = False) -> None:
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()
        if wait:
            self._thread.join()

    def charge(self, seconds: float) -> None:
        """Add up what the plain path costs, and start loading once that would have been cheaper."""
        self._plain_seconds += seconds
        if self._plain_seconds > _LOADING_SECONDS:
            self.warm_up()

    def prepare(self, cells: int, rounds: int, round_seconds: float | None = None) -> None:
        """Wait for the compiled code for as long as that serves a job of this many rounds in all.

        `round_seconds` is what one takes on the plain path, if it is no stump's.
        """
        seconds = rounds * (round_seconds or _SECONDS_PER_ROUND + cells * _SECONDS_PER_CELL)
        self.charge(seconds)
        while seconds > _LOADING_SECONDS and self._thread.is_alive():
            if self._compiling and cells < _HUGE_CELLS:
                return
            progress.report()
            self._thread.join(progress.POLL_SECONDS)

    def _load(self) -> None:
        try:
            from core.fast import cache

            with cache.folder() as folder:
                self.kernels = cache.read(folder)
                if self.kernels is None:
                    self._compiling = True
                    self.kernels = cache.fill(folder)
            self._on_loaded(self.kernels)
        # A broken numba or LLVM fails in many ways, and the plain path needs neither.
        except Exception as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            self.note = f"Large jobs run slower, with the same results: numba is not usable here ({cause})."


def _speed_up_predicting(kernels: "Kernels") -> None:

    Tree.compiled_leaf_of = partial(leaf_of, kernels)


LOADER = Loader(_speed_up_predicting)


def warm_up(*, wait: bool = False) -> None:
    """Start loading the compiled code, or compiling it if this is the first time. Return at once."""
    LOADER.warm_up(wait=wait)


def note() -> str | None:
    """Why the compiled code cannot run, once that is known."""
    return LOADER.note
