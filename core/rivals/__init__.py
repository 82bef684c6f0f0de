"""The classifiers that boosting is compared with. A new one is a new file and a line in RIVALS."""

from core.base.errors import InputError
from core.model.target import Target
from core.rivals.base import Rival
from core.rivals.least_squares import check_least_squares, fit_least_squares, least_squares_facts
from core.rivals.simple import fit_logistic, fit_stump
from core.rivals.svm import check_svm, fit_svm
from core.rivals.svm_dual import svm_facts
from core.rivals.trees import fit_linear_tree, fit_tree, tree_facts

LEAST_SQUARES = "least-squares"
RIVALS = {
    "stump": Rival(
        "One stump",
        "#8a8f98",
        "The single split with the fewest mistakes",
        fit_stump,
        lambda n, d: 2e-4 + 1e-7 * n * d,
    ),
    "tree": Rival(
        "Decision tree",
        "#a9714b",
        "Splits one feature at a time, by entropy",
        fit_tree,
        lambda n, d: 3e-3 + 2e-5 * n + 1e-6 * n * d,
        ("max_depth",),
        facts=tree_facts,
    ),
    "logistic": Rival(
        "Logistic regression",
        "#1c9fb5",
        "A linear classifier, hardly regularised",
        fit_logistic,
        lambda n, d: 5e-3 + 1e-6 * n * d,
    ),
    "linear-tree": Rival(
        "Linear tree",
        "#7f9c1c",
        "A decision tree whose nodes split by logistic regression",
        fit_linear_tree,
        lambda n, d: 5e-4 * n + 1e-5 * n * d,
        ("max_depth",),
        facts=tree_facts,
    ),
    "svm": Rival(
        "SVM",
        "#b565c9",
        "The soft-margin support vector machine, with a kernel that you type",
        fit_svm,
        lambda n, d: 3e-3 + 1e-7 * n * n,
        ("kernel", "svm_c", "scaled"),
        check_svm,
        svm_facts,
    ),
    LEAST_SQUARES: Rival(
        "Least squares",
        "#c2950a",
        "Linear regression on the labels ±1, with its leave-one-out score",
        fit_least_squares,
        lambda n, d: 1e-3 + 3e-9 * n * d * min(n, d),
        ("intercept",),
        lambda problem, _: check_least_squares(problem.X, problem.y),
        least_squares_facts,
        (Target,),
    ),
}


def named_rival(name: str) -> Rival:
    if name not in RIVALS:
        raise InputError(f"There is no rival named {name!r}. Choose from: {', '.join(RIVALS)}.")
    return RIVALS[name]
