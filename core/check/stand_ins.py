"""What students' code expects to find: libraries that draw, and names that NumPy and Python have dropped."""

import dis
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

IDLE_MODULES = frozenset(
    {"matplotlib", "mpl_toolkits", "seaborn", "plotly", "IPython", "ipywidgets", "google"}
)


class Idle:
    """Takes any call and draws nothing, which also spares a slow import."""

    __all__ = ()

    def __getattr__(self, name: str) -> "Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> "Idle":
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator["Idle"]:
        """As many as are being unpacked, as in `figure, (left, right) = plt.subplots(1, 2)`."""
        frame = sys._getframe(1)
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([self] * count if dis.opname[operation] == "UNPACK_SEQUENCE" else [])


def restore_old_names() -> dict[str, Any]:
    """Code that was right under NumPy 1 is right. Returns the names that `from numpy import *` gave then."""
    starred = {"mat": np.asmatrix, "product": np.prod, "NaN": np.nan}
    starred |= dict.fromkeys(("Inf", "Infinity", "infty"), np.inf)
    vars(np).update(starred, float=float, int=int, float_=np.float64)
    np.matrix.__float__ = lambda self: float(np.asarray(self).item())  # type: ignore[method-assign]
    return starred | {"xrange": range, "display": Idle(), "get_ipython": Idle()}
