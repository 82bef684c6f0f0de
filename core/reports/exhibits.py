"""The figures and tables that a report can hold. A new one is a function and a line in EXHIBITS."""

from collections.abc import Callable, Sequence

from core.reports import curve_exhibits, plane_exhibits, round_exhibits, tree_exhibits, tuning_exhibits
from core.reports.exhibit import Exhibit, Study

# Each gives None where it does not apply.
EXHIBITS: dict[str, Callable[[Study], Exhibit | None]] = {
    "errors": curve_exhibits.errors,
    "training-error": curve_exhibits.training_error,
    "test-error": curve_exhibits.test_error,
    "milestones": curve_exhibits.milestones,
    "rivals": curve_exhibits.rivals,
    "sweep": tuning_exhibits.sweep,
    "importance": tuning_exhibits.importance,
    "dependence": tuning_exhibits.partial_dependence,
    "one-row": tuning_exhibits.one_row,
    "own-code": curve_exhibits.own_code,
    "stumps": round_exhibits.stumps,
    "trees": tree_exhibits.first_trees,
    "rounds": round_exhibits.rounds,
    "weights": round_exhibits.weights,
    "each-stump": plane_exhibits.each_round,
    "vote": plane_exhibits.final_model,
}


def exhibits_of(study: Study, names: Sequence[str]) -> dict[str, Exhibit]:
    """Without names, those that suit the experiment."""
    if not names:
        small = len(study.result.task.problem.y) <= round_exhibits.FEW_ROWS
        flat = study.result.task.problem.X.shape[1] <= 2 and not study.result.method.uses_stumps
        by_hand = ("weights",) * small + ("each-stump",) * (small or flat)
        experiment = study.result.experiment
        learnt = ("importance", "dependence", "one-row") * experiment.importance
        curves = ("errors", "milestones", "rivals", "sweep")
        names = (*curves, *learnt, "stumps", "trees", "rounds", *by_hand, "vote")
    made = {name: EXHIBITS[name](study) for name in dict.fromkeys((*names, "own-code"))}
    return {name: exhibit for name, exhibit in made.items() if exhibit}
