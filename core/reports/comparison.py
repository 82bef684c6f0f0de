"""Boosting beside its rivals, as lines of a table."""

from dataclasses import dataclass

from core.base import wording
from core.base.table import ValueTable
from core.evaluation.comparison import RivalResult
from core.evaluation.history import Estimate
from core.experiment.result import Result
from core.rivals import RIVALS

BOOSTING = "boosting"


@dataclass(frozen=True)
class ComparisonRow:
    name: str  # BOOSTING, or a key of RIVALS
    title: str
    description: str  # of the model on all rows
    train: Estimate | None
    test: Estimate | None


def comparison_rows(result: Result, round: int | None = None, curve: str = "test") -> list[ComparisonRow]:
    """Boosting after that round (by default the last), then each rival. `curve` names the test error."""
    round = result.method.rounds if round is None else round
    rounds = wording.plural(min(round, len(result.fit.rounds)), "round")
    curves = result.comparison.curves(curve)
    boosting = (result.history.estimate(name, round) for name in curves)
    return [
        ComparisonRow(BOOSTING, result.method.rule.title, rounds, *boosting),
        *(_rival(name, each, curves) for name, each in result.comparison.results.items()),
    ]


def _rival(name: str, result: RivalResult, curves: tuple[str, str]) -> ComparisonRow:
    score = result.facts.get("loocv")
    description = result.description if score is None else f"leave-one-out Σe² {wording.number(score)}"
    return ComparisonRow(name, RIVALS[name].title, description, *map(result.history.estimate, curves))


def with_spread(estimate: Estimate | None, kind: str = "sd", digits: int = 4) -> str:
    if estimate is None:
        return wording.number(None)
    values = [value for value in (estimate.mean, estimate.spread(kind)) if value is not None]
    # Error rates line up in fixed decimals; a squared error may have any size.
    usual = estimate.mean == 0 or 10.0**-digits / 2 <= estimate.mean < 1e6
    decimals = digits if estimate.mean < 100 else 1
    return " ± ".join(f"{value:.{decimals}f}" if usual else wording.number(value, digits) for value in values)


def comparison_table(result: Result) -> ValueTable:
    """Means ± 1 SD, as text."""
    columns = [
        "Classifier" if result.task.groups else "Model",
        *map(result.title, result.comparison.curves()),
        "on all rows",
    ]
    rows = [
        (each.title, with_spread(each.train), with_spread(each.test), each.description)
        for each in comparison_rows(result)
    ]
    return ValueTable(columns, rows)
