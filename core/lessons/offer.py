"""The numbers that a screen has, by what they mean, for a lecturer who does not know their names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from core.analysis.moment import Moment
from core.analysis.words.numbers import emphasis_kind
from core.lessons.quantities import QUANTITIES, values_of
from core.lessons.text import Placeholder
from core.rivals import RIVALS

# In the order in which they are offered.
MEANINGS = {
    "train": "Training error, averaged over the replicates",
    "test": "Test error, averaged over the replicates",
    "round": "The screen's round",
    "stump": "The round's weak learner, in words",
    "mistakes": "The rows that it gets wrong, in words",
    "epsilon": "Weighted error ε",
    "alpha": "The round's vote α",
    "z": "The normaliser Z",
    "bound": "The bound ∏Z",
    "edge_bound": "The bound exp(−2Σγ²)",
    "mean_bound": "The bound ∏Z, averaged over the replicates",
    "loss": "Training loss: the mean of exp(−y f), or a tree rule's own",
    "start": "The constant that the model starts from",
    "squares": "Sum of squared errors after the round",
    "squares_before": "Sum of squared errors before the round",
    "weight": "The row's weight as the round starts",
    "residual": "The row's residual as the round starts",
    "score": "The row's score after the round",
    "weight_sum": "Sum of all weights",
    "flipped_weight": "Weight on the flipped labels",
    "least_margin": "Least training margin",
    "leaves": "Leaves of the round's tree",
    "split": "The node's split, in words",
    "gain": "The gain of that split",
    "value": "The node's value before ν, if it is a leaf",
    "G": "The node's sum of residuals Σr",
    "H": "The node's sum of curvatures Σh",
    "test_sd": "Standard deviation of the test error",
    "test_se": "Standard error of the test error",
    "best_test": "Least test error",
    "best_round": "The round of the least test error",
    "oob": "Out-of-bag error",
    "all_rows": "Error on all rows",
    "e632": "The .632 estimate",
    "first_zero": "First round with no training error",
    "first_certain": "First round with ∏Z < 1/n",
    "importance": "The importance of that rank",
    "importance.column": "The column with that importance",
    "base": "The score before any column's effect",
    "effect": "The effect of that rank on the selected row",
    "effect.column": "The column with that effect",
    "rows": "Number of rows",
    "features": "Number of features",
    "replicates": "Number of replicates",
    "left_out": "Share of rows that a replicate leaves out",
    "network.units": "Hidden units of the stumps' network",
    "line.units": "Units of the threshold network",
    "line.worst_error": "Worst error of the threshold network",
    "kernel.least": "Least eigenvalue of the Gram matrix",
    "kernel.positive": "Positive eigenvalues of the Gram matrix",
    "kernel.negative": "Negative eigenvalues of the Gram matrix",
}
_FACTS = {
    "train": "training error",
    "test": "test error",
    "loocv": "leave-one-out score",
    "sum_alpha_y": "Σαy",
    "refit_score": "leave-one-out score, by refitting",
}


@dataclass(frozen=True)
class Offered:
    placeholder: Placeholder
    meaning: str
    value: str


def numbers_offered(moments: Sequence[Moment], options: Mapping[str, int]) -> Iterator[Offered]:
    """Those that have a value. Each takes what it can of `options`, where 0 stands for none."""
    moment = moments[options.get("pinned", 0)]
    view = moment.view
    in_sight = {*view.panes, view.tab, view.enlarged, *moment.result.experiment.rivals.chosen}
    misnomer = "weight" if emphasis_kind(moment).signed else "residual"  # two names for one number
    for name in dict.fromkeys((*MEANINGS, *QUANTITIES)):
        owner = name.rpartition(".")[0]
        # Those of a rival or of a view are slow, and may have a value on any screen.
        if name == misnomer or (owner in (*RIVALS, "kernel", "line") and owner not in in_sight):
            continue
        taken = (*QUANTITIES[name].options, "pinned")
        placeholder = Placeholder(name, tuple(sorted((k, v) for k, v in options.items() if v and k in taken)))
        if value := values_of([placeholder], moments)[placeholder]:
            yield Offered(placeholder, meaning_of(name), value.text)


def meaning_of(name: str) -> str:
    owner, _, fact = name.rpartition(".")
    if owner in RIVALS:
        return f"{RIVALS[owner].title}: {_FACTS.get(fact, fact.replace('_', ' '))}"
    return MEANINGS.get(name, name)
