"""A pinned run beside this one: under the same cursor, on the same features, and named by what differs."""

from dataclasses import replace

from core.analysis.moment import Moment
from core.analysis.words.differences import difference_labels
from core.experiment.result import Result
from core.experiment.view_state import ViewState


def view_beside(moment: Moment, other: Result) -> ViewState:
    """Left alone, each run would choose the features that it uses most."""
    same = moment.task.dataset.features == other.task.dataset.features
    return replace(moment.view, axes=moment.plane_axes() if same else None, node=None)


def run_titles(pinned: Result, own: Result) -> list[str]:
    """Between two rules, the rule is the difference, and their options only follow from it."""
    if pinned.experiment == own.experiment:
        return ["Pinned", "This run"]
    rules = [each.method.rule.title for each in (pinned, own)]
    if rules[0] != rules[1] and pinned.experiment.data == own.experiment.data:
        return rules
    return difference_labels([pinned, own])
