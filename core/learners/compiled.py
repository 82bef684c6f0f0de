"""Compiling with numba, kept on disk from one run to the next."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(nogil=True, error_model="numpy", cache=True)(function))
    except RuntimeError:  # no folder is writable
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))
