"""How every kernel is compiled. Without fastmath, so each float is rounded just as numpy rounds it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# Without `_nrt` a kernel cannot allocate, but no count of references makes threads wait for each other.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
# Its settings are made at run time, so a type checker does not see them.
CONFIG: Any = numba.config
# For a counter's first value. From a literal, numba would compile what it is passed to a second time.
variable = cast(Callable[[int], int], np.intp)


def kernel(function: Function) -> Function:
    """For functions that only other kernels call."""
    options: dict[str, Any] = OPTIONS | {"no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """A kernel that is called often with a tuple of many arrays, which a call would copy word by word."""
    options: dict[str, Any] = OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(**options)(function))
