"""A saved experiment on the command line, with the changes that further options make."""

import argparse
import io
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from boostgui.cli.console import say
from core.base.errors import InputError
from core.experiment import Experiment
from core.learners import own_file
from core.rules import RULES
from core.saving.named_files import paths_in
from core.saving.reproducing import flags_of
from core.saving.saved import EXPERIMENT_FILE, with_learner

_ROLES = ("ignore", "numbers", "categories")
_ADDED_TO = (*_ROLES, "missing", "not_missing")
# The flags that a given one takes the place of.
_OUSTS = {
    "label": ("target", "cut", "positive", "negative"),
    "target": ("label", "cut", "positive", "negative", "threshold", "balance", "metrics"),
    "cut": ("positive", "negative"),
    "positive": ("negative",),
    "negative": ("positive",),
    "all_classes": ("positive", "negative"),
    "protocol": ("counts_file",),
    "counts_file": ("protocol",),
}


def saved_experiment(
    path: Path,
    options: argparse.Namespace,
    parser: argparse.ArgumentParser,
    build: Callable[[str, argparse.Namespace], Experiment],
) -> Experiment:
    """It is built from its own flags, without and with the given ones, and takes what differs.

    So the options are checked as in any command, and what no flag can say stays as it was saved.
    """
    opened = EXPERIMENT_FILE.read(path).found_in(path.parent)
    if own_file.is_file(options.learner):
        opened = with_learner(opened, options.learner)
    saved = opened.record.experiment
    name, unset = saved.data.name, vars(parser.parse_args([options.data]))
    given = {key: value for key, value in vars(options).items() if value != unset[key]}
    # Parsing --learner would count as the user's consent to run it.
    flags = flags_of(replace(saved, boosting=replace(saved.boosting, learner=None)))
    own = vars(parser.parse_args([options.data, *flags])) | {"learner": saved.boosting.learner}
    with redirect_stderr(io.StringIO()):
        before = build(name, argparse.Namespace(**own))
    after = build(name, argparse.Namespace(**_merged(own, given, unset)))
    experiment: Experiment = _changed(saved, before, after)
    for problem in opened.problems():
        if problem.path in paths_in(experiment):
            if problem.missing:
                raise InputError(str(problem))
            say([f"Warning: {problem}"])
    return experiment


def _merged(own: dict[str, Any], given: dict[str, Any], unset: dict[str, Any]) -> dict[str, Any]:
    changed = [key for key in given if given[key] != own[key]]
    merged = own | {each: unset[each] for key in changed for each in _OUSTS.get(key, ()) if each in unset}
    if "algorithm" in changed and own["learner"] not in (
        RULES[given["algorithm"]].learners or [own["learner"]]
    ):
        merged["learner"] = None
    # A column has one role.
    recast = {
        given.get("label"),
        given.get("target"),
        *(name for key in _ROLES for name in given.get(key, ())),
    }
    merged |= {key: [name for name in own[key] if name not in recast] for key in _ROLES}
    return merged | given | {key: [*merged[key], *given[key]] for key in _ADDED_TO if key in given}


def _changed(saved: Any, before: Any, after: Any) -> Any:
    if before == after:
        return saved
    if not (is_dataclass(saved) and is_dataclass(before) and is_dataclass(after)):
        return after
    parts = {
        f.name: _changed(*(getattr(each, f.name) for each in (saved, before, after))) for f in fields(saved)
    }
    return replace(saved, **parts)  # type: ignore[type-var]
