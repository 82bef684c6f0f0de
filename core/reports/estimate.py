"""How good the model is, as a table and as JSON."""

from typing import Any

from core.analysis.duel import Duel
from core.base import wording
from core.base.table import ValueTable
from core.evaluation.guessing import guess_name
from core.experiment.result import Result
from core.reports.comparison import with_spread


def estimate_table(result: Result, spread: str = "sd", round: int | None = None) -> ValueTable | None:
    """Each metric after this round, or the last. None where no row is held out."""
    last = round or result.method.rounds
    if result.history.estimate("test", last) is None:
        return None
    held_out = [result.history.estimate(each.test_curve, last) for each in result.metrics]
    return ValueTable.of_columns(
        {
            "Metric": [each.title for each in result.metrics],
            "held out": [with_spread(each, spread) for each in held_out],
            guess_name(result.task.target): [
                wording.number(result.guess(each), 4) for each in result.metrics
            ],
            "better is": ["higher" if each.higher_is_better else "lower" for each in result.metrics],
        }
    )


def duel_object(duel: Duel) -> dict[str, Any]:
    return {
        "runs": list(duel.names),
        "metric": duel.metric.name,
        "rounds": list(duel.rounds),
        "differences": duel.differences.tolist(),
        **vars(duel.interval),
        "better": duel.winner,
        "verdict": duel.verdict,
    }
