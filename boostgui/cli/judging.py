"""The options that compare a run with another, and list its rows."""

import argparse
from dataclasses import replace
from pathlib import Path

from boostgui.cli.progress import progress_bar
from core.analysis.duel import Duel, duel, require_replicates
from core.analysis.rows import final_rows
from core.base.errors import InputError
from core.evaluation.tuning import Tuning, Varied, with_settings
from core.experiment.result import Result, task_of
from core.rivals.settings import Rivals


def add_judging_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how good is it")
    group.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="OPTION=V",
        help="compare with the run that has this boosting option changed; repeat it to change several",
    )
    group.add_argument(
        "--rows", type=Path, metavar="FILE.csv", help="write every row's held-out prediction, the worst first"
    )


def other_run(result: Result, options: argparse.Namespace) -> Result | None:
    """Not yet computed."""
    if not options.against:
        return None
    require_replicates(result)
    experiment = result.experiment
    (settings,) = Tuning(tuple(map(_changed, options.against))).combinations()
    boosting = with_settings(experiment.boosting, settings, result.task.target)
    other = replace(experiment, boosting=boosting, rivals=Rivals(), tuning=Tuning(), importance=False)
    return Result(other, task_of(other, result.task.dataset))


def _changed(text: str) -> Varied:
    name, equals, value = text.partition("=")
    if not equals or "," in value:
        raise InputError(f"--against takes an option and one value, as in depth=1, not {text!r:.40}.")
    return Varied.parsed(name, value)


def compared(result: Result, other: Result | None) -> Duel | None:
    with progress_bar():
        return duel(result, other.fill()) if other else None


def write_rows(result: Result, options: argparse.Namespace) -> None:
    if options.rows:
        with progress_bar():
            table = final_rows(result, options.notation)
        table.write_csv(options.rows)
