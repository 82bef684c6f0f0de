"""The views. A new one is a file, with a View or a function from Moment to Picture, and a line here."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from boostgui.views.kind import GROUPS, LEARNT, QUALITY, RIVALRY, ROUND, ViewKind
from core.analysis.losses import has_chain, has_loss_curve
from core.analysis.use import use_name
from core.base.errors import InputError
from core.base.wording import shorten
from core.experiment.result import Result
from core.experiment.view_state import ViewState

__all__ = ["VIEWS", "ViewKind", "check_names", "offered", "on_stage", "shown_as"]


def _classes(result: Result) -> bool:
    return bool(result.task.groups)


def _tested(result: Result) -> bool:
    return result.plan.resamples or result.experiment.is_project


def _tab_if_tested(kind: ViewKind) -> ViewKind:
    """Those of a project have no tab while the model is only being watched."""
    return replace(kind, applies=_tested, otherwise=replace(kind, tabbed=False))


_rival = partial(ViewKind, group=RIVALRY, otherwise="compare", tabbed=False, has_rounds=False)

VIEWS = {
    "canvas": ViewKind(
        "Canvas", "canvas.view:Canvas", "The points, what this round adds, and the model", ROUND, tabbed=False
    ),
    "images": ViewKind(
        "Images",
        "images:Images",
        "Which pixels the model uses, and the hardest examples",
        ROUND,
        lambda result: _classes(result) and result.task.dataset.image_shape is not None,
        "canvas",
        tabbed=False,
    ),
    "pseudocode": ViewKind(
        "Pseudocode",
        "pseudocode:Pseudocode",
        "The rule line by line, with this round's numbers",
        ROUND,
        tabbed=False,
    ),
    "rounds": ViewKind("Rounds", "rounds:Rounds", "What each round adds, and its numbers", ROUND),
    "weights": ViewKind("EMPHASISs", "weights:Weights", "Every row's EMPHASIS in every round", ROUND),
    "why-stump": ViewKind(
        "Why this stump",
        "why_stump:WhyStump",
        "The weighted error of every stump",
        ROUND,
        lambda result: result.method.classic,
        ViewKind(
            "This round's tree",
            "round_tree:RoundTreeView",
            "Its rows, gains and leaves, and why each split won",
            ROUND,
            lambda result: result.method.learner_name == "tree",
        ),
    ),
    "why-alpha": ViewKind(
        "Why this α",
        "why_alpha:WhyAlpha",
        "Z against α, and its minimum",
        ROUND,
        lambda result: {"alpha", "z"} <= result.method.quantities().keys(),
        "why-stump",
    ),
    "curves": ViewKind(
        "Error curves", "curves:CurvesView", "Errors and losses against the round", QUALITY, tabbed=False
    ),
    "bound": ViewKind(
        "The bound",
        "losses:Losses",
        "Why ∏Z bounds the training error",
        QUALITY,
        lambda result: has_chain(result.method),
        ViewKind(
            "Losses",
            "losses:Losses",
            "The loss and its gradient, and where the rows lie on them",
            QUALITY,
            lambda result: has_loss_curve(result.method),
            "confusion",
        ),
    ),
    "margins": ViewKind(
        "Margins", "margins:Margins", "How sure the vote is, now and earlier", QUALITY, _classes, "confusion"
    ),
    "confusion": ViewKind(
        "Confusion, ROC",
        "confusion:Confusion",
        "Confusion matrices, ROC, precision–recall and calibration",
        QUALITY,
        _classes,
        ViewKind("Predicted, true", "predicted:Predicted", "Predicted against true values", QUALITY),
    ),
    "rows": _tab_if_tested(
        ViewKind("Rows", "rows:RowsView", "Which rows it gets wrong, and which labels look mistaken", QUALITY)
    ),
    "two-runs": ViewKind(
        "Two runs",
        "duel:DuelView",
        "Whether this run is really better than a pinned one",
        QUALITY,
        lambda result: result.plan.size > 1,
        "rows",
        needs_pinned=True,
    ),
    "sweep": _tab_if_tested(
        ViewKind("Tuning", "sweep:SweepView", "Try several settings, and choose honestly", QUALITY)
    ),
    "importance": _tab_if_tested(
        ViewKind("Importance", "learnt:Columns", "Which columns matter, and how the score depends on them")
    ),
    "one-row": ViewKind(
        "One row",
        "learnt:OneRow",
        "What each column adds to one row's score",
        applies=lambda result: result.method.uses_stumps or result.method.learner_name == "tree",
        otherwise="importance",
        tabbed=False,
    ),
    "features": ViewKind(
        "Features",
        "features:Features",
        "How much the model uses each feature",
        LEARNT,
        lambda result: bool(use_name(result.method)),
        "sum",
    ),
    "sum": ViewKind("The sum", "sum:Sum", "The model as a sum of pictures", LEARNT),
    "compare": _rival("Compare", "rivals.compare:Compare", "Boosting beside its rivals", has_rounds=True),
    "trees": _rival(
        "Trees",
        "rivals.trees:Trees",
        "The decision tree and the linear tree",
        applies=_classes,
        fits=("tree", "linear-tree"),
    ),
    "svm": _rival(
        "SVM",
        "rivals.svm:SvmView",
        "Margin, support vectors and the dual",
        applies=lambda result: len(result.task.groups) == 2,
        fits=("svm",),
    ),
    "kernel": _rival(
        "Kernel",
        "rivals.kernel:KernelView",
        "The Gram matrix and its eigenvalues",
        applies=_classes,
        fits=("svm",),
    ),
    "least-squares": _rival(
        "Least squares",
        "rivals.least_squares:LeastSquaresView",
        "Leverage, and leave-one-out from one fit",
        fits=("least-squares",),
    ),
    "network": _rival(
        "Network",
        "rivals.network:NetworkView",
        "The boosted stumps as a network",
        applies=lambda result: result.method.uses_stumps,
        otherwise="sum",
        has_rounds=True,
    ),
    "threshold-network": _rival(
        "Threshold network", "rivals.line:LineNetwork", "A network for a function of x"
    ),
}


def offered(result: Result | None) -> dict[str, ViewKind]:
    """Those that apply to this rule and this data, group by group."""
    forms = {name: kind.form(result) for name, kind in VIEWS.items()}
    return {
        name: form
        for group in GROUPS
        for name, form in forms.items()
        if isinstance(form, ViewKind) and form.group == group
    }


def shown_as(name: str, result: Result | None) -> tuple[str, ViewKind]:
    """The view with this key, or its stand-in."""
    form = VIEWS[name].form(result)
    return shown_as(form, result) if isinstance(form, str) else (name, form)


def on_stage(view: ViewState, result: Result | None) -> tuple[str, ...]:
    """The one or two views above the cursor."""
    # Pictures take the canvas's place, until the user asks for a plane of two pixels.
    pictures = result and VIEWS["images"].applies(result) and view.axes is None
    names = [name for name in ((view.enlarged,) if view.enlarged else view.panes) if name in VIEWS]
    return tuple("images" if pictures and name == "canvas" else name for name in names or ViewState().panes)


def check_names(names: Iterable[str]) -> None:
    if unknown := set(names) - VIEWS.keys():
        raise InputError(f"There is no view {shorten(min(unknown))!r}. Known are: {', '.join(VIEWS)}.")
