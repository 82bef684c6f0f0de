"""The options that say which data to use and how to read it."""

import argparse

from core.data.builtin import BUILT_IN
from core.data.source import DataSource, ToySettings
from core.errors import InputError


def comma_list(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(","))


def add_data_options(parser: argparse.ArgumentParser) -> None:
    classes = parser.add_argument_group("classes and test rows")
    classes.add_argument("--positive", type=comma_list, default=(), metavar="V,…", help="the classes for +1")
    classes.add_argument(
        "--negative",
        type=comma_list,
        default=(),
        metavar="V,…",
        help="the classes for −1 (default: the rest)",
    )
    classes.add_argument(
        "--train-rows", type=int, metavar="N", help="train on the first N rows, test on the rest"
    )
    toys = parser.add_argument_group("generated data")
    toys.add_argument(
        "--size", type=int, metavar="N", help="training rows (default 200; nested-spheres 2000)"
    )
    toys.add_argument("--noise", type=float, metavar="SD", help="Gaussian noise added to every coordinate")
    toys.add_argument("--flip", type=float, default=0.0, metavar="F", help="share of training labels flipped")
    toys.add_argument("--data-seed", type=int, metavar="S", help="seed of the points (default: --seed)")


def data_source(name: str, options: argparse.Namespace) -> DataSource:
    toy = ToySettings(options.size, options.noise, options.flip, options.data_seed or 0)
    if name in BUILT_IN and BUILT_IN[name].toy:
        if options.data_seed is None:
            toy = ToySettings(toy.size, toy.noise, toy.flip, getattr(options, "seed", None) or 0)
    elif toy != ToySettings():
        raise InputError(f"--size, --noise, --flip and --data-seed apply to generated data, not to {name}.")
    return DataSource(name, toy, train_rows=options.train_rows)
