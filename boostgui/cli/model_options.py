"""The options that say how to boost and how to estimate the error."""

import argparse
import math
from typing import Any

from boostgui.cli.console import say
from boostgui.cli.data_options import data_source
from core.base.errors import InputError
from core.base.notation import NOTATIONS, SCHAPIRE
from core.evaluation.protocols import PROTOCOLS
from core.experiment import Experiment
from core.learners import LEARNERS, own_file
from core.rules import RULES
from core.rules.settings import Boosting, Evaluation

_LEARNER_FLAGS = {"depth": "--depth", "min_leaf": "--min-leaf"}
_EVALUATION_FLAGS = {
    "folds": "--folds",
    "repeats": "--repeats",
    "test_fraction": "--test-fraction",
    "stratified": "--no-stratify",
}


def add_model_options(parser: argparse.ArgumentParser) -> None:
    boosting = parser.add_argument_group("boosting")
    boosting.add_argument("--rounds", type=int, metavar="T", help="default 100")
    boosting.add_argument(
        "--algorithm", choices=RULES, help="default discrete, or samme for more than two classes"
    )
    boosting.add_argument("--learning-rate", type=float, metavar="V", help="0 < V ≤ 1; default 1")
    boosting.add_argument(
        "--learner",
        type=own_file.pick,
        metavar="NAME",
        help=f"{', '.join(LEARNERS)} or FILE.py; default stump",
    )
    boosting.add_argument(
        "--depth",
        type=depth,
        metavar="N",
        help="for tree: a number, or none; default 2, but none with --min-leaf",
    )
    boosting.add_argument(
        "--min-leaf", type=int, metavar="N", help="for tree: the least rows in a leaf; default 1"
    )
    boosting.add_argument(
        "--notation",
        choices=NOTATIONS,
        default=SCHAPIRE.name,
        help="for what people read; JSON is in Schapire's",
    )
    evaluation = parser.add_argument_group("estimating the error")
    evaluation.add_argument("--protocol", choices=PROTOCOLS, help="default all")
    evaluation.add_argument("--folds", type=int, metavar="K", help="for cv; default 5")
    evaluation.add_argument(
        "--repeats", type=int, metavar="R", help="default: splits 50, bootstrap 200, cv 1"
    )
    evaluation.add_argument(
        "--test-fraction", type=float, metavar="F", help="for holdout and splits; default 0.1"
    )
    evaluation.add_argument(
        "--no-stratify",
        dest="stratified",
        action="store_const",
        const=False,
        help="for cv: ignore the classes",
    )
    evaluation.add_argument(
        "--counts", dest="counts_file", metavar="FILE", help="own replicates: a line per row, a column each"
    )
    evaluation.add_argument("--seed", type=int, metavar="S", help="default 0")


def depth(text: str) -> float:
    return math.inf if text.lower() == "none" else int(text)


def given(options: argparse.Namespace, *names: str) -> dict[str, Any]:
    """The options that the user set, so that every default lives in one place: its record."""
    return {name: getattr(options, name) for name in names if getattr(options, name) is not None}


def experiment_from(name: str, options: argparse.Namespace) -> Experiment:
    return Experiment(
        data_source(name, options),
        options.positive,
        options.negative,
        _boosting(options),
        _evaluation(options),
        **given(options, "seed"),
    )


def _boosting(options: argparse.Namespace) -> Boosting:
    shape = given(options, *_LEARNER_FLAGS)
    # Either flag alone is the tree's only limit.
    limits = {**shape, "depth": None if options.depth == math.inf else options.depth} if shape else {}
    boosting = Boosting(**given(options, "rounds", "algorithm", "learning_rate", "learner"), **limits)
    used = LEARNERS[boosting.learner].settings if boosting.learner in LEARNERS else ()
    unused = (_LEARNER_FLAGS[name] for name in shape if name not in used)
    say(f"{flag} has no effect with --learner {boosting.learner}." for flag in unused)
    return boosting


def _evaluation(options: argparse.Namespace) -> Evaluation:
    if options.counts_file and options.protocol not in (None, "counts"):
        raise InputError(
            f"--counts gives the replicates, so it cannot go with --protocol {options.protocol}."
        )
    protocol = "counts" if options.counts_file else options.protocol or "all"
    settings = given(options, *_EVALUATION_FLAGS)
    evaluation = Evaluation(protocol, counts_file=options.counts_file, **settings)
    unused = (_EVALUATION_FLAGS[name] for name in settings if name not in PROTOCOLS[protocol].settings)
    say(f"{flag} has no effect with --protocol {protocol}." for flag in unused)
    return evaluation
