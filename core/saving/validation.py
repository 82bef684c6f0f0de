"""What a file could say that no control of the window can, beyond what the records themselves refuse."""

import re
from collections.abc import Callable
from typing import Any

from core.base import validate
from core.base.errors import InputError
from core.base.notation import NOTATIONS
from core.base.palette import SPREADS
from core.data.source import NUMBER_LABEL, DataSource
from core.evaluation.metrics import METRICS
from core.evaluation.protocols import BOOTSTRAP_ERRORS, PROTOCOLS
from core.experiment import Experiment, PlacedStump
from core.experiment.view_state import ALL_ROWS, LAYERS, ViewState
from core.learners import LEARNERS, own_file
from core.reports.settings import VIEW_NAME, AddedView, Section
from core.rivals import RIVALS
from core.rules.parts import STEPS

_FARTHEST_ALPHA = 100


def _experiment(experiment: Experiment) -> None:
    experiment.boosting.named_rule  # noqa: B018 (it refuses an unknown name)
    if experiment.boosting.learner is not None and not own_file.is_file(experiment.boosting.learner):
        validate.one_of(experiment.boosting.learner, "The weak learner", LEARNERS)
    validate.one_of(experiment.evaluation.protocol, "The protocol", PROTOCOLS)
    for metric in experiment.metrics:
        validate.one_of(metric, "A metric", METRICS)
    for rival in experiment.rivals.chosen:
        validate.one_of(rival, "A rival", RIVALS)


def _source(source: DataSource) -> None:
    for *_, label in source.points:
        validate.one_of(label, "A painted point's label", (-1, NUMBER_LABEL, 1))


def _placed(placed: PlacedStump) -> None:
    validate.whole_number(placed.round, "The round", 1, validate.MAX_ROUNDS)
    validate.whole_number(placed.stump.feature, "The feature", 0, validate.MAX_COUNT)
    validate.one_of(placed.stump.sign, "The sign", (-1, 1))
    validate.one_of(placed.stump.missing, "The vote for a missing value", (-1, 1))


def _view(view: ViewState) -> None:
    """The window itself passes over a name, point, replicate or feature that it does not have."""
    validate.whole_number(view.round or 0, "The round", 0, validate.MAX_ROUNDS)
    validate.whole_number(view.step, "The step", 0, len(STEPS) - 1)
    validate.whole_number(view.replicate or 0, "The replicate", ALL_ROWS, validate.MAX_COUNT)
    validate.whole_number(len(view.panes), "The number of panes", 1, 2)
    validate.real_number(view.trial_alpha or 0, "The α to try", -_FARTHEST_ALPHA, _FARTHEST_ALPHA)
    if view.trial_threshold is not None:
        validate.real_number(view.trial_threshold, "The threshold to try", 0, 1, exclude="least most")
    for layer in view.layers or ():
        validate.one_of(layer, "A layer", LAYERS)
    for low, high in (view.zoom[:2], view.zoom[2:]) if view.zoom else ():
        if not max(1e-150, 1e-12 * abs(high)) < high - low < 1e151:
            raise InputError("The zoom is left, right, bottom and top, with room between each pair.")
    validate.one_of(view.notation, "The notation", NOTATIONS)
    validate.one_of(view.spread, "The spread", SPREADS)
    validate.one_of(view.bootstrap_error, "The bootstrap's error", BOOTSTRAP_ERRORS)


def _section(section: Section) -> None:
    if section.exhibits:
        from core.reports.exhibits import EXHIBITS  # not needed for the window's first picture

        for name in section.exhibits:
            validate.one_of(name, "A figure or table", EXHIBITS)


def _added_view(added: AddedView) -> None:
    if not re.fullmatch(VIEW_NAME, added.name):  # it becomes part of a file's name
        raise InputError(f"{added.name!r:.40} cannot be the name of a view.")
    validate.whole_number(added.number, "The view's number", 1, validate.MAX_COUNT)


CHECKS: dict[type, Callable[[Any], None]] = {
    Experiment: _experiment,
    DataSource: _source,
    PlacedStump: _placed,
    ViewState: _view,
    Section: _section,
    AddedView: _added_view,
}
