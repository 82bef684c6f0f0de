"""The views. A new one is a file, with a View or a function from Moment to Picture, and a line here."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class ViewKind:
    title: str
    place: str | Callable[..., object]  # itself, or "module:name" in this package, imported when first shown
    about: str
    group: str = "tabs"  # "main" and "rivals" have no tab of their own
    fits: tuple[str, ...] = ()  # the rivals that it fits by itself, ticked or not


VIEWS = {
    "canvas": ViewKind("Canvas", "canvas.view:Canvas", "The points, this round's stump and the vote", "main"),
    "images": ViewKind(
        "Images", "images:Images", "Which pixels the stumps use, and the hardest examples", "main"
    ),
    "curves": ViewKind("Error curves", "curves:CurvesView", "Errors and the bound against the round", "main"),
    "rounds": ViewKind("Rounds", "rounds:Rounds", "Each round's stump and numbers"),
    "weights": ViewKind("Weights", "weights:Weights", "Every row's weight in every round"),
    "why-stump": ViewKind("Why this stump", "why_stump:WhyStump", "The weighted error of every stump"),
    "why-alpha": ViewKind("Why this α", "why_alpha:WhyAlpha", "Z against α, and its minimum"),
    "bound": ViewKind("The bound", "bound:Bound", "Why ∏Z bounds the training error"),
    "margins": ViewKind("Margins", "margins:Margins", "How sure the vote is, now and earlier"),
    "features": ViewKind(
        "Features", "features:Features", "Each feature's share of Σα, and its step function"
    ),
    "sum": ViewKind("The sum", "sum:Sum", "The vote as a weighted sum of pictures"),
    "confusion": ViewKind("Confusion, ROC", "confusion:Confusion", "Confusion matrices and ROC curves"),
    "compare": ViewKind("Compare", "rivals.compare:Compare", "Boosting beside its rivals", "rivals"),
    "trees": ViewKind(
        "Trees",
        "rivals.trees:Trees",
        "The decision tree and the linear tree",
        "rivals",
        ("tree", "linear-tree"),
    ),
    "svm": ViewKind("SVM", "rivals.svm:SvmView", "Margin, support vectors and the dual", "rivals", ("svm",)),
    "kernel": ViewKind(
        "Kernel", "rivals.kernel:KernelView", "The Gram matrix and its eigenvalues", "rivals", ("svm",)
    ),
    "least-squares": ViewKind(
        "Least squares",
        "rivals.least_squares:LeastSquaresView",
        "Leverage, and leave-one-out from one fit",
        "rivals",
        ("least-squares",),
    ),
    "network": ViewKind("Network", "rivals.network:NetworkView", "The boosted stumps as a network", "rivals"),
    "threshold-network": ViewKind(
        "Threshold network", "rivals.line:LineNetwork", "A network for a function of x", "rivals"
    ),
}
