"""Labels for runs that are shown together: each names the settings in which they differ."""

from collections.abc import Sequence
from pathlib import PurePath

from core import wording
from core.boosting import RULES
from core.evaluation.protocols import PROTOCOLS
from core.evaluation.result import Result
from core.records import leaves

_NAMES = {
    "boosting.learning_rate": "ν",
    "data.toy.size": "rows",
    "data.toy.flip": "flipped",
    "data.toy.seed": "data seed",
    "positive": "+1",
    "negative": "−1",
}


def difference_labels(results: Sequence[Result]) -> list[str]:
    described = [_described(result) for result in results]
    paths = dict.fromkeys(path for each in described for path in each)
    differing = [path for path in paths if len({each.get(path) for each in described}) > 1]
    labels = [", ".join(each[path] for path in differing if path in each) for each in described]
    # Painted points can differ in their places alone.
    return [
        label if label and labels.count(label) == 1 else f"{label} (run {index})".lstrip()
        for index, label in enumerate(labels, 1)
    ]


def _described(result: Result) -> dict[str, str]:
    experiment = result.experiment
    special = {
        "data.name": PurePath(experiment.data.name).name,
        "data.points": wording.plural(len(experiment.data.points), "point") if experiment.data.points else "",
        "boosting.algorithm": RULES[result.method.rule.name].title,
        "boosting.learner": PurePath(experiment.boosting.learner).name,
        "evaluation.protocol": PROTOCOLS[result.protocol].title.lower(),
        "placed": f"{wording.plural(len(experiment.placed), 'stump')} by hand" if experiment.placed else "",
    }
    described = {}
    for path, value in leaves(experiment):
        if path.startswith(("rivals.", "data.read.", "data.pasted")):
            continue
        name = _NAMES.get(path) or path.rpartition(".")[2].replace("_", " ")
        text = ",".join(map(str, value)) if isinstance(value, tuple) and path not in special else value
        text = "default" if value in (None, ()) else f"{value:g}" if isinstance(value, float) else text
        described[path] = special[path] if path in special else f"{name} = {wording.shorten(str(text), 20)}"
    return {path: text for path, text in described.items() if text}
