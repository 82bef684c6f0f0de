"""The options that say which data to use and how to read it."""

import argparse
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.base.errors import InputError
from core.data.builtin import BUILT_IN
from core.data.read_settings import DECIMAL_MARKS, EXAMPLES_IN, SEPARATORS, Layout, ReadSettings
from core.data.source import DataSource, ToySettings


def comma_list(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(","))


def _image_shape(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})\s*[x×,]\s*(\d{1,9})", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError("give the height and width, as in 16x16")
    return int(match[1]), int(match[2])


def _header(text: str) -> int:
    if text != "none" and not text.isdecimal():
        raise argparse.ArgumentTypeError("give a line's number, or none")
    return 0 if text == "none" else int(text)


def _column_and_value(text: str) -> tuple[str, str]:
    column, _, value = map(str.strip, text.partition("="))
    if not (column and value):
        raise argparse.ArgumentTypeError("give a column and its value in the test rows, as in split=test")
    return column, value


def _name_in(marks: dict[str, str]) -> Callable[[str], str]:
    """Take a mark for its name."""
    names = {mark: name for name, mark in marks.items()} | {"\\t": "tab", "space": "spaces"}
    return lambda text: names.get(text, text)


def _add_file_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("columns and files (COL is a name, or a number from 1)").add_argument
    add_list = partial(add, type=comma_list, action="extend", default=[], metavar="COL,…")
    add("--label", metavar="COL", help="the column with the classes")
    add("--cut", type=float, metavar="V", help="cut a numeric label into two classes: ≤ V is −1, > V is +1")
    add("--weights", metavar="COL", help="the column that says how much each row counts in training")
    add(
        "--target",
        metavar="COL",
        help="a number to predict: by least squares, or by --algorithm",
    )
    add_list("--ignore", help="columns to leave out")
    add_list("--numbers", help="columns to use as numbers, even if they look like IDs")
    add_list("--categories", help="columns to use as categories")
    add_list("--missing", metavar="V,…", help="more spellings of a missing value")
    add_list("--not-missing", metavar="V,…", help="spellings, such as NA, that are values after all")
    add("--keep-spelling", action="store_true", help="keep values apart that differ only in case or spaces")
    add("--labels", metavar="FILE", help="labels in a file of their own")
    add("--test", metavar="FILE", help="a separate test set")
    add("--test-labels", metavar="FILE", help="the test set's labels in a file of their own")
    add("--test-where", type=_column_and_value, metavar="COL=V", help="these rows are the test set")
    add("--image", type=_image_shape, metavar="HxW", help="each example is a picture of this size")
    add("--pixels-by-column", action="store_true", help="the pixels run down the columns, as in MATLAB")
    add("--test-sheet", "--test-variable", dest="test_part", metavar="NAME", help="--sheet, for --test")
    add_layout_options(parser, "layout of a file (guessed unless given)")


def add_layout_options(parser: argparse.ArgumentParser, title: str) -> None:
    add = parser.add_argument_group(title).add_argument
    add("--separator", type=_name_in(SEPARATORS), choices=SEPARATORS, help="what stands between cells")
    add("--decimal", type=_name_in(DECIMAL_MARKS), choices=DECIMAL_MARKS, help="the decimal mark")
    add("--header", type=_header, metavar="LINE", help="the line with the columns' names, or none")
    add("--first-row", type=int, metavar="LINE", help="the line of the first example")
    add("--encoding", metavar="NAME", help="such as utf-8, utf-16, cp1252 or cp1251")
    add("--sheet", "--variable", dest="part", metavar="NAME", help="the sheet or variable with the examples")
    add("--examples-in", choices=EXAMPLES_IN, help="whether an example is a row or a column")


def add_data_options(parser: argparse.ArgumentParser) -> None:
    _add_file_options(parser)
    add = parser.add_argument_group("classes and test rows").add_argument
    add_side = partial(add, type=comma_list, default=(), metavar="V,…")
    add_side("--positive", help="the classes for +1")
    add_side("--negative", help="the classes for −1 (default: the rest)")
    add("--all-classes", action="store_true", help="where the data proposes two, as usps does")
    add("--train-rows", type=int, metavar="N", help="train on the first N rows, test on the rest")
    add = parser.add_argument_group("generated data").add_argument
    add("--size", type=int, metavar="N", help="training rows (default 200 for most)")
    add(
        "--noise",
        type=float,
        metavar="SD",
        help="Gaussian noise on every coordinate, or on the number to predict",
    )
    add("--flip", type=float, metavar="F", help="share of training labels flipped")
    add("--outliers", type=float, metavar="F", help="share of training values moved far")
    add("--data-seed", type=int, metavar="S", help="seed of the points (default: --seed)")


def data_source(name: str, options: argparse.Namespace) -> DataSource:
    toy = ToySettings(
        options.size, options.noise, options.flip or 0.0, options.data_seed or 0, options.outliers or 0.0
    )
    if generator := name in BUILT_IN and BUILT_IN[name].toy:
        for setting in ("flip", "outliers"):
            if getattr(toy, setting) and setting not in generator.settings:
                raise InputError(
                    f"--{setting} does not apply to {name}: --flip is for classes, --outliers for a number."
                )
        if options.data_seed is None:
            toy = replace(toy, seed=options.seed or 0)
    elif toy != ToySettings():
        raise InputError(
            f"--size, --noise, --flip, --outliers and --data-seed apply to generated data, not to {name}."
        )
    return DataSource(
        name,
        toy,
        train_rows=options.train_rows,
        read=_read_settings(name, options),
        labels_file=options.labels,
        test_file=options.test,
        test_labels_file=options.test_labels,
        image_shape=options.image,
        pixels_by_column=options.pixels_by_column,
    )


def layout_from(options: argparse.Namespace) -> Layout:
    return Layout(
        options.encoding,
        options.separator,
        options.decimal,
        options.header,
        options.first_row,
        options.part,
        options.examples_in,
    )


def _read_settings(name: str, options: argparse.Namespace) -> ReadSettings:
    layout = layout_from(options)
    if name in BUILT_IN and not options.test and layout != Layout():
        raise InputError(f"{name} is built in, so the options for the layout of a file do not apply.")
    return ReadSettings(
        layout,
        replace(layout, part=options.test_part) if options.test else Layout(),
        options.label,
        options.target,
        tuple(options.ignore),
        tuple(options.numbers),
        tuple(options.categories),
        tuple(options.missing),
        options.keep_spelling,
        tuple(options.not_missing),
        options.test_where,
        options.cut,
        options.weights,
    )
