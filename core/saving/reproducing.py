"""An experiment as a command, and as a Python script, that give its numbers again."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.base.records import leaves
from core.data.builtin import BUILT_IN
from core.data.read_settings import Layout
from core.data.source import PAINTED, PASTED, ToySettings
from core.evaluation.protocols import PROTOCOLS
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import Result
from core.learners import LEARNERS
from core.rivals import named_rival
from core.rivals.settings import Rivals
from core.rules import RULES
from core.saving.codec import to_data
from core.saving.named_files import with_paths

# By a setting's path. Any other's flag is its own name.
_FLAGS = {
    "data.toy.seed": "data-seed",
    "data.labels_file": "labels",
    "data.test_file": "test",
    "data.test_labels_file": "test-labels",
    "data.image_shape": "image",
    "data.read.layout.part": "sheet",
    "data.read.layout.examples": "examples-in",
    "data.read.test_layout.part": "test-sheet",
    "evaluation.stratified": "no-stratify",
    "evaluation.counts_file": "counts",
    "rivals.chosen": "baseline",
    "rivals.max_depth": "baseline-depth",
    "rivals.scaled": "no-scaling",
    "rivals.intercept": "no-intercept",
    "metrics": "metric",
}
_JOINED_BY = {"data.read.test_where": "=", "data.image_shape": "x"}
_WITHOUT_FLAG = ("data.name", "data.points", "data.pasted", "placed")
_WIDTH = 88


def flag_of(path: str) -> str | None:
    if path in _WITHOUT_FLAG or (path.startswith("data.read.test_layout.") and path not in _FLAGS):
        return None
    return "--" + _FLAGS.get(path, path.rpartition(".")[2].replace("_", "-"))


def flags_of(experiment: Experiment) -> list[str]:
    """For `boostgui run`, after the data's name. What no flag can say is left out."""
    words: list[str] = []
    for path, value in _settings(_effective(experiment)):
        if not (flag := flag_of(path)):
            continue
        if path == "tuning.vary":
            words += [word for each in value for word in (flag, f"{each.name}={each.text()}")]
            continue
        parts = value if isinstance(value, tuple) else ("none" if value is None else value,)
        text = _JOINED_BY.get(path, ",").join(map(str, parts))
        if isinstance(value, bool):
            words.append(flag)
        else:
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return words


def why_no_command(experiment: Experiment) -> str:
    """What flags cannot say; empty where they can say it all."""
    source, read = experiment.data, experiment.data.read
    if source.name in (PAINTED, PASTED):
        return f"{source.name} data"
    if experiment.placed:
        return "a stump placed by hand"
    if _lifted(experiment) and any(each.name in ("algorithm", "learner") for each in experiment.tuning.vary):
        return "each rule's own limit on its trees"
    lists = (
        value for path, value in leaves(experiment) if isinstance(value, tuple) and path not in _JOINED_BY
    )
    names = [each for value in lists for each in value if isinstance(each, str)]
    if any("," in each or each != each.strip() for each in names) or "=" in (read.test_where or ("",))[0]:
        return "a name with a comma or an equals sign in it"
    if source.test_file and replace(read.test_layout, part=None) != replace(read.layout, part=None):
        return "a test file that is laid out unlike the training file"
    return ""


def as_command(result: Result) -> str:
    experiment, target = _portable(result.experiment), result.task.target
    boosting = experiment.boosting
    values = boosting.values(target)
    lifting = [name for name, each in boosting.applicable(target).items() if each.lifts]
    options = [each for each in boosting.options if each[0] in values or experiment.tuning]
    # A command would lift the one, and give the run itself the first value tried of the other.
    limits = [*_lifted(experiment), *(each.name for each in experiment.tuning.vary if each.name in lifting)]
    options += [(name, values[name]) for name in limits if name in values]
    boosting = replace(boosting, algorithm=boosting.rule(target).name, options=tuple(options))
    experiment = replace(experiment, boosting=boosting)
    return command_line("run", experiment.data.name, *flags_of(experiment))


