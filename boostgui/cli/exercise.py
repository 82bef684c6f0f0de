"""`boostgui exercise`."""

import argparse
from pathlib import Path

from boostgui.cli.console import say
from boostgui.cli.progress import progress_bar
from core.base import wording
from core.base.errors import InputError
from core.exercises.series import KINDS, MAX_EXERCISES, ExerciseSeries, ExercisesExist, secret_seed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", choices=KINDS, help="the algorithm to work by hand")
    add(
        "--count",
        type=int,
        default=1,
        metavar="N",
        help=f"how many different problems, up to {MAX_EXERCISES}",
    )
    add(
        "--seed",
        type=int,
        default=secret_seed(),
        metavar="S",
        help="the same seed gives the same problems; default: a random one",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
    add("--overwrite", action="store_true", help="replace files of the same names")


def execute(options: argparse.Namespace) -> int:
    series = ExerciseSeries(options.kind, options.count, options.seed)
    try:
        with progress_bar():
            series.write(options.out, options.overwrite)
    except ExercisesExist as error:
        raise InputError(f"{error} Choose another folder, or replace them with --overwrite.") from None
    say([f"Wrote {wording.plural(series.count, 'exercise')} to {options.out}: sheet, solution and data."])
    return 0
