"""Labels for runs that are shown together: each names the settings in which they differ."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from core.base import wording
from core.base.records import leaves
from core.data.builtin import BUILT_IN
from core.evaluation.protocols import PROTOCOLS
from core.experiment import Experiment
from core.experiment.result import Result
from core.rules.settings import all_options

_NAMES = {
    "data.toy.size": "rows",
    "data.toy.flip": "flipped",
    "data.toy.seed": "data seed",
    "positive": "+1",
    "negative": "−1",
}


def difference_labels(results: Sequence[Result]) -> list[str]:
    described = [settings_in_words(result) for result in results]
    if len({result.method.rule.name for result in results}) == len(results):
        described = list(map(_without_defaults, described, results))
    return labels_from(described)


def _without_defaults(described: dict[str, str], result: Result) -> dict[str, str]:
    """Where each run has a rule of its own, that rule's usual options go without saying."""
    options = result.experiment.boosting.applicable(result.task.target)
    usual = {name for name, each in options.items() if result.method.options[name] == each.default}
    return {path: text for path, text in described.items() if path not in usual}


def labels_from(described: Sequence[Mapping[str, str]]) -> list[str]:
    """A setting that has no effect on a run is not in its label, and counts as left alone."""
    usual = _settings(Experiment())
    usual |= {name: option.label(option.default) for name, option in all_options().items()}
    paths = dict.fromkeys(path for each in described for path in each)
    differing = [path for path in paths if len({each.get(path, usual.get(path)) for each in described}) > 1]
    labels = [", ".join(filter(None, map(each.get, differing))) for each in described]
    # Painted points can differ in their places alone.
    return [
        label if label and labels.count(label) == 1 else f"{label} (run {index})".lstrip()
        for index, label in enumerate(labels, 1)
    ]


def settings_in_words(result: Result) -> dict[str, str]:
    experiment = result.experiment
    special = {
        "data.name": PurePath(experiment.data.name).name,
        "data.points": wording.plural(len(experiment.data.points), "point") if experiment.data.points else "",
        "boosting.algorithm": result.method.rule.title,
        "boosting.learner": PurePath(result.method.learner_name).name,
        "evaluation.protocol": PROTOCOLS[result.experiment.evaluation.protocol].title.lower(),
        "balance": "balanced" if experiment.balance else "not balanced",
        "weights": f"weights {experiment.data.read.weights}"
        if experiment.data.read.weights
        else "no weights",
        "threshold": f"threshold = {experiment.threshold or 0.5:g}",
        "placed": f"{wording.plural(len(experiment.placed), 'stump')} by hand" if experiment.placed else "",
    }
    for name, option in experiment.boosting.applicable(result.task.target).items():
        special[name] = option.label(result.method.options[name])
    return {
        path: text for path, text in (_settings(experiment) | special).items() if _applies(experiment, path)
    }


def _settings(experiment: Experiment) -> dict[str, str]:
    described = {}
    for path, value in leaves(experiment):
        if path.startswith(("rivals.", "data.read.", "data.pasted", "boosting.options", "metrics")):
            continue
        name = _NAMES.get(path) or path.rpartition(".")[2].replace("_", " ")
        text = ",".join(map(str, value[:20])) if isinstance(value, tuple) else value
        text = "default" if value in (None, ()) else f"{value:g}" if isinstance(value, float) else text
        described[path] = f"{name} = {wording.shorten(str(text), 20)}"
    return described


def _applies(experiment: Experiment, path: str) -> bool:
    group, _, field = path.rpartition(".")
    if group == "data.toy":
        toy = BUILT_IN[experiment.data.name].toy if experiment.data.name in BUILT_IN else None
        return toy is not None and field in toy.settings
    return group != "evaluation" or field in ("protocol", *PROTOCOLS[experiment.evaluation.protocol].settings)