def command_line(*words: str) -> str:
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["boostgui", *words])


def as_python(result: Result, round: int | None = None) -> str:
    """It prints the curves' means at this round; by default, the last."""
    experiment = _effective(_portable(result.experiment))
    settings = _changes(to_data(experiment), to_data(Experiment()))
    settings["data"] = {"name": experiment.data.name, **settings.get("data", {})}
    round = min(round or result.method.rounds, result.method.rounds)
    lines = ["import core", "", f"result = core.run({_literal(settings)})"]
    shown: list[tuple[str, tuple[str, ...]]] = [
        (result.title(each), ("curves", each)) for each in result.curves if result.summary(each)
    ]
    for metric in result.metrics:
        if not metric.is_error and result.summary(metric.test_curve):
            shown.append((f"{result.plan.test_word} {metric.title}", ("metrics", metric.name, "test")))
    for title, keys in shown:
        title = title if title.isascii() else keys[1]  # a Windows pipe cannot take a formula
        entry = "".join(f"[{key!r}]" for key in (*keys, "mean", round - 1))
        lines.append(f"print({f'{title} after round {round}:'!r}, result{entry})")
    return "\n".join(lines) + "\n"


def _lifted(experiment: Experiment) -> list[str]:
    """The limits that a command would lift, since it gives only another one."""
    given = [*dict(experiment.boosting.options), *(each.name for each in experiment.tuning.vary)]
    options = [each for owner in (*RULES.values(), *LEARNERS.values()) for each in owner.options]
    return sorted({each.lifts for each in options if each.lifts and each.name in given} - set(given))


def _portable(experiment: Experiment) -> Experiment:
    return with_paths(experiment, lambda path: str(Path(path).absolute()))


def _effective(experiment: Experiment) -> Experiment:
    """Without the leftovers of other choices, which have no effect."""
    source, evaluation, rivals = experiment.data, experiment.evaluation, experiment.rivals
    generator = BUILT_IN[source.name].toy if source.name in BUILT_IN else None
    unused: dict[str, Any] = {
        name: 0.0 for name in ("flip", "outliers") if generator and name not in generator.settings
    }
    source = replace(source, toy=replace(source.toy, **unused) if generator else ToySettings())
    if not source.test_file:
        source = replace(source, read=replace(source.read, test_layout=Layout()))
    used = {*PROTOCOLS[evaluation.protocol].settings, *["counts_file"] * (evaluation.protocol == "counts")}
    of_rivals = {field for name in rivals.chosen for field in named_rival(name).settings}
    return replace(
        experiment,
        data=source,
        evaluation=Evaluation(evaluation.protocol, **{name: getattr(evaluation, name) for name in used}),
        rivals=Rivals(rivals.chosen, **{name: getattr(rivals, name) for name in of_rivals}),
    )


def _settings(experiment: Experiment) -> Iterator[tuple[str, Any]]:
    """Those that differ from a command's defaults, by their paths."""
    defaults = dict(leaves(Experiment()))
    if experiment.data.name in BUILT_IN and BUILT_IN[experiment.data.name].toy:
        defaults["data.toy.seed"] = experiment.seed
    for path, value in leaves(experiment):
        if path == "boosting.options":
            yield from ((f"boosting.{name}", each) for name, each in value)
        elif value != defaults.get(path):
            yield path, value


def _changes(data: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(value, defaults[key]) if isinstance(defaults.get(key), dict) else value
        for key, value in data.items()
        if value != defaults.get(key)
    }


def _literal(value: object, indent: str = "") -> str:
    if not isinstance(value, dict) or len(indent + repr(value)) <= _WIDTH - 20:
        return repr(value)
    inner = indent + "    "
    entries = "".join(f"{inner}{key!r}: {_literal(each, inner)},\n" for key, each in value.items())
    return f"{{\n{entries}{indent}}}"
