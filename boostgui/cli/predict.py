"""`boostgui predict`."""

import argparse
from pathlib import Path

from boostgui.cli.console import say, show
from boostgui.cli.data_options import add_layout_options, comma_list, layout_from
from boostgui.cli.progress import progress_bar
from core.base.errors import InputError
from core.base.files import refuse_overwriting
from core.base.wording import plural
from core.data.read_settings import Layout
from core.prediction.new_rows import read_new_rows
from core.prediction.output import PredictionTable, why_unexplained
from core.prediction.predictor import Predictor
from core.saving.model_file import read_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="a saved model (see boostgui run --save-model)")
    add("data", type=Path, metavar="DATA", help="a file with the model's columns, in any order")
    add("--out", type=Path, metavar="FILE.csv", help="write here instead of to stdout")
    add("--explain", action="store_true", help="add each row's score, and each column's effect on it")
    add(
        "--missing",
        type=comma_list,
        action="extend",
        default=[],
        metavar="V,…",
        help="spellings of a missing value, beyond the training file's",
    )
    add_layout_options(parser, "layout of DATA (the training file's, or else guessed, unless given)")


def execute(options: argparse.Namespace) -> int:
    if options.out:
        refuse_overwriting(options.out, options.model, options.data)
    with progress_bar():
        predictor = read_model(options.model).with_missing(options.missing)
    predict_file(predictor, options.data, layout_from(options), options.out, explain=options.explain)
    return 0


def predict_file(
    predictor: Predictor, data: Path, layout: Layout, out: Path | None, *, explain: bool = False
) -> None:
    if explain and (reason := why_unexplained(predictor)):
        raise InputError(reason)
    with progress_bar():
        predictions = PredictionTable(predictor, read_new_rows(predictor, data, layout), explain=explain)
    say(predictions.notes)
    with progress_bar():
        if out:
            predictions.write(out)
        else:
            for piece in predictions.csv():
                show(piece.removesuffix("\n"))
    if out:
        say([f"Wrote {plural(predictions.rows.table.rows, 'prediction')} to {out}."])
