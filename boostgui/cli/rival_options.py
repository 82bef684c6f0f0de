"""The options that say which classifiers boosting is compared with."""

import argparse

from boostgui.cli.console import say
from boostgui.cli.data_options import comma_list
from boostgui.cli.model_options import given
from core.rivals import LEAST_SQUARES, RIVALS, named_rival
from core.rivals.settings import Rivals

_FLAGS = {
    "kernel": "--kernel",
    "svm_c": "--svm-c",
    "scaled": "--no-scaling",
    "max_depth": "--baseline-depth",
    "intercept": "--no-intercept",
}


def add_rival_options(parser: argparse.ArgumentParser) -> None:
    rivals = parser.add_argument_group("rivals")
    rivals.add_argument(
        "--baseline", type=comma_list, action="extend", default=[], metavar="NAME,…", help=", ".join(RIVALS)
    )
    rivals.add_argument("--kernel", metavar="EXPR", help='for svm, as in "2*rbf(0.5) + 1"; default linear')
    rivals.add_argument("--svm-c", type=float, metavar="C", help="for svm: the price of slack; default 1")
    rivals.add_argument(
        "--no-scaling", dest="scaled", action="store_const", const=False, help="for svm: do not standardise"
    )
    rivals.add_argument(
        "--baseline-depth",
        dest="max_depth",
        type=int,
        metavar="N",
        help="for both trees; default: until perfect",
    )
    rivals.add_argument(
        "--no-intercept", dest="intercept", action="store_const", const=False, help="for least-squares"
    )


def rivals_from(options: argparse.Namespace) -> Rivals:
    chosen = tuple(dict.fromkeys(options.baseline)) or ((LEAST_SQUARES,) if options.target else ())
    settings = given(options, *_FLAGS)
    rivals = Rivals(chosen, **settings)
    used = {field for name in chosen for field in named_rival(name).settings}
    for field in (field for field in settings if field not in used):
        users = " or ".join(name for name, rival in RIVALS.items() if field in rival.settings)
        say([f"{_FLAGS[field]} has no effect without --baseline {users}."])
    return rivals
