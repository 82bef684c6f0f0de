"""The figures and tables that a report can hold. A new one is a function and a line in EXHIBITS."""

from collections.abc import Callable, Sequence
from functools import partial

from core.analysis.pictures.verdicts import VERDICT_PLOTS
from core.reports import (
    curve_exhibits,
    held_out_exhibits,
    leave_one_out,
    plane_exhibits,
    round_exhibits,
    sum_exhibits,
    tree_exhibits,
    tuning_exhibits,
)
from core.reports.exhibit import Exhibit, Study

# Each gives None where it does not apply.
Maker = Callable[[Study], Exhibit | None]
_OF_A_PROJECT: dict[str, Maker] = {
    "estimate": held_out_exhibits.estimate,
    "metric": held_out_exhibits.metric,
    "confusion": held_out_exhibits.confusion,
    **{name: partial(held_out_exhibits.verdict_plot, name) for name in VERDICT_PLOTS},
    "predicted": held_out_exhibits.predicted,
    "worst-rows": held_out_exhibits.worst_rows,
}
EXHIBITS: dict[str, Maker] = {
    "errors": curve_exhibits.errors,
    "training-error": curve_exhibits.training_error,
    "test-error": curve_exhibits.test_error,
    "milestones": curve_exhibits.milestones,
    "rivals": curve_exhibits.rivals,
    "leave-one-out": leave_one_out.leave_one_out,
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
    "points": plane_exhibits.points,
    "every-stump": sum_exhibits.every_stump,
    "sum": sum_exhibits.weighted_sum,
    "each-vote": plane_exhibits.growing_model,
    "vote": plane_exhibits.final_model,
    **_OF_A_PROJECT,
}


def exhibits_of(study: Study, names: Sequence[str]) -> dict[str, Exhibit]:
    """Without names, those that suit the experiment."""
    if not names:
        small = len(study.result.task.problem.y) <= round_exhibits.FEW_ROWS
        flat = study.result.task.problem.X.shape[1] <= 2 and not study.result.method.uses_stumps
        by_hand = ("weights",) * small + ("each-stump",) * (small or flat)
        experiment = study.result.experiment
        learnt = ("importance", "dependence", "one-row") * (experiment.importance or experiment.is_project)
        curves = ("errors", "milestones", "rivals", "sweep")
        judged = tuple(_OF_A_PROJECT) * experiment.is_project
        names = (*judged, *curves, *learnt, "stumps", "trees", "rounds", *by_hand, "vote")
    made = {name: EXHIBITS[name](study) for name in dict.fromkeys((*names, "own-code"))}
    return {name: exhibit for name, exhibit in made.items() if exhibit}
