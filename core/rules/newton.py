"""Newton boosting (Chen and Guestrin 2016), the method of XGBoost."""

from dataclasses import replace

from core.base.numeric import Floats, Ints
from core.base.options import Option
from core.learners.objectives import Objective, Squares
from core.learners.pruning import pruned
from core.learners.tree_search import TreeGrower
from core.model.gradient_losses import GRADIENT_LOSSES, GradientLoss, newton_steps
from core.model.sample import Sample
from core.model.target import Labels, Target
from core.model.tree import Tree
from core.rules.base import Method
from core.rules.gradient import Gradient, per_tree
from core.rules.gradient_words import NewtonWords

_MOST = 1e100


class Newton(Gradient, NewtonWords):
    name, title = "newton", "Newton boosting"
    options = (
        *Gradient.options,
        Option("l2", "Penalty λ", "The penalty λ on a leaf's value", 1.0, most=_MOST, step=1, symbol="λ"),
        Option("gamma", "Least gain γ", "The least gain γ of a split", 0.0, most=_MOST, step=1, symbol="γ"),
        Option("min_hessian", "Least H", "The least sum H of curvatures in a leaf", 1.0, most=_MOST, step=1),
    )

    def fits(self, method: Method, loss: GradientLoss, y: Labels, F: Floats, counts: Floats) -> list[Squares]:
        l2, least = method.options["l2"], method.options["min_hessian"]
        derivatives = zip(*map(per_tree, _derivatives(loss, y, F)), strict=True)
        return [Squares(counts, r, h, l2, least, needs_gain=True) for r, h in derivatives]

    def grow(self, method: Method, grower: TreeGrower, objective: Squares) -> tuple[Tree, Ints]:
        tree, leaf_of = grower.grow(objective)
        if not method.options["gamma"]:
            return tree, leaf_of
        tree, heirs = pruned(tree, method.options["gamma"])
        return tree, heirs[leaf_of]

    def leaves(
        self, method: Method, loss: GradientLoss, leaf_of: Ints, y: Labels, F: Floats, counts: Floats
    ) -> Floats:
        return newton_steps(leaf_of, *_derivatives(loss, y, F), counts, method.options["l2"])

    def loss_option(self, target: Target) -> Option:
        option = super().loss_option(target)
        choices = tuple(name for name in option.choices if GRADIENT_LOSSES[name].has_curvature)
        about = f"Newton boosting needs a second derivative. {option.about}"
        return option if choices == option.choices else replace(option, about=about, choices=choices)

    def before_pruning(self, sample: Sample, method: Method, objective: Objective) -> Tree | None:
        limits = self.limits(method, sample.problem.X.shape[1])
        return TreeGrower(sample.problem, limits).grow(objective)[0] if method.options["gamma"] else None


def _derivatives(loss: GradientLoss, y: Labels, F: Floats) -> tuple[Floats, Floats]:
    """h is doubled where each class has a tree, since they all step at once."""
    r, h = loss.derivatives(y, F)
    return r, h if F.ndim == 1 else 2 * h
