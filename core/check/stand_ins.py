"""What students' code expects: libraries that only draw, and names that NumPy and Python have dropped."""

import dis
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

_DRAWING = frozenset({"matplotlib", "mpl_toolkits", "seaborn", "plotly", "IPython", "ipywidgets", "google"})


class Idle:
    """Takes any call and draws nothing, which also spares a slow import."""

    __all__ = ()
    __array_ufunc__ = None  # NumPy then leaves arithmetic to this class

    def __getattr__(self, name: str) -> "Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> "Idle":
        return self

    __getitem__ = __setitem__ = __enter__ = __neg__ = __call__
    # Labels are placed by sums of an axis's limits or a bar's size.
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __call__

    def __format__(self, _: str) -> str:
        return ""

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator["Idle"]:
        """As many as are being unpacked, as in `figure, (left, right) = plt.subplots(1, 2)`."""
        frame = sys._getframe(1)
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([self] * count if dis.opname[operation] == "UNPACK_SEQUENCE" else [])


class _IdleBar(Idle):
    """tqdm's, which may be missing, and in its notebook form fails outside a notebook."""

    def __init__(self, iterable: Iterable[Any] | None = None, *_: Any, **__: Any) -> None:
        self._items = () if iterable is None else iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


class _IdleBars(Idle):
    """tqdm, and each module in it."""

    tqdm = tqdm_notebook = _IdleBar

    @staticmethod
    def trange(*bounds: int, **_: Any) -> _IdleBar:
        return _IdleBar(range(*bounds))

    tnrange = trange


def stand_in(module: str) -> Idle | None:
    library = module.partition(".")[0]
    return _IdleBars() if library == "tqdm" else Idle() if library in _DRAWING else None


def restore_old_names() -> dict[str, Any]:
    """Code that was right under NumPy 1 is right. Returns the names that `from numpy import *` gave then."""
    starred = {"mat": np.asmatrix, "product": np.prod, "NaN": np.nan}
    starred |= dict.fromkeys(("Inf", "Infinity", "infty"), np.inf)
    vars(np).update(starred, float=float, int=int, float_=np.float64)
    np.matrix.__float__ = lambda self: float(np.asarray(self).item())  # type: ignore[method-assign]
    return starred | {"xrange": range, "display": Idle(), "get_ipython": Idle()}
