"""`boostgui run`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from boostgui.cli.console import flag_for, say, show
from boostgui.cli.data_options import add_data_options
from boostgui.cli.judging import add_judging_options, compared, other_run, write_rows
from boostgui.cli.keeping import add_keeping_options, check_keeping, keep
from boostgui.cli.main import Parser
from boostgui.cli.model_options import add_model_options, experiment_from, result_of
from boostgui.cli.progress import compute_with_progress, load_with_progress
from boostgui.cli.rival_options import add_rival_options, rivals_from
from boostgui.cli.saved_options import saved_experiment
from boostgui.cli.tuning_options import add_tuning_options, with_tuning
from core.base.errors import InputError
from core.base.notation import NOTATIONS
from core.base.remedies import reworded
from core.data.dataset import Dataset
from core.experiment import Experiment
from core.experiment.result import comparison_of, plan_notes, task_of
from core.model.target import NUMBER
from core.reports.json_result import result_object, rivals_object
from core.reports.summary import least_squares_text, summary_text
from core.rivals import LEAST_SQUARES
from core.rules.settings import Boosting, rules_for
from core.saving.saved import is_experiment_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data", metavar="DATA", help="a file, a built-in name (see boostgui list), or a saved experiment"
    )
    add_data_options(parser)
    add_model_options(parser)
    add_judging_options(parser)
    add_tuning_options(parser)
    add_rival_options(parser)
    add_keeping_options(parser)
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print JSON instead of the summary")
    output.add_argument(
        "--out", type=Path, metavar="DIR", help="write rounds, curves, counts and the plot here"
    )


def execute(options: argparse.Namespace) -> int:
    is_saved = is_experiment_file(Path(options.data))
    experiment = _saved(options) if is_saved else _experiment(options.data, options)
    notation = NOTATIONS[options.notation]
    dataset = load_with_progress(experiment.data)
    if options.target and not (is_saved or options.algorithm or experiment.tuning or experiment.importance):
        return _regress(experiment, dataset, options)
    result = result_of(experiment, dataset, lifts=not is_saved)
    if not (is_saved or options.baseline):  # least squares comes unasked, so it may not stop the run
        say(list(result.comparison.refusals.values()))
        result.comparison.refusals.clear()
    check_keeping(result, options)
    other = other_run(result, options)
    compute_with_progress(result)
    duel = compared(result, other)
    # Printed first, so that a folder that cannot be written does not cost a long run's result.
    if options.json:
        show(json.dumps(result_object(result, duel), allow_nan=False))
    else:
        show(reworded(summary_text(result, notation), flag_for) + (f"\n\n{duel.text}" if duel else ""))
    write_rows(result, options)
    if options.out:
        from boostgui.cli.out_folder import write_run  # slow to import

        write_run(result, notation, options.out)
    keep(result, options)
    return 0


def _experiment(name: str, options: argparse.Namespace) -> Experiment:
    return with_tuning(replace(experiment_from(name, options), rivals=rivals_from(options)), options)


def _saved(options: argparse.Namespace) -> Experiment:
    parser = Parser(prog="boostgui run")
    add_arguments(parser)
    return saved_experiment(Path(options.data), options, parser, _experiment)


def _regress(experiment: Experiment, dataset: Dataset, options: argparse.Namespace) -> int:
    *others, last = (rule.name for rule in rules_for(NUMBER))
    remedy = f"To grow trees, add --algorithm {', '.join(others)} or {last}."
    if options.out:
        raise InputError(
            f"--out writes rounds and curves, and with --target alone nothing is boosted. {remedy}"
        )
    for flag in ("metric", "balance", "threshold", "weights", "against", "rows", "save-model"):
        if getattr(options, "metrics" if flag == "metric" else flag.replace("-", "_")):
            raise InputError(
                f"--{flag} is for a boosted model, and with --target alone there is none. {remedy}"
            )
    if experiment.positive or experiment.negative:
        raise InputError("--positive and --negative choose classes, and with --target there are none.")
    unused = "The boosting options have no effect: nothing is boosted. " * (experiment.boosting != Boosting())
    say([f"{unused}This is least squares alone. {remedy}"])
    task = task_of(experiment, dataset)
    comparison = comparison_of(experiment, task)
    compute_with_progress(comparison)
    say(plan_notes(task, comparison.plan))
    if options.json:
        history = comparison.results[LEAST_SQUARES].history
        show(json.dumps(rivals_object(experiment, task, comparison, history), allow_nan=False))
    else:
        show(least_squares_text(experiment, task, comparison))
    return 0
