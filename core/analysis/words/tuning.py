"""A sweep in words, the same in the window, the terminal and reports."""

from collections import Counter

from core.base import wording
from core.base.options import Value
from core.evaluation.sweep import INNER_FOLDS, Cell, Choice, Sweep
from core.evaluation.tuning import variable_options
from core.rules import RULES


def value_name(name: str, value: Value) -> str:
    return RULES[str(value)].title if name == "algorithm" else variable_options()[name].text(value)


def cell_name(cell: Cell) -> str:
    """As in "depth = 2, ν = 0.1"."""
    options = variable_options()
    parts = (
        value_name(name, value) if options[name].choices else options[name].label(value)
        for name, value in cell.settings.items()
    )
    return ", ".join(parts) or "these settings"


def choice_name(choice: Choice) -> str:
    return f"{cell_name(choice.cell)}, " * bool(choice.cell.settings) + f"round {choice.round:,}"


def best(sweep: Sweep) -> str:
    if (choice := sweep.best) is None:
        return f"The held-out rows give no {sweep.metric.title}, so nothing can be chosen." * sweep.swept
    return (
        f"Best{' so far' * (not sweep.swept)}: {choice_name(choice)}, with {sweep.metric.title} "
        f"{wording.number(choice.value)}. That is optimistic: the same rows chose it and measured it."
    )


def nested(sweep: Sweep) -> str:
    """Empty until there is an estimate."""
    if (estimate := sweep.nested) is None:
        return ""
    spread = "" if estimate.sd is None else f" ± {wording.number(estimate.sd)} (SD)"
    return (
        f"Honest {sweep.metric.title}, by nested cross-validation: {wording.number(estimate.mean)}{spread}."
    )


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
