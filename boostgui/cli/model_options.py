"""The options that say how to boost and how to estimate the error."""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

from boostgui.cli.console import say
from boostgui.cli.data_options import comma_list, data_source
from core.base.errors import InputError
from core.base.notation import NOTATIONS, SCHAPIRE
from core.base.options import Option, Value
from core.data.dataset import Dataset
from core.evaluation.metrics import METRICS
from core.evaluation.protocols import PROTOCOLS
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import with_settings
from core.experiment import Experiment
from core.experiment.result import Result, task_of
from core.learners import LEARNERS, own_file
from core.model.target import Target
from core.rules import RULES
from core.rules.settings import DEFAULT, Boosting, all_options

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
    boosting.add_argument(
        "--learner",
        type=own_file.pick,
        metavar="NAME",
        help=f"{', '.join(LEARNERS)} or FILE.py; default stump",
    )
    for option in all_options().values():
        boosting.add_argument(
            _flag(option.name),
            type=partial(_parsed, option),
            default=DEFAULT,
            metavar="|".join(option.choices) or ("N" if option.kind is int else "V"),
            help=_help(option).replace("%", "%%"),
        )
    boosting.add_argument(
        "--balance", action="store_const", const=True, help="let each class weigh the same in training"
    )
    boosting.add_argument(
        "--threshold", type=float, metavar="P", help="predict +1 above this probability; default 0.5"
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
    evaluation.add_argument(
        "--metric",
        dest="metrics",
        type=comma_list,
        metavar="NAME,…",
        help=f"{', '.join(METRICS)}; the first one chooses",
    )
    evaluation.add_argument("--seed", type=int, metavar="S", help="default 0")


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _parsed(option: Option, text: str) -> Value:
    if text == DEFAULT or (option.none and text.lower() == "none"):
        return DEFAULT if text == DEFAULT else None
    try:
        return option.kind(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"invalid {option.name} value: {text!r}") from None


def _help(option: Option) -> str:
    """Its defaults, each with the rules and learners that have it."""
    owners: dict[str, list[str]] = {}
    groups = [(name, kind.options) for name, kind in LEARNERS.items()]
    for name, options in [*groups, *((name, rule.options) for name, rule in RULES.items())]:
        for each in (each for each in options if each.name == option.name):
            owners.setdefault(each.text(each.default), []).append(name)
    defaults = "; ".join(f"{default} for {', '.join(names)}" for default, names in owners.items())
    return (
        f"{option.about[0].lower()}{option.about[1:]}{', or none' * bool(option.none)}. Default: {defaults}"
    )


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
        all_classes=options.all_classes,
        **given(options, "seed", "metrics", "threshold", "balance"),
    )


def _boosting(options: argparse.Namespace) -> Boosting:
    values = {name: getattr(options, name) for name in all_options()}
    return Boosting(**given(options, "rounds", "algorithm", "learner"), **values)


def _for_target(experiment: Experiment, target: Target, lifts: bool) -> Experiment:
    """Once the data is read, the rule is known, and with it what the options mean."""
    boosting = experiment.boosting
    applicable, chosen = boosting.applicable(target), dict(boosting.options)
    for settings in experiment.tuning.combinations():
        applicable |= with_settings(boosting, settings, target).applicable(target)
    for each in experiment.tuning.vary:
        if each.name in applicable and applicable[each.name].lifts:
            chosen.setdefault(each.name, each.values[0])
    for name in (name for name in chosen if name not in applicable):
        by_learner = any(each.name == name for kind in LEARNERS.values() for each in kind.options)
        rule, learner = boosting.rule(target).name, boosting.learner_name(target)
        cause = f"--learner {learner}" if by_learner else f"--algorithm {rule}"
        say([f"{_flag(name)} has no effect with {cause}."])
    if not lifts:
        return experiment
    lifted = {each.lifts: None for name, each in applicable.items() if name in chosen and each.lifts}
    return replace(experiment, boosting=replace(boosting, options=tuple((lifted | chosen).items())))


def result_of(experiment: Experiment, dataset: Dataset, *, lifts: bool = True) -> Result:
    """`lifts`: a limit on trees that is given alone is their only one. A saved experiment keeps them all."""
    task = task_of(experiment, dataset)
    return Result(_for_target(experiment, task.target, lifts), task)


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
