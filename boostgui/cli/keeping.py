"""What `run` leaves for later use: the model, and predictions for a test file without labels."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from boostgui.cli.console import say
from boostgui.cli.progress import progress_bar
from core.base.errors import InputError
from core.base.files import refuse_overwriting
from core.evaluation.tuning import Tuning
from core.experiment.result import Result
from core.prediction.predictor import Predictor, own_learner_error, predictor_of
from core.saving.model_file import write_model
from core.saving.named_files import paths_in


def add_keeping_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("keeping the model").add_argument
    add("--save-model", type=Path, metavar="FILE", help="the model on all rows, for boostgui predict")
    add(
        "--model-round",
        type=_round,
        metavar="best|last|N",
        help="best is by the first metric on held-out rows. Default: last, or a sweep's choice",
    )


def _round(text: str) -> str | int:
    if text in ("best", "last"):
        return text
    if not (text.isdecimal() and len(text) < 10 and int(text)):
        raise argparse.ArgumentTypeError("give best, last or a round's number from 1")
    return int(text)


def check_keeping(result: Result, options: argparse.Namespace) -> None:
    """Before the run, so that a long one is not wasted."""
    wanted = options.model_round
    if not (options.save_model or _predicts(result, options)):
        say(["--model-round has no effect without --save-model."] * bool(wanted))
        return
    if options.save_model:
        refuse_overwriting(options.save_model, options.data, *paths_in(result.experiment))
        if result.method.isolated:
            raise own_learner_error()
    if wanted == "best" and not (result.plan.resamples or result.task.test):
        raise InputError("--model-round best needs held-out rows to judge by. Add --protocol cv.")
    if isinstance(wanted, int) and wanted > result.method.rounds and not result.sweep:
        raise InputError(f"--model-round {wanted} is past the last round, {result.method.rounds:,}.")


def keep(result: Result, options: argparse.Namespace) -> None:
    predicts, source = _predicts(result, options), result.experiment.data
    if result.task.dataset.unlabelled and not (predicts or result.method.isolated):
        say([f"To write predictions for {Path(str(source.test_file)).name}, add --out DIR."])
    if not (options.save_model or predicts):
        return
    with progress_bar():
        predictor = _kept(result, options.model_round)
        if options.save_model:
            write_model(options.save_model, predictor)
    if options.save_model:
        say([f"Saved the model to {options.save_model}. {predictor}."])
    if predicts:
        from boostgui.cli.predict import predict_file

        out = options.out / "predictions.csv"
        predict_file(predictor, Path(str(source.test_file)), source.read.test_layout, out)


def _predicts(result: Result, options: argparse.Namespace) -> bool:
    return bool(result.task.dataset.unlabelled and options.out and not result.method.isolated)


def _kept(result: Result, wanted: str | int | None) -> Predictor:
    if not (choice := result.choice):
        return predictor_of(result, _chosen_round(result, wanted))
    boosting = choice.cell.boosting if wanted == "last" else choice.boosting
    boosting = replace(boosting, rounds=wanted) if isinstance(wanted, int) else boosting
    experiment = replace(result.experiment, boosting=boosting, placed=(), tuning=Tuning(), importance=False)
    chosen = Result(experiment, result.task)
    chosen.fit.complete()
    return predictor_of(chosen)


def _chosen_round(result: Result, wanted: str | int | None) -> int | None:
    if wanted != "best":
        return wanted if isinstance(wanted, int) else None
    metric = result.chosen_metric
    curve = result.summary(metric.test_curve)
    if curve is None or np.isnan(curve.mean).all():
        raise InputError(f"No round is best: the held-out rows give no {metric.title}.")
    return int(np.nanargmin(-curve.mean if metric.higher_is_better else curve.mean)) + 1
