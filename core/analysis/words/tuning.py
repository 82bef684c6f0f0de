"""Sweeps and explanations in words, the same in the window, the terminal and reports."""

from collections import Counter
from collections.abc import Mapping

from core.analysis.effects import RowEffects
from core.analysis.words import phrases
from core.base import wording
from core.base.options import Value
from core.evaluation.fit import Fit
from core.evaluation.sweep import INNER_FOLDS, BestCell, Cell, Sweep
from core.evaluation.tuning import variable_options
from core.experiment.result import Result
from core.rules import RULES


def amount(value: float) -> str:
    """Of a metric, which may be a share or a large squared error."""
    return wording.rounded(value, 4) if 10 <= abs(value) < 1e9 else wording.number(value)


def value_name(name: str, value: Value) -> str:
    return RULES[str(value)].title if name == "algorithm" else variable_options()[name].text(value)


def whose(result: Result) -> str:
    """Whose held-out numbers they are."""
    return result.subject if result.plan.resamples else "the separate test set"


def settings_name(settings: Mapping[str, Value]) -> str:
    """As in "depth = 2, ν = 0.1"."""
    options = variable_options()
    parts = (
        value_name(name, value) if options[name].choices else options[name].label(value)
        for name, value in settings.items()
    )
    return ", ".join(parts)


def cell_name(cell: Cell) -> str:
    return settings_name(cell.settings) or "these settings"


def choice_name(choice: BestCell) -> str:
    return f"{cell_name(choice.cell)}, " * bool(choice.cell.settings) + f"round {choice.round:,}"


def best(sweep: Sweep) -> str:
    if (choice := sweep.best) is None:
        return f"The held-out rows give no {sweep.metric.title}, so nothing can be chosen." * sweep.swept
    among = "of the sweep" if sweep.swept else "so far"
    return (
        f"Best {among}: {choice_name(choice)}, with {sweep.metric.title} "
        f"{amount(choice.value)}. That is optimistic: the same rows chose it and measured it."
    )


def nested(sweep: Sweep) -> str:
    """Empty until there is an estimate."""
    if (estimate := sweep.nested) is None:
        return ""
    spread = "" if estimate.sd is None else f" ± {amount(estimate.sd)} (SD)"
    return f"Honest {sweep.metric.title}, by nested cross-validation: {amount(estimate.mean)}{spread}."


def nested_choices(sweep: Sweep) -> str:
    counts = Counter(cell_name(each.cell) for each in sweep.nested_choices).most_common()
    rounds = [each.round for each in sweep.nested_choices]
    if not rounds:
        return ""
    cells = "; ".join(f"{name} ({count:,} of {len(rounds):,})" for name, count in counts[:3])
    span = f"round {rounds[0]:,}" if len(set(rounds)) == 1 else f"rounds {min(rounds):,} to {max(rounds):,}"
    return (
        f"Inside each training set, {INNER_FOLDS}-fold cross-validation chose "
        + f"{cells}{' and others' * (len(counts) > 3)}, at " * bool(sweep.tuning.vary)
        + f"{span}."
    )


def shuffling(metric_title: str, higher_is_better: bool) -> str:
    """What importance is."""
    return f"{'fall' if higher_is_better else 'rise'} of the held-out {metric_title}"


def no_importance(metric_title: str) -> str:
    return f"The held-out rows give no {metric_title}, and so no importance."


def row_verdict(fit: Fit, row: RowEffects, point: int) -> str:
    """What the model says of a row, beside the truth."""
    task, target = fit.task, fit.task.target
    role = "a training row" if point in fit.train_points else "held out"
    if not task.groups:
        return f"true value {wording.rounded(fit.y[point], 4)}; {role}"
    said, true = int(target.codes(fit.method.predict(row.scores))[0]), int(target.codes(fit.y[point]))
    p = fit.method.loss.probabilities(row.scores)[0, said]
    truth = "right" if said == true else f"wrong, it is {phrases.class_label(task, true)}"
    return f"predicts {phrases.class_label(task, said)} with p = {p:.2f}: {truth}; {role}"
