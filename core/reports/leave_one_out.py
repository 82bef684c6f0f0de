"""Least squares' leave-one-out score by the formula, beside the refits that it saves."""

from functools import partial

from core.analysis.rivals.studies import study_labels
from core.base import wording
from core.base.errors import InputError
from core.base.table import ValueTable
from core.reports.exhibit import Exhibit, PrintedTable, Study
from core.rivals import LEAST_SQUARES
from core.rivals.base import call_stoppably


def leave_one_out(study: Study) -> Exhibit | None:
    result = study.result
    if LEAST_SQUARES not in result.comparison.results:
        return None
    fit = partial(study_labels, result.fit.sample, result.experiment.rivals)
    try:
        found, unchecked = call_stoppably(result.task.problem.X, fit, True), ""
    except InputError as refusal:
        found, unchecked = call_stoppably(result.task.problem.X, fit, False), f" No refits: {refusal}"
    rows = len(found.rows)
    lines = {
        "leverage_sum": ("Sum of the leverages Hᵢᵢ, which is the rank", float(found.leverage.sum())),
        "largest_leverage": ("Largest leverage", float(found.leverage.max())),
        "squares": ("Σ rᵢ², with every row in the fit", float((found.residuals**2).sum())),
        "loocv": ("Leave-one-out score Σ (rᵢ/(1 − Hᵢᵢ))², by the formula", found.left_out.score),
    }
    if found.race:
        lines["loocv_refitted"] = f"The same score from {rows:,} fits, each without one row", found.race.score
    caption = f"The leave-one-out score of least squares on {result.fit.name}."
    if refitted := len(found.left_out.refitted):
        caption += (
            f" At leverage 1 the formula reads 0/0, so {wording.plural(refitted, 'row')} had to be refitted."
        )
    return Exhibit(
        "The leave-one-out score",
        caption + unchecked,
        ValueTable(["quantity", "value"], [[key, value] for key, (_, value) in lines.items()]),
        PrintedTable(
            [["Quantity", "Value"], *([name, wording.number(value, 4)] for name, value in lines.values())],
            "lr",
        ),
    )
