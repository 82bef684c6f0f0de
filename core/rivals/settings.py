"""Which rivals boosting is compared with, and how they are fitted."""

from dataclasses import dataclass

from core.base import validate
from core.rivals.kernels import parse_kernel

MAX_DEPTH = 1000
LEAST_C, MOST_C = 1e-6, 1e6


@dataclass(frozen=True)
class Rivals:
    chosen: tuple[str, ...] = ()
    max_depth: int | None = None  # of both trees; None: grown until perfect
    kernel: str = "linear"  # it may break a rule: the Gram matrix is then still shown
    svm_c: float = 1.0
    scaled: bool = True  # the kernel sees standardised features
    intercept: bool = True

    def __post_init__(self) -> None:
        if self.max_depth is not None:
            validate.whole_number(self.max_depth, "The depth of a rival tree", 1, MAX_DEPTH)
        validate.real_number(self.svm_c, "The SVM's C", LEAST_C, MOST_C)
        parse_kernel(self.kernel)
