"""The options that choose settings, and that ask what the model has learnt."""

import argparse
from dataclasses import replace

from core.base.errors import InputError
from core.evaluation.tuning import Tuning, Varied
from core.experiment import Experiment


def add_tuning_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("choosing settings, and explaining; these need held-out rows")
    group.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="OPTION=V,V,…",
        help="try these values of a boosting option; repeat it for every combination",
    )
    group.add_argument(
        "--nested", action="store_true", help="also choose inside each replicate, for an honest estimate"
    )
    group.add_argument(
        "--importance", action="store_true", help="how much worse it predicts when a column is shuffled"
    )


def with_tuning(experiment: Experiment, options: argparse.Namespace) -> Experiment:
    tuning = Tuning(tuple(map(_varied, options.vary)), options.nested)
    return replace(experiment, tuning=tuning, importance=options.importance)


def _varied(text: str) -> Varied:
    name, equals, values = text.partition("=")
    if not equals:
        raise InputError(f"--vary takes an option and its values, as in depth=1,2,3, not {text!r:.40}.")
    return Varied.parsed(name, values)
